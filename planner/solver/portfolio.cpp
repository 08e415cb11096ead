#include "planner/solver/portfolio.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/improve/method.h"
#include "planner/solver/detours.h"
#include "planner/solver/piecewise.h"
#include "planner/solver/stages.h"
#include "planner/solver/ungrounded.h"
#include "planner/subsolvers/best_plan_search.h"
#include "planner/subsolvers/numeric_search.h"
#include "planner/subsolvers/subsolvers.h"
#include "planner/timeline/task.h"
#include "support/ranges.h"

namespace skua::solver {
namespace {

using ground::Encoding;
using model::Goal;
using model::Symmetries;
using Entries = std::vector<Entry>;

constexpr std::size_t kFewActions = 30;

Work work_of(double seconds) {
  return static_cast<Work>(seconds * kWorkPerSecond);
}

/// The task with one goal, grounded as it will be searched first.
struct Features {
  Features(const Situation& now, Goal aimed_at)
      : goal(aimed_at),
        options(now.options),
        tuning(options.parameters),
        is_temporal(ground::is_purely_temporal(now.model.lifted(goal)) && !options.time.is_discrete() &&
                    options.algorithm == Algorithm::automatic),
        source(now.model.grounding(
            {goal, is_temporal ? Encoding::compressed : Encoding::clocks, now.pool.snapshot().delta},
            now.budget)),
        has_time(source.lifted->has_time()),
        time_matters(is_temporal || !source.ground.processes.empty() || !source.ground.timed.empty()),
        suits_grid(!is_temporal || static_cast<double>(source.ground.actions.size()) <= tuning.grid_actions),
        is_free_to_choose(options.algorithm == Algorithm::automatic && !options.heuristic),
        has_controls(now.model.task().has_controls()),
        allows_structure(is_free_to_choose && !options.time.is_discrete() &&
                         timeline::Task::can_hold(*source.lifted)),
        allows_timelines(allows_structure && (time_matters || has_controls)),
        suits_timelines(allows_timelines && tuning.timeline_share > 0 &&
                        (has_controls || (!is_temporal && !source.ground.activities.empty()))) {}

  /// With events, pruning would cost a task without time its proof.
  Symmetries symmetries() const {
    return time_matters || source.ground.events.empty() ? Symmetries::pruned : Symmetries::kept;
  }

  Phase phase(std::string_view name, std::size_t plans_wanted, Work allowance, Entries entries) const {
    const char* system = is_temporal ? "temporal" : (has_time ? "hybrid" : "sequential");
    return {.name = name,
            .goal = goal,
            .plans_wanted = plans_wanted,
            .allowance = allowance,
            .entries = std::move(entries),
            .features = fmt::format("the {} system, with {} ground actions{}{} and a cost that {}", system,
                                    source.ground.actions.size(),
                                    source.ground.processes.empty() ? "" : ", continuous change",
                                    source.ground.events.empty() ? "" : ", events",
                                    source.cost_never_falls ? "never falls" : "may fall"),
            .cost_tolerance = source.ground.cost_tolerance};
  }

  Goal goal;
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
};

/// For a subsolver whose maker takes more than the setting.
template <class Make, class... Arguments>
auto with(Make make, const Arguments&... arguments) {
  return [=](const Setting& setting) { return make(setting, arguments...); };
}

auto drafting(std::unique_ptr<improve::Method> (*make_method)(), int first_attempts = 1) {
  return [=](const Setting& setting) { return make_drafting(setting, make_method(), first_attempts); };
}

Entries scaled(Entries entries, double factor, Work delay) {
  for (Entry& entry : entries) {
    entry.share *= factor;
    entry.delay += delay;
  }
  return entries;
}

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

Entries structure_searches(const Features& task) {
  const double share = task.allows_structure ? task.tuning.structure_share : 0;
  return {{"routing", make_routing, share},
          {"scheduling", make_scheduling, task.source.lifted->domain.durative_actions.empty() ? 0 : share}};
}

Entry landmark_bounds(const Features& task) {
  return {"bounds on schedules and routes", make_landmark_bounds,
          task.allows_structure ? task.tuning.landmark_bounds_share : 0};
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

/// It has timed effects, and a metric that counts more than the time.
bool suits_slots(const Features& task, const pddl::Problem& problem) {
  return task.allows_timelines && task.suits_grid && !task.has_controls && !problem.timed_effects.empty() &&
         problem.metric && problem.metric->value.kind != pddl::Expression::Kind::total_time;
}

Entry slot_search(const Features& task) {
  return {"search over time slots", make_slot_search, task.tuning.slot_search_share,
          work_of(task.tuning.slot_delay_s), work_of(task.tuning.slot_trial_s)};
}

Entry slot_bound(const Features& task) {
  return {"bound over time slots", make_slot_bound, task.tuning.slot_bound_share, 0,
          work_of(task.tuning.slot_trial_s)};
}

Phase finding(const Situation& now, std::string_view name, Goal goal, Work allowance) {
  const Features task(now, goal);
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
  if (goal == Goal::hard && suits_slots(task, now.model.task().problem))
    entries.push_back({"search over time slots", make_slot_search, tuning.slot_search_share / 10,
                       work_of(4 * tuning.slot_delay_s)});
  append(entries, width_searches(task));
  Phase phase = task.phase(name, 0, allowance, std::move(entries));
  // The grid has only samples of the control values, so a plan may be left when it runs out.
  if (task.suits_timelines && task.has_controls) phase.grace = work_of(10 * tuning.timeline_lead_s);
  return phase;
}

Entries timeline_improvers(const Features& task, double share) {
  // Two keep two threads at work, and each takes over what the other finds.
  return {{"timeline search", make_timeline_search, task.allows_timelines ? share / 2 : 0},
          {"another timeline search", make_timeline_search, task.allows_timelines ? share / 2 : 0}};
}

Entry retiming(const Features& task) {
  return {"retiming", make_retiming, task.allows_timelines ? task.tuning.retiming_share : 0};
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

/// Whether the best plan needed the grid, so that the temporal search may not be able to follow it.
bool is_from_grid(const Pool& pool) {
  const FoundPlan& best = pool.plans().front();
  return best.is_rough || (best.origin != nullptr && best.origin->form.encoding != Encoding::compressed);
}

bool is_for_timelines(const Features& task, const Pool& pool) {
  return task.suits_timelines || pool.plans().front().construction != nullptr;
}

bool may_improve(const Pool& pool) {
  return !pool.plans().empty() && !pool.is_optimal();
}

// The phases.

std::optional<Phase> find_plan(const Situation& now) {
  if (!now.pool.plans().empty()) return std::nullopt;
  Phase phase = finding(now, "find a plan", Goal::hard, Allowance::kEndless);
  // These may never end, so in an earlier tier they would keep the next from its turn.
  const Work tier = Features(now, Goal::hard).is_temporal ? Entry::kNextTier : 0;
  append(phase.entries, scaled(ungrounded_finders(now), now.options.parameters.ungrounded_share, tier));
  add_piecewise(now, phase.entries);
  phase.resumes = true;
  return phase;
}

/// A further search that is only worth a try gets a few times the work so far.
Work extra_work(const Situation& now, double least_s) {
  return least_s == 0 ? 0 : std::max(work_of(least_s), 4 * now.work_so_far);
}

std::optional<Phase> heed_preferences(const Situation& now) {
  if (now.pool.plans().empty() || !now.model.prices_preferences()) return std::nullopt;
  return finding(now, "find a plan that heeds the preferences", Goal::whole,
                 extra_work(now, now.options.parameters.preferences_s));
}

std::optional<Phase> outlast_timed_effects(const Situation& now) {
  if (now.pool.plans().empty() || !now.pool.plans().front().undone_at) return std::nullopt;
  return finding(now, "find a plan whose goal lasts", Goal::lasting,
                 extra_work(now, now.options.parameters.lasting_goal_s));
}

/// With many actions the plan is more a matter of logistics than of control, where the grid does well.
double share_of_grid_beside_timelines(const Features& task) {
  // Instantaneous actions are mostly switches, which the beam throws where nothing else would call for them.
  const double actions_for_equal_share = task.source.lifted->domain.actions.empty() ? 40 : 150;
  return std::clamp(actions_for_equal_share / static_cast<double>(task.source.ground.actions.size() + 1), 0.1,
                    1.0);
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

/// This settles a small task without time, and gives a larger one a bound.
std::optional<Phase> bound_briefly(const Situation& now) {
  constexpr Work kWorkToStartPerAction = 300;
  constexpr Work kMostSpellsToStart = 4;
  if (!may_improve(now.pool) || !now.model.task().problem.metric || now.model.task().has_time())
    return std::nullopt;
  const Features task(now, Goal::whole);
  const Work spell = work_of(task.tuning.proof_effort * task.tuning.improvement_s);
  const Work start = kWorkToStartPerAction * task.source.ground.actions.size();
  // It is not worth another grounding.
  if (!task.is_free_to_choose || !task.source.form.ranks_plans || !has_admissible_estimates(task.source) ||
      start >= kMostSpellsToStart * spell)
    return std::nullopt;
  return task.phase("bound its cost", 1, start + spell, {{"A*", make_best_plan_search}});
}

std::optional<Phase> improve_briefly(const Situation& now) {
  if (!may_improve(now.pool)) return std::nullopt;
  const Features task(now, Goal::whole);
  const Parameters& tuning = task.tuning;
  const auto at_least = [&](double seconds) {
    return seconds == 0 ? 0 : std::max(work_of(seconds), now.work_so_far);
  };
  Entries entries = brief_improvers(task, now.pool);
  if (entries.empty()) return std::nullopt;
  if (now.model.task().problem.metric) {
    Entries structured = structure_searches(task);
    structured.push_back(landmark_bounds(task));
    entries.insert(entries.begin(), structured.begin(), structured.end());
    if (suits_slots(task, now.model.task().problem))
      append(entries, Entries{slot_search(task), slot_bound(task)});
    Phase phase = task.phase("improve it briefly", 1,
                             at_least(tuning.improvement_stretch * tuning.improvement_s), std::move(entries));
    phase.spell = at_least((is_for_timelines(task, now.pool) ? 2 : 1) * tuning.improvement_s);
    return phase;
  }
  if (is_for_timelines(task, now.pool) || (task.is_temporal && !is_from_grid(now.pool)))
    return task.phase("improve it briefly", 1, work_of(tuning.temporal_improvement_s), std::move(entries));
  if (!now.pool.plans().front().is_rough) return std::nullopt;
  return task.phase("improve it briefly", 1, at_least(tuning.rough_improvement_s), std::move(entries));
}

std::optional<Phase> find_more_plans(const Situation& now) {
  const std::size_t wanted = now.options.plans;
  if (now.pool.plans().empty() || now.pool.plans().size() >= wanted) return std::nullopt;
  constexpr std::size_t kMostPaidFor = 1'000'000;
  const Work for_one = extra_work(now, now.options.parameters.more_plans_s);
  const Work allowance = std::min(wanted, kMostPaidFor) * for_one;
  const Entry detours{"detours", with(make_detours, now.options, for_one / 4)};
  if (is_ungrounded(now))
    return Phase{.name = "find more plans",
                 .plans_wanted = wanted,
                 .allowance = allowance,
                 .entries = {detours},
                 .features = "no grounding"};
  const Features task(now, now.options.aim == Aim::first ? Goal::hard : Goal::whole);
  constexpr double kLargestShare = 0.05;
  const GridSearch search{.stages = grid_stages(task.source, task.options),
                          .symmetries = Symmetries::kept,
                          .largest_share = kLargestShare};
  Entries entries{{"best-first search", with(make_grid_search, search), task.suits_grid ? 1.0 : 0.0,
                   task.is_temporal ? Entry::kNextTier : 0}};
  if (task.is_temporal) entries.push_back(temporal_improvers(task).front());
  // A search that goes on after a plan finds others that are much like it, so it is the last resort.
  entries = scaled(std::move(entries), 1, allowance / 2);
  entries.push_back(detours);
  return task.phase("find more plans", wanted, allowance, std::move(entries));
}

std::optional<Phase> improve_until_best(const Situation& now) {
  if (!may_improve(now.pool)) return std::nullopt;
  const Features task(now, Goal::whole);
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
  const bool on_timelines = is_for_timelines(task, now.pool);
  const double beside_temporal = task.is_temporal && !is_from_grid(now.pool) ? kShareBesideTemporal : 1;
  const double grid_share = on_timelines ? share_of_grid_beside_timelines(task) : beside_temporal;
  if (on_timelines) entries = scaled(std::move(entries), kShareBesideTemporal, 0);
  append(entries, timeline_improvers(
                      task, on_timelines ? task.tuning.timeline_share : task.tuning.timeline_side_share));
  append(entries, scaled(std::move(on_grid), grid_share, task.suits_grid ? 0 : Entry::kNextTier));
  append(entries, structure_searches(task));
  entries.push_back(landmark_bounds(task));
  if (suits_slots(task, now.model.task().problem))
    append(entries, Entries{slot_search(task), slot_bound(task)});
  Phase phase = task.phase("improve it until it is the best", 1, Allowance::kEndless, std::move(entries));
  phase.is_open_ended = true;
  return phase;
}

/// Without time, the proof finds the best of all plans. With time, a plan off the grid may beat all on it.
template <PhaseChoice kChoice>
std::optional<Phase> if_there_is_time(const Situation& now) {
  return now.model.task().has_time() ? kChoice(now) : std::nullopt;
}

template <PhaseChoice kChoice>
std::optional<Phase> if_cheap(const Situation& now) {
  return !now.pool.plans().empty() && is_worth_grounding(now) ? kChoice(now) : std::nullopt;
}

std::optional<Phase> prove_best(const Situation& now) {
  if (!may_improve(now.pool)) return std::nullopt;
  const Features task(now, Goal::whole);
  const model::Grounding& source =
      now.model.grounding({Goal::whole, Encoding::clocks, now.pool.snapshot().delta, true}, now.budget);
  if (has_admissible_estimates(source)) {
    // A better plan spares A* its last layer of states, and is what a limit leaves the user with.
    Entries entries = scaled(grid_improvers(task), 1, work_of(task.tuning.optimal_delay_s));
    entries.push_back({"A*", make_best_plan_search, task.tuning.optimal_proof_share});
    return task.phase("find the best plan", 1, Allowance::kEndless, std::move(entries));
  }
  // If costs may fall, no state is too dear, and every one must be seen.
  const GridSearch proof{
      .stages = {source.cost_never_falls ? admissible_astar_stage() : branch_and_bound_stage()},
      .symmetries = source.ground.events.empty() ? Symmetries::pruned : Symmetries::kept,
      .proves_best = true};
  Entries entries{{"proof", with(make_grid_search, proof)}};
  if (task.has_time) {
    append(entries, scaled(structure_searches(task), 0.1, 0));
    entries.push_back(landmark_bounds(task));
  }
  return task.phase("find the best plan", 1, Allowance::kEndless, std::move(entries));
}

}  // namespace

std::vector<PhaseChoice> phases_for(Aim aim) {
  using Phases = std::vector<PhaseChoice>;
  const Phases brief{if_cheap<heed_preferences>, if_cheap<outlast_timed_effects>, improve_ungrounded_briefly,
                     if_cheap<bound_briefly>, if_cheap<improve_briefly>};
  Phases phases{find_plan_ungrounded, find_plan};
  if (aim == Aim::good || aim == Aim::anytime) append(phases, brief);
  switch (aim) {
    case Aim::first:
      append(phases, Phases{if_cheap<outlast_timed_effects>, find_more_plans});
      break;
    case Aim::good:
      phases.push_back(find_more_plans);
      break;
    case Aim::anytime:
      append(phases, Phases{improve_ungrounded, improve_until_best});
      break;
    case Aim::optimal:
      append(phases, Phases{improve_ungrounded, if_there_is_time<heed_preferences>,
                            if_there_is_time<improve_briefly>, prove_best});
  }
  return phases;
}

}  // namespace skua::solver
