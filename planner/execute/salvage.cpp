// What the keeper does when it finds no plan for all the goals: it keeps the part of the plan that still
// works, and wins the other goals back one by one.

#include <algorithm>

#include <fmt/format.h>

#include "planner/execute/keeper.h"
#include "planner/pddl/writer.h"

namespace skua::execution {
namespace {

constexpr double kShareOfOneGoal = 0.2;
/// Over all the plans that are tried in a search for needless steps. It is about a third of a second.
constexpr std::size_t kMostStepsChecked = 30'000;

}  // namespace

Pending PlanKeeper::feasible_part(const Setting& setting) const {
  Situation& situation = setting.situation;
  const Terms terms = terms_at(risk_, Purpose::watching, setting);
  Pending pending = agenda.shifted(Agenda::Shift::later, situation, terms, setting.earliest).pending();
  for (std::optional<Lookahead> ahead;;) {
    if (!ahead) ahead.emplace(situation, terms, setting.budget);
    const validation::Verdict verdict =
        ahead->check(pending, setting.budget, {.until = ahead->whole_of(pending).end_time});
    if (verdict.valid) return pending;
    const std::size_t running = situation.running().size();
    const auto after = std::ranges::upper_bound(pending.steps, verdict.time + pddl::kTimeTolerance, {},
                                                &pddl::PlanStep::time);
    if (verdict.failed_step >= running) {
      pending.steps.erase(pending.steps.begin() +
                          static_cast<std::ptrdiff_t>(verdict.failed_step.value() - running));
    } else if (after != pending.steps.begin()) {
      // No later step is to blame for a constraint or a running step.
      pending.steps.erase(after - 1);
    } else if (waive_doomed_conditions(risk_, setting)) {
      ahead.reset();
    } else {
      // What can be stopped is, since nothing is known to save it.
      for (auto& [id, stop] : pending.stops)
        stop = std::max(situation.now(),
                        situation.running_step(id).step.time + situation.running_step(id).shortest);
      return {{}, pending.stops};
    }
  }
}

void PlanKeeper::drop_needless_steps(Pending pending, Purpose purpose, const std::string& reason,
                                     const Setting& setting) {
  const Terms terms = terms_at(risk_, purpose, setting);
  const Lookahead ahead(setting.situation, terms, setting.budget);
  validation::Verdict verdict = ahead.check(pending, setting.budget);
  const std::size_t last_tried =
      pending.steps.size() - std::min(pending.steps.size(), kMostStepsChecked / (pending.steps.size() + 1));
  for (std::size_t i = pending.steps.size(); verdict.valid && i-- > last_tried;) {
    Pending shorter = pending;
    shorter.steps.erase(shorter.steps.begin() + static_cast<std::ptrdiff_t>(i));
    validation::Verdict without = ahead.check(shorter, setting.budget);
    if (!without.valid || ahead.cost_of(without.metric, without.time) >
                              ahead.cost_of(verdict.metric, verdict.time) + pddl::kTolerance)
      continue;
    pending = std::move(shorter);
    verdict = std::move(without);
  }
  if (pending != agenda.pending()) adopt(pending, terms, reason, false, setting);
}

void PlanKeeper::salvage(const std::string& reason, const Setting& setting) {
  const Pending pending = feasible_part(setting);
  const Terms all = terms_at(risk_, Purpose::watching, setting);
  const auto holds_under = [&](std::vector<pddl::Condition> goals, bool owes_constraints) {
    Terms terms = all;
    terms.goals = std::move(goals);
    terms.owes_constraints = owes_constraints;
    return Lookahead(setting.situation, terms, setting.budget).check(pending, setting.budget).valid;
  };
  owes_constraints_ = owes_constraints_ && (holds_under({}, true) || !holds_under({}, false));
  for (const pddl::Condition& goal : all.goals) {
    if (!holds_under({goal}, false)) given_up_.push_back(goal);
  }
  // The steps that served only lost goals would use up what the others need.
  drop_needless_steps(pending, Purpose::watching, reason, setting);
  ends_ = ends_awaited_ = 1;
}

void PlanKeeper::win_back(const Setting& setting) {
  if (is_going_in_circles()) {
    untried_ = 0;
    return;
  }
  if (ends_ >= ends_awaited_ || (is_idle(setting) && ends_ > 0)) {
    ends_ = 0;
    if (given_up_.empty() && owes_constraints_ && risk_ == 0) return;
    ends_awaited_ *= 2;
    untried_ = given_up_.size();
    if (!std::exchange(owes_constraints_, true) &&
        !mend(risk_, "to meet the constraints", kShareOfOneGoal, setting))
      owes_constraints_ = false;
    if (risk_ > 0 && !is_idle(setting) && left_ == allowance_ &&
        mend(0, "to regain the margins", 2 * kShareOfOneGoal, setting))
      take_risk(0, setting);
  }
  for (untried_ = std::min(untried_, given_up_.size()); untried_ > 0 && left_ > allowance_ / 10; --untried_) {
    const pddl::Condition goal = given_up_.front();
    given_up_.erase(given_up_.begin());
    const std::string reason = "to reach " + pddl::Writer(setting.situation.task()).write(goal);
    if (!mend(risk_, reason, kShareOfOneGoal, setting)) given_up_.push_back(goal);
  }
}

void PlanKeeper::announce_goals(const std::vector<pddl::Condition>& before, bool owed,
                                const std::string& reason, const Setting& setting) const {
  const pddl::Writer writer(setting.situation.task());
  const auto announce = [&](bool is_lost, const std::string& what) {
    setting.notices.push_back(
        {setting.situation.now(), is_lost ? Notice::Kind::gave_up : Notice::Kind::took_up,
         is_lost ? fmt::format("{}, for which no plan was found: {}", what, reason) : what});
  };
  for (const pddl::Condition& goal : given_up_) {
    if (std::ranges::count(before, goal) == 0) announce(true, writer.write(goal));
  }
  for (const pddl::Condition& goal : before) {
    if (std::ranges::count(given_up_, goal) == 0) announce(false, writer.write(goal));
  }
  if (owed != owes_constraints_) announce(owed, "what the trajectory constraints ask for");
}

}  // namespace skua::execution
