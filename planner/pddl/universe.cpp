#include "planner/pddl/universe.h"

#include <algorithm>

namespace skua::pddl {

bool is_subtype(const Domain& domain, TypeId type, TypeId ancestor) {
  if (type == ancestor || ancestor == kRootType) return true;
  std::vector<TypeId> reached{type};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const TypeId parent : domain.types[reached[i]].parents) {
      if (parent == ancestor) return true;
      if (std::ranges::find(reached, parent) == reached.end()) reached.push_back(parent);
    }
  }
  return false;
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
