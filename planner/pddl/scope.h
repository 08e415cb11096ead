#pragma once

// What the readers of domains, problems, conditions and effects share: declared names and error reporting.

#include <exception>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/model.h"
#include "planner/pddl/name_table.h"
#include "planner/pddl/syntax.h"
#include "support/diagnostic.h"

namespace skua::pddl {

inline constexpr std::size_t kMaxParameters = 100;

/// A name in a typed list, with the type written after it, if any.
struct TypedEntry {
  const Syntax* name;
  std::vector<Syntax> types;
};

class Scope {
 public:
  /// `domain` and `object_list` may grow while the scope lives, as long as the name tables grow with them.
  Scope(const SourceFile& file, const Domain& domain, IdVector<ObjectId, TypedName>& object_list,
        Diagnostics& diagnostics, const Budget& budget);

  /// Records an error and abandons the form being read, up to the nearest `recover`.
  [[noreturn]] void fail(const Syntax& where, std::string message);
  [[noreturn]] void refuse(const Syntax& where, std::string_view feature);
  void warn(const Syntax& where, std::string message);

  template <class Read>
  void recover(const Read& read) {
    poller_.tick();
    const std::size_t depth = variables.size();
    try {
      read();
    } catch (const Abandoned&) {
      variables.resize(depth);
    }
  }

  /// The sections of the file's `(define (KIND name) ...)`, and that name.
  std::span<const Syntax> definition(const std::vector<Syntax>& forms, std::string_view kind,
                                     std::string& name);
  [[noreturn]] void reject_section(const Syntax& section, std::span<const std::string> known);
  void check_requirements(const Syntax& section);
  void expect_operands(const Syntax& list, std::size_t count);
  const std::string& name_of(const Syntax& word, std::string_view what);

  std::vector<TypedEntry> typed_list(std::span<const Syntax> items);
  Variables read_variables(std::span<const Syntax> items);
  Variables read_variable_list(const Syntax& list);
  void declare_objects(std::span<const Syntax> items);

  Term read_term(const Syntax& word);
  Atom read_atom(const Syntax& form);
  Fluent read_fluent(const Syntax& form);
  /// Fails if the word is a number such as 1,5.
  void reject_decimal_comma(const Syntax& word);
  const Domain& domain() const { return *domain_; }

  NameTable<TypeId> types;
  NameTable<ObjectId> objects;
  NameTable<PredicateId> predicates;
  NameTable<FunctionId> functions;
  Variables variables;  ///< Those in scope, in the order of a Binding.
  bool allows_duration = false;
  bool allows_total_time = false;

 private:
  struct Abandoned : std::exception {};

  TypeSet resolve_types(const TypedEntry& entry);
  std::vector<Term> read_arguments(const Syntax& form, const Signature& signature);
  const Syntax& symbol_of(const Syntax& form);

  const SourceFile* file_;
  const Domain* domain_;
  IdVector<ObjectId, TypedName>* object_list_;
  Diagnostics* diagnostics_;
  BudgetPoller poller_;
};

}  // namespace skua::pddl
