#pragma once

#include <initializer_list>
#include <string>

#include "planner/pddl/model.h"
#include "planner/pddl/name_table.h"

namespace skua::pddl {

/// Builds a problem in memory. A name that the domain lacks, or a wrong number of arguments, throws
/// std::invalid_argument.
class ProblemBuilder {
 public:
  using Arguments = std::initializer_list<ObjectId>;

  /// Keeps the domain of `base` and starts an empty problem.
  ProblemBuilder(Task base, std::string name);

  ObjectId object(const std::string& name, const std::string& type);
  /// An object that the domain or `object` has declared.
  ObjectId named(const std::string& name) const;
  void fact(const std::string& predicate, Arguments arguments = {});
  /// It keeps four decimals, so that the problem is readable as a file.
  void value(const std::string& function, Arguments arguments, double value);
  /// The same, for arguments that are not known in advance.
  void fact(const std::string& predicate, const Binding& arguments);
  /// Adds an atom to the goal's conjunction.
  void goal(const std::string& predicate, Arguments arguments = {});
  /// Makes the final value of a function without arguments the metric.
  void maximize(const std::string& function);

  Task build() && { return std::move(task_); }

 private:
  Task task_;
  NameTable<TypeId> types_;
  NameTable<ObjectId> objects_;
  NameTable<PredicateId> predicates_;
  NameTable<FunctionId> functions_;
};

}  // namespace skua::pddl
