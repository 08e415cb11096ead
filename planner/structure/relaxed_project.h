#pragma once

#include "planner/structure/project.h"
#include "support/work.h"

namespace skua::structure {

/// A project in whole ticks, with each activity as short and as frugal as its modes allow.
struct RelaxedProject {
  using Ticks = std::int64_t;
  using Job = std::uint32_t;
  struct Pool {
    double capacity = 1;
    std::vector<std::pair<Job, double>> users{};
    /// The least amount times ticks of each user. A mode that takes less often takes longer.
    std::vector<std::pair<Job, double>> energies{};
  };

  explicit RelaxedProject(const Project& project);

  /// No schedule is shorter. For a machine, that is Jackson's pre-emptive bound.
  Ticks energy_bound(Work& work) const;

  double tick = 1;
  /// All times are this much later than in the project, so that a release just short of a tick keeps that
  /// tick.
  double delay = 0;
  std::vector<Ticks> durations;
  std::vector<Ticks> heads;  ///< The earliest starts.
  std::vector<Ticks> tails;  ///< What must follow each end.
  std::vector<std::vector<Job>> successors;
  /// The renewable resources, and each group of machines among which some activity can choose.
  std::vector<Pool> pools;

 private:
  void choose_tick(const Project& project);
  void add_resources(const Project& project);
  void add_machine_groups(const Project& project);
};

}  // namespace skua::structure
