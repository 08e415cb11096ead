#pragma once

// The lifted model back to text. Reading the text gives the same model.

#include <span>
#include <string>
#include <vector>

#include "planner/pddl/model.h"

namespace skua::pddl {

std::string write_domain(const Task& task);
std::string write_problem(const Task& task);

std::string write_types(const Domain& domain, const TypeSet& types);

std::string write_demand(const Task& task, const Demand& demand);

/// `(name object ...)`
std::string write_call(const Task& task, std::string_view name, std::span<const ObjectId> arguments);

/// Writes formulas in the scope of some variables.
class Writer {
 public:
  explicit Writer(const Task& task, const Variables& parameters = {});
  Writer(const Task& task, const Schema& schema);
  /// Variables are written as the objects they are bound to.
  Writer(const Task& task, const Binding& binding);

  std::string write(Term term) const;
  std::string write(const Atom& atom) const;
  std::string write(const Fluent& fluent) const;
  std::string write(const Expression& expression) const;
  std::string write(const Condition& condition) const;
  std::string write(const Effect& effect) const;

  /// Without its own quantifier.
  std::string write(const Trajectory& trajectory) const;
  /// `(preference NAME BODY)`
  std::string write(PreferenceId preference, std::string_view body) const;
  /// The body alone if there are no variables.
  std::string for_all(const Variables& variables, std::string body) const;

  /// `?a - type ?b - type`
  std::string write(std::span<const TypedName> names) const;
  /// The writer for the body of a quantifier.
  Writer within(const Variables& variables) const;
  /// The writer for a formula whose next variable stands for the value of this object fluent.
  Writer with_value_of(const Fluent& fluent) const;

 private:
  std::string call(std::string_view name, const std::vector<Term>& terms) const;

  const Task* task_;
  std::vector<std::string> variables_;
  std::vector<std::string> controls_;
};

}  // namespace skua::pddl
