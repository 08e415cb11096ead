#pragma once

// What the readers of domains, problems, conditions and effects share: declared names and error reporting.

#include <exception>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/model.h"
#include "planner/pddl/name_table.h"
#include "planner/pddl/syntax.h"
#include "support/diagnostic.h"

namespace skua::pddl {

inline constexpr std::size_t kMaxParameters = 100;
/// The type of whatever is given no other. It is the root, unless the domain gives it a parent.
inline constexpr std::string_view kObjectType = "object";

/// A name in a typed list, with the type written after it, if any.
struct TypedEntry {
  const Syntax* name;
  std::vector<Syntax> types;
};

/// Adds to `types` each of `more` that they do not cover.
void widen(const Domain& domain, TypeSet& types, const TypeSet& more);

class UndeclaredNames;

class Scope {
 public:
  /// `domain` and `object_list` may grow while the scope lives, as long as the name tables grow with them.
  Scope(const SourceFile& file, const Domain& domain, IdVector<ObjectId, TypedName>& object_list,
        Diagnostics& diagnostics, const Budget& budget, Dialect dialect = Dialect::standard);

  /// Records an error and abandons the form being read, up to the nearest `recover`.
  [[noreturn]] void fail(const Syntax& where, std::string message);
  [[noreturn]] void refuse(const Syntax& where, std::string_view feature);
  void warn(const Syntax& where, std::string message);
  /// For text that is left out, or read in one of several ways. No proof may then rest on the task.
  void warn_of_guess(const Syntax& where, std::string message);
  /// For a slip with no sure meaning. The lenient dialect warns that it takes `reading`, and goes on; the
  /// standard one fails, and names the flag.
  void guess(SourcePosition where, std::string_view slip, std::string_view reading);

  template <class Read>
  void recover(const Read& read) {
    poller_.tick();
    const std::size_t depth = variables.size();
    try {
      read();
    } catch (const Abandoned&) {
      lookups.reset();
      variables.resize(depth);
    }
  }

  /// The forms of a file that holds a `kind`: "domain" or "problem".
  std::vector<Syntax> parse(std::string_view kind);
  /// The sections of the file's `(define (KIND name) ...)`, and that name.
  std::span<const Syntax> definition(const std::vector<Syntax>& forms, std::string_view kind,
                                     std::string& name);
  [[noreturn]] void reject_section(const Syntax& section, std::span<const std::string> known);
  /// Fails if the keyword belongs to another planner's way of writing control parameters.
  void refuse_foreign_controls(const Syntax& keyword);
  void check_requirements(const Syntax& section);
  void expect_operands(const Syntax& list, std::size_t count);
  const std::string& name_of(const Syntax& word, std::string_view what);

  std::vector<TypedEntry> typed_list(std::span<const Syntax> items);
  Variables read_variables(std::span<const Syntax> items);
  Variables read_variable_list(const Syntax& list);
  void expect_distinct(const Syntax& list, const Variables& declared);
  void declare_objects(std::span<const Syntax> items);

  /// The control parameter of this name, unless a quantifier's variable hides it.
  std::optional<ControlId> control_named(std::string_view name) const;
  Term read_term(const Syntax& word);
  Atom read_atom(const Syntax& form);
  Fluent read_fluent(const Syntax& form);
  /// Whether the form applies a function whose value is an object.
  bool is_object_fluent(const Syntax& form) const;
  /// An object or `undefined`, for the object fluent `function`.
  Expression read_value(const Syntax& form, FunctionId function);
  /// The id for this name, which is new if the name is.
  PreferenceId preference_named(const std::string& name);
  TypeSet resolve_types(const TypedEntry& entry);
  /// Empty if `form` has as many arguments as `signature`.
  static std::string arity_slip(const Syntax& form, const Signature& signature);
  /// "; did you mean ...?", among the objects and variables or among the predicates and keywords.
  std::string suggest_term(const std::string& name) const;
  std::string suggest_predicate(const std::string& name) const;
  bool has_guessed() const { return has_guessed_; }
  const SourceFile& file() const { return *file_; }
  const Domain& domain() const { return *domain_; }

  NameTable<TypeId> types;
  NameTable<ObjectId> objects;
  NameTable<PredicateId> predicates;
  NameTable<FunctionId> functions;
  Variables variables;                ///< Those in scope, in the order of a Binding.
  std::vector<std::string> controls;  ///< Those of the action being read.
  /// While it is set, an object fluent may be an argument. It is then listed here, and a variable stands for
  /// it.
  std::optional<std::vector<Lookup>> lookups;
  NameTable<PreferenceId> preferences;
  bool allows_duration = false;
  bool allows_total_time = false;
  UndeclaredNames* undeclared = nullptr;  ///< If null, every name must be declared.
  std::set<ObjectId> borrowed;            ///< Constants of the domain that the problem has yet to declare.
  std::vector<Diagnostic>* mistyped =
      nullptr;  ///< If set, it gets the first warnings about the types of objects.

 private:
  struct Abandoned : std::exception {};

  void note_second_type(const Syntax& earlier, const Syntax& type);
  Term read_lookup(const Syntax& form);
  void check_object_name(std::span<const TypedEntry> entries, std::size_t place);
  template <class Id>
  Application<Id> read_arguments(const Syntax& form, Id symbol, const Signature& signature);
  void warn_of_type(const Syntax& word, const TypedName& given, const Signature& signature,
                    const TypeSet& wanted);
  const Syntax& symbol_of(const Syntax& form);

  const SourceFile* file_;
  const Domain* domain_;
  IdVector<ObjectId, TypedName>* object_list_;
  Diagnostics* diagnostics_;
  const Budget* budget_;
  BudgetPoller poller_;
  Dialect dialect_;
  bool has_guessed_ = false;
  std::set<std::string> undeclared_types_;  ///< Those that have been reported.
};

const std::vector<std::string>& known_requirements();

}  // namespace skua::pddl
