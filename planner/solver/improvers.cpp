#include <algorithm>

#include "planner/improve/method.h"
#include "planner/solver/entries.h"
#include "planner/solver/stages.h"
#include "planner/subsolvers/best_plan_search.h"
#include "planner/subsolvers/subsolvers.h"
#include "support/ranges.h"

namespace skua::solver {
namespace {

using ground::Encoding;

auto drafting(std::unique_ptr<improve::Method> (*make_method)(), int first_attempts = 1) {
  return [=](const Setting& setting) { return make_drafting(setting, make_method(), first_attempts); };
}

Entries timeline_improvers(const Features& task, double share) {
  // Two keep two threads at work, and each takes over what the other finds.
  return {{"timeline search", make_timeline_search, task.allows_timelines ? share / 2 : 0},
          {"another timeline search", make_timeline_search, task.allows_timelines ? share / 2 : 0}};
}

Entry retiming(const Features& task) {
  return {"retiming", make_retiming, task.allows_timelines ? task.tuning.retiming_share : 0};
}

/// With many actions the plan is more a matter of logistics than of control, where the grid does well.
double share_of_grid_beside_timelines(const Features& task) {
  // Instantaneous actions are mostly switches, which the beam throws where nothing else would call for them.
  const double actions_for_equal_share = task.source.lifted->domain.actions.empty() ? 40 : 150;
  return std::clamp(actions_for_equal_share / static_cast<double>(task.source.ground.actions.size() + 1), 0.1,
                    1.0);
}

}  // namespace

Entry landmark_bounds(const Features& task) {
  return {"bounds on schedules and routes", make_landmark_bounds,
          task.allows_structure ? task.tuning.landmark_bounds_share : 0};
}

Entries slot_improvers(const Features& task) {
  if (!task.suits_slots) return {};
  const Parameters& tuning = task.tuning;
  const Work trial = work_of(tuning.slot_trial_s);
  return {{"search over time slots", make_slot_search, tuning.slot_search_share, work_of(tuning.slot_delay_s),
           trial},
          {"bound over time slots", make_slot_bound, tuning.slot_bound_share, 0, trial}};
}

Entries grid_improvers(const Features& task) {
  // A first plan is often so poor that polishing it is wasted, so the first method has several tries at once.
  constexpr int kFirstSweeps = 4;
  const Parameters& tuning = task.tuning;
  const double with_time = task.has_time ? 1 : 0;
  Entries entries{
      {"resweeping", drafting(improve::make_resweeping, kFirstSweeps), with_time * tuning.resweeping_share},
      {"refitting", drafting(improve::make_refitting), with_time * tuning.refitting_share},
      {"window sweeping", drafting(improve::make_window_sweeping), with_time * tuning.windows_share},
      {"shortcuts", drafting(improve::make_shortcutting), (1 - with_time) * tuning.shortcuts_share},
      {"local search", drafting(improve::make_local_search), tuning.local_search_share},
      {"validation of drafts", make_draft_validation, tuning.validation_share},
      retiming(task)};
  // Where values flow, the beam does better what these do.
  if (task.time_matters || !task.source.cost_never_falls) return entries;
  const search::Stage guide = quick_stage({}, {.effort = 1}, Lookahead::on);
  const auto weighted_astar = [&](double weight) {
    constexpr double kLargestShare = 0.2;
    return with(make_grid_search, GridSearch{.stages = {weighted_astar_stage(weight)},
                                             .symmetries = task.symmetries(),
                                             .largest_share = kLargestShare});
  };
  append(entries, Entries{{"restarts", with(make_restarts, Encoding::clocks, guide),
                           (1 - with_time) * tuning.restarts_share / 2},
                          {"reinsertion", with(make_reinsertion, Encoding::clocks, guide),
                           (1 - with_time) * tuning.reinsertion_share / 2},
                          {"A* with weight 5", weighted_astar(5), tuning.weighted_astar_share},
                          {"A* with weight 1.5", weighted_astar(1.5), tuning.weighted_astar_share}});
  return entries;
}

Entries temporal_improvers(const Features& task) {
  const search::Stage guide = quick_stage(task.options, {0.5, 0.5}, Lookahead::on);
  // A brief spell would be used up by getting ready to reinsert. Where there is nothing to reinsert, the
  // second subsolver of restarts keeps a second thread at work.
  return {
      {"temporal restarts", with(make_restarts, Encoding::compressed, guide), task.tuning.restarts_share / 2},
      {"temporal reinsertion", with(make_reinsertion, Encoding::compressed, guide),
       task.tuning.reinsertion_share, kWorkPerSecond / 100},
      {"more temporal restarts", with(make_restarts, Encoding::compressed, guide),
       task.tuning.restarts_share / 2, kWorkPerSecond / 100}};
}

bool is_from_grid(const Pool& pool) {
  const FoundPlan& best = pool.plans().front();
  return best.is_rough || (best.origin != nullptr && best.origin->form.encoding != Encoding::compressed);
}

bool is_for_timelines(const Features& task, const Pool& pool) {
  return task.suits_timelines || pool.plans().front().construction != nullptr;
}

Entries brief_improvers(const Features& task, const Pool& pool) {
  if (is_for_timelines(task, pool)) {
    Entries entries = timeline_improvers(task, task.tuning.timeline_share);
    const double share = share_of_grid_beside_timelines(task);
    append(entries, share > 0.2 && !task.is_temporal ? scaled(grid_improvers(task), share, 0)
                                                     : Entries{retiming(task)});
    return entries;
  }
  if (task.is_temporal && !is_from_grid(pool)) return temporal_improvers(task);
  return task.is_free_to_choose && task.suits_grid ? grid_improvers(task) : Entries{};
}

Entries all_improvers(const Features& task, const Pool& pool) {
  Entries entries = task.is_temporal ? temporal_improvers(task) : Entries{};
  Entries on_grid = grid_improvers(task);
  // It may need a grounding of its own, which is wasted on a task too large to be searched to its end.
  constexpr Work kDelayPerAction = 2000;
  const GridSearch proof{
      .stages = {branch_and_bound_stage()}, .symmetries = task.symmetries(), .proves_best = true};
  on_grid.push_back({"branch and bound", with(make_grid_search, proof), task.tuning.proof_share,
                     kDelayPerAction * task.source.ground.actions.size()});
  if (has_admissible_estimates(task.source))
    on_grid.push_back({"A*", make_best_plan_search, task.tuning.proof_share});
  constexpr double kShareBesideTemporal = 0.1;
  const bool on_timelines = is_for_timelines(task, pool);
  const double beside_temporal = task.is_temporal && !is_from_grid(pool) ? kShareBesideTemporal : 1;
  const double grid_share = on_timelines ? share_of_grid_beside_timelines(task) : beside_temporal;
  if (on_timelines) entries = scaled(std::move(entries), kShareBesideTemporal, 0);
  append(entries, timeline_improvers(
                      task, on_timelines ? task.tuning.timeline_share : task.tuning.timeline_side_share));
  append(entries, scaled(std::move(on_grid), grid_share, task.suits_grid ? 0 : Entry::kNextTier));
  append(entries, structure_searches(task));
  entries.push_back(landmark_bounds(task));
  append(entries, slot_improvers(task));
  return entries;
}

}  // namespace skua::solver
