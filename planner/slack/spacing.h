#pragma once

#include <set>
#include <vector>

#include "planner/slack/latitude.h"
#include "planner/validate/validator.h"

namespace skua::slack {

/// Two happenings that must stay in order and apart, wherever in the latitude they fall.
struct Separation {
  struct End {
    std::optional<std::size_t> step;  ///< Empty for a timed effect.
    bool is_end = false;
    double time = 0;
  };
  End earlier;
  End later;
  double lead = 0;  ///< By how much the gap has to grow. It is negative if there is room.
};

/// Up to the latest time at which the plan may end. The checker's task must accept the plan's durations.
std::vector<validation::Dependency> dependencies_of(const Latitude& latitude, const pddl::Plan& plan,
                                                    validation::Checker& checker);

/// The dependencies may be those of the same starts with other durations.
std::vector<Separation> separations_of(const Latitude& latitude, const pddl::Plan& plan,
                                       const std::vector<validation::Dependency>& dependencies);

/// Forms of a plan that have all these separations. Steps move as little as they can or, in another form, so
/// that no gap between dependent happenings shrinks.
std::vector<pddl::Plan> spaced_out(const pddl::Plan& plan, const std::vector<Separation>& separations,
                                   const Budget& budget);

/// The actions that have to outlast something that another step does while they run.
std::set<std::string> envelopes_in(const pddl::Plan& plan,
                                   const std::vector<validation::Dependency>& dependencies);

}  // namespace skua::slack
