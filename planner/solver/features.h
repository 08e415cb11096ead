#pragma once

#include "planner/solver/portfolio.h"

namespace skua::solver {

/// The task with one goal, grounded as it will be searched first.
struct Features {
  Features(const Situation& now, model::Goal aimed_at);

  /// With events, pruning would cost a task without time its proof.
  model::Symmetries symmetries() const {
    return time_matters || source.ground.events.empty() ? model::Symmetries::pruned : model::Symmetries::kept;
  }

  Phase phase(std::string_view name, std::size_t plans_wanted, Work allowance,
              std::vector<Entry> entries) const;

  model::Goal goal;
  const Options& options;
  const Parameters& tuning;
  bool is_temporal;  ///< It has time but nothing continuous, and so needs no grid.
  const model::Grounding& source;
  bool has_time;
  bool time_matters;  ///< Something changes as time passes.
  bool suits_grid;
  bool is_free_to_choose;  ///< The options name no search and no heuristic.
  bool has_controls;
  bool allows_structure;  ///< It can be put in the form in which schedules and routes are sought.
  bool allows_timelines;
  /// It has control parameters, or both durative actions and continuous change.
  bool suits_timelines;
  bool suits_slots;  ///< It has timed effects, and a metric that counts more than the time.
};

}  // namespace skua::solver
