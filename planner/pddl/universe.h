#pragma once

#include <map>
#include <vector>

#include "planner/pddl/model.h"

namespace skua::pddl {

bool is_subtype(const Domain& domain, TypeId type, TypeId ancestor);

/// Whether something of one of `types` may stand where one of `wanted` is asked for.
bool fits(const Domain& domain, const TypeSet& types, const TypeSet& wanted);

/// Which objects a variable ranges over.
class Universe {
 public:
  explicit Universe(const Task& task) : task_(&task) {}

  /// In declaration order. The reference lasts as long as the universe.
  const std::vector<ObjectId>& objects_of(const TypeSet& types);

  /// How many combinations of objects the variables have.
  double count_bindings(const Variables& variables);

  /// Whether each object has the type of its parameter.
  bool admits(const Variables& parameters, const Binding& objects) const;

  /// Calls `visit` with `binding` extended by each combination of objects for `variables`.
  template <class Visit>
  void for_each_binding(const Variables& variables, Binding& binding, const Visit& visit,
                        std::size_t next = 0) {
    if (next == variables.size()) return visit();
    for (const ObjectId object : objects_of(variables[next].types)) {
      binding.push_back(object);
      for_each_binding(variables, binding, visit, next + 1);
      binding.pop_back();
    }
  }

 private:
  const Task* task_;
  std::map<TypeSet, std::vector<ObjectId>> objects_;
};

}  // namespace skua::pddl
