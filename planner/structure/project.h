#pragma once

// A scheduling problem: activities with precedences, each of which takes time and resources in one of its
// modes. A job shop is one whose resources are all machines.

#include "planner/structure/resources.h"

namespace skua::structure {

enum class ActivityId : std::uint32_t {};

struct Mode {
  ActionId action{};
  double duration = 0;
  double cost = 0;
  std::vector<Demand> demands{};
  Windows windows{{0, HUGE_VAL}};
};

struct Activity {
  std::vector<Mode> modes{};
  std::vector<ActivityId> predecessors{};  ///< They end before it starts, and have lower ids.
  std::vector<ActivityId> successors{};
};

struct Project {
  IdVector<ActivityId, Activity> activities{};
  IdVector<ResourceId, Resource> resources{};
  double cost_at_first = 0;
  double cost_per_time = 1;

  /// Fills in the successors, and drops the resources that nothing uses.
  void link();
};

/// When and how each activity is done, with no gaps of epsilon.
struct Timetable {
  IdVector<ActivityId, double> starts{};
  IdVector<ActivityId, std::uint32_t> modes{};
  double cost = HUGE_VAL;
  bool is_feasible = false;  ///< It keeps to all windows and consumables.
};

/// The steps, with the orderings that remain without the resources. Each may change to another action that
/// does the same but for resources and windows. The first mode is the step's own. Empty if no resource is
/// shared, or something changes by itself.
std::optional<Project> project_of(const Survey& survey, const Resources& resources,
                                  const timeline::Steps& steps);

/// In order of time, with the gaps that interfering happenings need. Empty if that misses a window.
std::optional<timeline::Steps> steps_of(const Task& task, const Project& project, const Timetable& timetable);

}  // namespace skua::structure
