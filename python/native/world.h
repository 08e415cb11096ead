#pragma once

#include <skua/planner.h>

namespace skua::python {

/// Python knows a world's objects by their names.
struct NamedWorld {
  explicit NamedWorld(const Domain& domain) : world(domain) {}

  std::vector<Object> objects(const std::vector<std::string>& names) const {
    std::vector<Object> found;
    for (const auto& name : names) found.push_back(world.find(name));
    return found;
  }

  std::vector<std::string> names(Objects some) const {
    std::vector<std::string> found;
    for (const Object object : some) found.push_back(world.name_of(object));
    return found;
  }

  World world;
};

}  // namespace skua::python
