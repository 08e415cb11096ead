#include <algorithm>

#include "planner/solver/entries.h"
#include "planner/solver/stages.h"
#include "planner/subsolvers/best_plan_search.h"
#include "planner/subsolvers/numeric_search.h"
#include "planner/subsolvers/subsolvers.h"
#include "support/ranges.h"

namespace skua::solver {
namespace {

using ground::Encoding;
using model::Goal;
using model::Symmetries;

constexpr std::size_t kFewActions = 30;

Entries grid_finders(const Features& task) {
  // Breadth-first search is the plain reference.
  const bool is_plain = task.options.algorithm == Algorithm::breadth_first;
  const GridSearch search{.stages = grid_stages(task.source, task.options),
                          .symmetries = is_plain ? Symmetries::kept : task.symmetries(),
                          .refinements = task.options.max_refinements};
  return {{"refutation", make_refutation},
          {"best-first search", with(make_grid_search, search)},
          {"beam", make_beam_search, task.is_free_to_choose && task.time_matters ? task.tuning.beam_share : 0,
           work_of(task.tuning.beam_delay_s)}};
}

/// They look for any plan, so they are no help with preferences, and they do not count steps.
Entries numeric_finders(const Features& task) {
  if (!task.is_free_to_choose || task.has_time || task.source.ground.deciding_fluents == 0 ||
      task.goal != Goal::hard || task.source.horizon)
    return {};
  const Parameters& tuning = task.tuning;
  return {{"pursuit", make_pursuit, tuning.pursuit_share, work_of(tuning.pursuit_delay_s)},
          {"roaming", make_roaming, tuning.roaming_share, work_of(tuning.roaming_delay_s)}};
}

Entries temporal_finders(const Features& task) {
  const Options& options = task.options;
  const double effort = task.tuning.temporal_effort;
  const double growth = task.tuning.temporal_growth;
  const TemporalSearch opening{Encoding::compressed,
                               {{quick_stage(options, {0.5, 0.5}, Lookahead::on), effort / 10},
                                {quick_stage(options, {0.5, 0.5, 0, true}, Lookahead::on), effort / 10}},
                               0};
  const TemporalSearch walking{Encoding::compressed,
                               {{thorough_stage(options, {0, 1}, Lookahead::on), 2 * effort},
                                {thorough_stage(options, {1, 0.5, 0.5, true}, Lookahead::on), effort}},
                               growth};
  const TemporalSearch stepping{Encoding::compressed,
                                {{thorough_stage(options, {3, 0}, Lookahead::off), effort},
                                 {thorough_stage(options, {0, 0}, Lookahead::off), 2 * effort}},
                                growth};
  const TemporalSearch split{Encoding::snaps, {{split_stage(options), 8 * effort}}, growth};
  // Another encoding takes another grounding, which is not worth it before the usual one has had a while.
  constexpr Work kDelayPerAction = 100'000;
  const Work later =
      Entry::kNextTier + std::min(kDelayPerAction * task.source.ground.actions.size(), 2 * kWorkPerSecond);
  Entries entries{
      {"temporal opening", with(make_temporal_search, opening)},
      {"temporal search with lookahead", with(make_temporal_search, walking), task.tuning.lookahead_share,
       Entry::kNextTier},
      {"temporal search", with(make_temporal_search, stepping), task.tuning.stepping_share, Entry::kNextTier},
      {"temporal search with every action split", with(make_temporal_search, split), task.tuning.split_share,
       later}};
  // The grid gets far only with few actions, but it alone can show that there is no plan.
  constexpr double kActionsForEqualShare = 20;
  const double share = std::clamp(
      kActionsForEqualShare / static_cast<double>(task.source.ground.actions.size() + 1), 0.05, 1.0);
  append(entries, scaled(grid_finders(task), share, task.suits_grid ? later : 2 * Entry::kNextTier));
  return entries;
}

/// They look for any plan, so they are no help with preferences.
Entries width_searches(const Features& task) {
  if (!task.is_free_to_choose || task.goal == Goal::whole || (task.has_time && !task.is_temporal)) return {};
  const Encoding encoding = task.source.form.encoding;
  const Parameters& tuning = task.tuning;
  const Work delay = work_of(tuning.width_delay_s) + (task.is_temporal ? Entry::kNextTier : 0);
  // With time, more others take turns, and some are much like the guided one. Without, numbers may be all
  // there is to a task, and counts say little of them.
  const bool is_numeric = !task.is_temporal && task.source.ground.deciding_fluents > 0;
  const double factor = is_numeric ? tuning.width_numeric_factor : 1;
  return {{"width search", with(make_width_search, encoding, false),
           (task.is_temporal ? 2 : factor * factor) * tuning.width_share, delay},
          {"guided width search", with(make_width_search, encoding, true), factor * tuning.guided_width_share,
           delay}};
}

/// It grounds the task once more, which must stay a small part of the time to a first plan.
Entry reasoning(const Features& task) {
  constexpr Work kDelayPerAction = 10'000;
  constexpr std::size_t kMostActions = 200'000;
  const ground::Task& ground = task.source.ground;
  // With neither numbers nor time, the grounding has already shown most of what it could.
  const Work delay = (task.has_time || !ground.fluents.empty() ? 0 : kWorkPerSecond / 2) +
                     kDelayPerAction * ground.actions.size();
  const bool wants_cause = task.options.on_impasse != nullptr && !task.source.is_reused;
  return {"reasoning", with(make_reasoning, delay, wants_cause),
          ground.actions.size() <= kMostActions ? 1.0 : 0.0};
}

}  // namespace

Entries structure_searches(const Features& task) {
  const double share = task.allows_structure ? task.tuning.structure_share : 0;
  return {{"routing", make_routing, share},
          {"scheduling", make_scheduling, task.source.lifted->domain.durative_actions.empty() ? 0 : share}};
}

Entries finders(const Situation& now, const Features& task) {
  const Parameters& tuning = task.tuning;
  Entries entries = task.is_temporal ? temporal_finders(task) : grid_finders(task);
  // The timelines take a grounding of their own, which must not hold up the temporal searches of a large
  // task.
  constexpr Work kTimelineDelayPerAction = 8000;
  const Work timeline_delay =
      task.is_temporal
          ? Entry::kNextTier + std::max(work_of(tuning.timeline_delay_s),
                                        kTimelineDelayPerAction * task.source.ground.actions.size())
          : work_of(tuning.timeline_delay_s);
  if (task.suits_timelines && !task.has_controls && task.source.ground.actions.size() < kFewActions / 2) {
    // With a handful of actions, the grid mostly has a plan before the timelines are ready.
    entries.push_back({"timeline search", make_timeline_search, tuning.timeline_share,
                       work_of(tuning.timeline_lead_s) / 20});
  } else if (task.suits_timelines) {
    // With few actions the grid soon finds a plan or shows that there is none, so it waits less.
    const Work lead =
        work_of(tuning.timeline_lead_s) / (task.source.ground.actions.size() < kFewActions ? 10 : 1);
    entries = scaled(std::move(entries), 1, lead);
    entries.insert(entries.begin(), {"timeline search", make_timeline_search, tuning.timeline_share});
  } else if (task.allows_timelines) {
    entries.push_back({"timeline search", make_timeline_search, tuning.timeline_side_share, timeline_delay});
  }
  // They share a grounding with the timeline search. Alone, they must wait until it costs little beside the
  // rest.
  constexpr Work kDelayPerAction = 30'000;
  const Work later = task.allows_timelines ? timeline_delay
                                           : work_of(tuning.timeline_delay_s) +
                                                 kDelayPerAction * task.source.ground.actions.size();
  append(entries, scaled(structure_searches(task), tuning.timeline_side_share / 2, later));
  // Its pruning sees through some tasks in which a greedy search goes astray.
  if (now.options.aim == Aim::optimal && !now.model.prices_preferences() &&
      has_admissible_estimates(task.source))
    entries.push_back({"A*", make_best_plan_search, tuning.optimal_share, work_of(tuning.optimal_delay_s)});
  if (now.pool.plans().empty()) entries.push_back(reasoning(task));
  append(entries, numeric_finders(task));
  if (task.goal == Goal::hard && task.suits_slots)
    entries.push_back({"search over time slots", make_slot_search, tuning.slot_search_share / 10,
                       work_of(4 * tuning.slot_delay_s)});
  append(entries, width_searches(task));
  return entries;
}

}  // namespace skua::solver
