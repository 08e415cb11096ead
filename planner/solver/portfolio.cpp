#include "planner/solver/portfolio.h"

#include <algorithm>

#include "planner/solver/detours.h"
#include "planner/solver/entries.h"
#include "planner/solver/piecewise.h"
#include "planner/solver/stages.h"
#include "planner/solver/ungrounded.h"
#include "planner/subsolvers/best_plan_search.h"
#include "planner/subsolvers/subsolvers.h"
#include "support/ranges.h"

namespace skua::solver {
namespace {

using ground::Encoding;
using model::Goal;
using model::Symmetries;

bool may_improve(const Pool& pool) {
  return !pool.plans().empty() && !pool.is_optimal();
}

Phase finding(const Situation& now, const Features& task, std::string_view name, Work allowance) {
  Phase phase = task.phase(name, 0, allowance, finders(now, task));
  // The grid has only samples of the control values, so a plan may be left when it runs out.
  if (task.suits_timelines && task.has_controls) phase.grace = work_of(10 * task.tuning.timeline_lead_s);
  return phase;
}

std::optional<Phase> find_plan(const Situation& now) {
  if (!now.pool.plans().empty()) return std::nullopt;
  const Features task(now, Goal::hard);
  Phase phase = finding(now, task, "find a plan", Allowance::kEndless);
  // These may never end, so in an earlier tier they would keep the next from its turn.
  const Work tier = task.is_temporal ? Entry::kNextTier : 0;
  append(phase.entries, scaled(ungrounded_finders(now), now.options.parameters.ungrounded_share, tier));
  add_piecewise(now, phase.entries);
  phase.resumes = true;
  return phase;
}

/// A further search that is only worth a try gets a few times the work so far.
Work extra_work(const Situation& now, double least_s) {
  return least_s == 0 ? 0 : std::max(work_of(least_s), 4 * now.so_far.work);
}

std::optional<Phase> heed_preferences(const Situation& now) {
  if (now.pool.plans().empty() || !now.model.prices_preferences()) return std::nullopt;
  return finding(now, Features(now, Goal::whole), "find a plan that heeds the preferences",
                 extra_work(now, now.options.parameters.preferences_s));
}

std::optional<Phase> outlast_timed_effects(const Situation& now) {
  if (now.pool.plans().empty() || !now.pool.plans().front().undone_at) return std::nullopt;
  return finding(now, Features(now, Goal::lasting), "find a plan whose goal lasts",
                 extra_work(now, now.options.parameters.lasting_goal_s));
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
    return seconds == 0 ? 0 : std::max(work_of(seconds), now.so_far.work);
  };
  Entries entries = brief_improvers(task, now.pool);
  if (entries.empty()) return std::nullopt;
  if (now.model.task().problem.metric) {
    Entries structured = structure_searches(task);
    for (Entry& entry : structured) entry.has_twin = true;
    structured.push_back(landmark_bounds(task));
    entries.insert(entries.begin(), structured.begin(), structured.end());
    append(entries, slot_improvers(task));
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
  Phase phase =
      task.phase("improve it until it is the best", 1, Allowance::kEndless, all_improvers(task, now.pool));
  phase.resumes = true;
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
