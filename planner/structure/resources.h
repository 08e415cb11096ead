#pragma once

// The resources of a task, found by what its actions do. Each limit is proved to hold in every valid plan.

#include "planner/structure/actions.h"

namespace skua::structure {

enum class ResourceId : std::uint32_t {};

struct Resource {
  enum class Kind : std::uint8_t {
    machine,     ///< A fact that each user needs, takes at its start and gives back at its end.
    cumulative,  ///< The same with amounts of a fluent.
    consumable,  ///< A fluent that is only ever used up.
  };
  Kind kind = Kind::machine;
  double capacity = 1;
  /// Where the users differ in what they allow, this much suits all.
  double safe_capacity = 1;
};

struct Demand {
  ResourceId resource{};
  double amount = 1;
};

struct Resources {
  explicit Resources(const Survey& survey);

  IdVector<ResourceId, Resource> all;
  IdVector<ActionId, std::vector<Demand>> demands;
  std::vector<std::optional<ResourceId>> by_variable;
};

/// What an action adds to a fluent at each end, if it only adds constants.
std::optional<std::array<double, 2>> increments_of(const Task& task, const Action& action, Variable fluent);

}  // namespace skua::structure
