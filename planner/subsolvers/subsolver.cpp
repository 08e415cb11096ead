#include "planner/subsolvers/subsolver.h"

#include <algorithm>
#include <cassert>

#include "planner/subsolvers/variety.h"

namespace skua::solver {

void Subsolver::begin_turn(Work work) {
  assert(!is_in_turn_ && !is_finished_ && "a turn follows the end of the last");
  report = {};
  turn_ends_at_ = statistics.work + work;
  last_expansion_ = statistics.expanded + std::min(setting_.allowance.expansions_left, SIZE_MAX / 2);
  is_in_turn_ = true;
  has_begun_turn_ = false;
  find_cost_to_beat();
}

void Subsolver::advance(Work work) {
  assert(is_in_turn_ && "a subsolver works only in its turn");
  const Work pause_at = statistics.work + std::min(work, SIZE_MAX / 2);
  if (!std::exchange(has_begun_turn_, true)) on_turn_begin();
  // A plan that may end the phase ends the turn.
  const auto is_over = [&] {
    if (is_finished_ || statistics.expanded >= last_expansion_) return true;
    return report.plans.empty() || setting_.plans_wanted == 1 ? statistics.work >= turn_ends_at_
                                                              : !is_midway();
  };
  do {
    step();
  } while (!is_over() && statistics.work < pause_at);
  if (!is_over()) return;
  on_turn_end();
  is_in_turn_ = false;
}

const model::Grounding& Subsolver::grounding(ground::Encoding encoding, double delta, bool ranks_plans) {
  const Stopwatch stopwatch;
  const model::Grounding& found =
      setting_.model.grounding({setting_.goal, encoding, delta, ranks_plans}, setting_.budget);
  report.time_aside += stopwatch.elapsed();
  return found;
}

std::optional<FoundPlan> Subsolver::validate(const pddl::Plan& plan) {
  if (plan.end_time > setting_.model.horizon.value_or(HUGE_VAL) + pddl::kTimeTolerance) return std::nullopt;
  const Stopwatch stopwatch;
  const validation::Verdict verdict = setting_.judge(plan);
  report.time_aside += stopwatch.elapsed();
  if (!report.model_error) report.model_error = verdict.model_error;
  if (!verdict.valid) return std::nullopt;
  return FoundPlan{{plan, verdict.metric, verdict.undone_at, verdict.violated}};
}

std::optional<FoundPlan> Subsolver::validate(const model::Grounding& source, const pddl::Plan& plan) {
  const pddl::Plan raised = source.raise(plan);
  // What lowering adds may keep its distance from the last step, and a lasting goal waits for the last timed
  // effect. The task itself may need neither wait.
  const double wait = raised.end_time.value_or(0) - pddl::last_end_of(raised);
  std::optional<FoundPlan> sooner;
  if (wait > 0 && (setting_.goal == model::Goal::lasting ||
                   (source.lowered != nullptr && wait <= 2 * source.time.epsilon)))
    sooner = validate({raised.steps, pddl::last_end_of(raised)});
  if (sooner && setting_.goal == model::Goal::hard) return sooner;
  std::optional<FoundPlan> solution = validate(raised);
  return sooner && (!solution || !pool().ranking.is_better(*solution, *sooner)) ? sooner : solution;
}

std::optional<FoundPlan> Subsolver::validate_lowered(model::Goal goal, const pddl::Plan& plan) {
  const lower::Lowered* lowered = setting_.model.lowered(goal);
  return validate(lowered != nullptr ? lowered->raise(plan) : plan);
}

std::optional<FoundPlan> Subsolver::validate(const model::Grounding& source, const pddl::Plan& plan,
                                             std::vector<dynamics::Move> moves) {
  std::optional<FoundPlan> found = validate(source, plan);
  if (!found) return found;
  found->origin = &source;
  found->moves = std::move(moves);
  return found;
}

std::optional<FoundPlan> Subsolver::validate(const model::Grounding& source, const dynamics::Course& course) {
  std::vector<dynamics::Move> moves;
  moves.reserve(course.steps.size());
  for (const dynamics::Step& step : course.steps) moves.push_back(dynamics::move_of(step.action));
  return validate(source, dynamics::plan_of(source.ground, course), std::move(moves));
}

bool Subsolver::offer(std::optional<FoundPlan> found) {
  if (!found) {
    ++statistics.rejected_plans;
    return false;
  }
  report.plans.push_back(std::move(*found));
  find_cost_to_beat();
  return true;
}

bool Subsolver::is_often_rejected() const {
  constexpr std::size_t kMostRejections = 20;
  return statistics.rejected_plans >= kMostRejections;
}

void Subsolver::allow_for_excess(double excess) {
  excess_ = excess;
  find_cost_to_beat();
}

void Subsolver::find_cost_to_beat() {
  const Ranking& ranking = pool().ranking;
  std::vector<const Solution*> known;
  if (setting_.plans_wanted > 0) {
    for (const Solution& each : pool().plans) known.push_back(&each);
  }
  for (const Solution& each : report.plans) {
    const auto place =
        std::ranges::find_if(known, [&](auto other) { return ranking.is_better(each, *other); });
    // With one place, only the best counts.
    const auto is_alike = [&](const Solution* other) { return are_alike(other->plan, each.plan); };
    if (setting_.plans_wanted <= 1 || std::ranges::none_of(known, is_alike)) known.insert(place, &each);
  }
  const std::size_t places = std::max<std::size_t>(1, setting_.plans_wanted);
  const bool is_full = known.size() >= places;
  const Solution* last = is_full ? known[places - 1] : nullptr;
  cost_to_beat_ = is_full ? ranking.cost_of(*last) + excess_ : HUGE_VAL;
  is_any_plan_wanted_ = !is_full || ranking.flaw_of(*last) != Ranking::Flaw::none;
}

bool Subsolver::is_wanted(std::optional<double> cost) const {
  if (cost_to_beat_ == HUGE_VAL || !cost) return true;
  return !std::isnan(*cost) && (is_any_plan_wanted_ || *cost < cost_to_beat_ - pool().ranking.tolerance);
}

}  // namespace skua::solver
