#include "planner/pddl/universe.h"

#include <algorithm>

namespace skua::pddl {

bool is_subtype(const Domain& domain, TypeId type, TypeId ancestor) {
  // No name in a file has a space. A type that a pass adds stands apart, so no variable of a file takes its
  // objects.
  if (ancestor == kRootType) return domain.types[type].name.find(' ') == std::string::npos;
  while (type != ancestor && domain.types[type].parents.size() == 1)
    type = domain.types[type].parents.front();
  if (type == ancestor || domain.types[type].parents.empty()) return type == ancestor;

  IdVector<TypeId, bool> is_reached(domain.types.size());
  for (std::vector<TypeId> open{type}; !open.empty() && !is_reached[ancestor];) {
    const TypeSet& parents = domain.types[open.back()].parents;
    open.pop_back();
    for (const TypeId parent : parents) {
      if (!is_reached[parent]) open.push_back(parent);
      is_reached[parent] = true;
    }
  }
  return is_reached[ancestor];
}

bool fits(const Domain& domain, const TypeSet& types, const TypeSet& wanted) {
  return std::ranges::any_of(types, [&](TypeId type) {
    return std::ranges::any_of(wanted, [&](TypeId ancestor) { return is_subtype(domain, type, ancestor); });
  });
}

double Universe::count_bindings(const Variables& variables) {
  double count = 1;
  for (const TypedName& variable : variables) count *= static_cast<double>(objects_of(variable.types).size());
  return count;
}

bool Universe::admits(const Variables& parameters, const Binding& objects) const {
  return std::ranges::equal(parameters, objects, [&](const TypedName& parameter, ObjectId object) {
    return fits(task_->domain, task_->problem.objects[object].types, parameter.types);
  });
}

const std::vector<ObjectId>& Universe::objects_of(const TypeSet& types) {
  const auto [entry, is_new] = objects_.try_emplace(types);
  if (is_new) {
    for (const ObjectId object : task_->problem.objects.ids()) {
      if (fits(task_->domain, task_->problem.objects[object].types, types)) entry->second.push_back(object);
    }
  }
  return entry->second;
}

}  // namespace skua::pddl
