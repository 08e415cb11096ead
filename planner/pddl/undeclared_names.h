#pragma once

// What becomes of a name that a file uses and does not declare. docs/dialects.md has the rules.

#include <optional>

#include "planner/pddl/scope.h"

namespace skua::pddl {

/// The one function that PDDL itself names, and that files therefore often leave undeclared.
inline constexpr std::string_view kTotalCost = "total-cost";

/// It adds to the domain, and to the scope's name tables, what it accepts. What it does not accept, it leaves
/// to the scope to refuse.
class UndeclaredNames {
 public:
  /// Serves `scope` for as long as it lives.
  UndeclaredNames(Scope& scope, Task& task);
  UndeclaredNames(const UndeclaredNames&) = delete;
  UndeclaredNames& operator=(const UndeclaredNames&) = delete;
  ~UndeclaredNames() { scope_.undeclared = nullptr; }

  /// Lets the domain name the objects of `problem`; if that is null, those of a problem yet to be given.
  void borrow_objects_from(SourcePtr problem, const Budget& budget);
  /// They are the last of the domain's constants.
  std::size_t borrowed_count() const { return borrowed_count_; }

  /// `form` is a use of the name `word`, and `slip` says what is wrong with it.
  std::optional<PredicateId> declare_predicate(const Syntax& form, const Syntax& word,
                                               const std::string& slip);
  std::optional<FunctionId> declare_function(const Syntax& form, const Syntax& word, const std::string& slip);
  std::optional<ObjectId> declare_object(const Syntax& word);
  /// Widens an inferred signature, so that it admits `types` at `place`.
  void admit(PredicateId predicate, std::size_t place, const TypeSet& types);
  void admit(FunctionId function, std::size_t place, const TypeSet& types);

  /// Those of the problem, as far as a search for one has shown them.
  std::span<const std::string> offered_objects() const { return offered_names_.names(); }

 private:
  enum class Lender : std::uint8_t { none, unread_problem, problem, any_problem };

  bool could_declare(const Syntax& form, const Syntax& word) const;
  Signature signature_of_use(const Syntax& form, const Syntax& word);
  void read_problem_objects();

  Scope& scope_;
  Domain& domain_;
  bool is_in_domain_;
  Lender lender_ = Lender::none;
  SourcePtr problem_;
  const Budget* budget_ = nullptr;
  IdVector<ObjectId, TypedName> offered_;
  NameTable<ObjectId> offered_names_;
  std::size_t borrowed_count_ = 0;
};

}  // namespace skua::pddl
