#include "planner/execute/keeper.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "planner/library/restatement.h"
#include "planner/library/task_data.h"
#include "planner/model/model.h"
#include "planner/pddl/traversal.h"
#include "planner/repair/repair.h"
#include "support/text.h"

namespace skua::execution {
namespace {

/// How much of the margins a plan has room for, and of the overruns beyond the usual ones. With less room
/// than for those, it would be all but sure to fail.
struct Risk {
  double overruns;
  double margins;
  const char* words;
};
constexpr std::array kRisks = {
    Risk{1, 1, "the plan has its full margins again"},
    Risk{1, 0, "the plan keeps no margin for noise, since none that does was found"},
    Risk{0.5, 0, "the plan has no room for the longest overruns, since no safer one was found"},
    Risk{0, 0, "the plan has room only for the usual durations, since no safer one was found"}};

/// In deviations of the sensor. A plan is made with more than it must keep, or every correction would break
/// it.
constexpr double kMarginPlanned = 5;
constexpr double kMarginWatched = 2.5;

solver::Result solve_within(const pddl::Task& task, const solver::Options& options,
                            const std::optional<pddl::Plan>& from, Work work, const Budget& budget) {
  model::Model model(task, options.time, options.horizon);
  solver::Solver solver(model, options, budget);
  if (from) solver.offer(*from);
  solver.advance(work);
  return solver.result();
}

std::vector<std::string> texts_of(const pddl::Task& task, const std::vector<pddl::PlanStep>& steps) {
  std::vector<std::string> texts;
  for (const pddl::PlanStep& step : steps) texts.push_back(pddl::write_step(task, step));
  return texts;
}

bool has_moved(const pddl::Plan& before, const pddl::Plan& after, double epsilon) {
  return !std::ranges::equal(
      before.steps, after.steps, [&](const pddl::PlanStep& one, const pddl::PlanStep& other) {
        return is_same_action(one, other) && std::abs(one.time - other.time) <= 2 * epsilon;
      });
}

/// Why the plan fails, with each running step under its own name.
std::string trouble_in(const validation::Verdict& verdict, const Situation& situation) {
  std::string reason = verdict.reason;
  if (reason.find(kBarName) != std::string::npos)
    reason = reason.substr(0, reason.find(": ")) + ": it has failed too often";
  for (std::size_t i = 0; i < situation.running().size(); ++i) {
    const pddl::PlanStep& step = situation.running()[i].step;
    reason = replace_all(reason, '(' + library::resumption_name(i, step.action) + ')',
                         pddl::write_step(situation.task(), step));
  }
  return situation.has_time() ? fmt::format("at {:.6g}, {}", verdict.time, reason) : reason;
}

}  // namespace

PlanKeeper::PlanKeeper(const ExecuteOptions& options, IdVector<pddl::FunctionId, double> deviations)
    : options_(options),
      solving_{.time = library::to_inner(options.time),
               .threads = options.threads,
               .seed = options.seed,
               .memory_bytes = options.limits.memory_bytes},
      deviations_(std::move(deviations)),
      // An answer that ran into its time limit would be none at all.
      allowance_(static_cast<Work>(
          std::clamp(options.limits.time.value_or(Seconds(HUGE_VAL)).count() / 4, 0.0, options.effort_s) *
          kWorkPerSecond)) {}

Terms PlanKeeper::terms_at(std::size_t risk, Purpose purpose, const Setting& setting) const {
  Terms terms{.goals = setting.situation.goals(), .owes_constraints = owes_constraints_, .bars = bars_};
  std::erase_if(terms.goals,
                [&](const pddl::Condition& goal) { return std::ranges::count(given_up_, goal) > 0; });
  terms.stretch = setting.overruns.stretches(kRisks.at(risk).overruns);
  for (const double deviation : deviations_)
    terms.margins.add(deviation * kRisks.at(risk).margins *
                      (purpose == Purpose::planning ? kMarginPlanned : kMarginWatched));
  return terms;
}

/// The next that makes a difference, or the size of the table.
std::size_t PlanKeeper::next_risk(std::size_t risk, const Setting& setting) const {
  const Terms terms = terms_at(risk, Purpose::planning, setting);
  while (++risk < kRisks.size()) {
    const Terms next = terms_at(risk, Purpose::planning, setting);
    if (next.stretch != terms.stretch || next.margins != terms.margins) break;
  }
  return risk;
}

void PlanKeeper::begin(const std::optional<pddl::Plan>& plan, const Setting& setting) {
  const Terms nominal = terms_at(kRisks.size() - 1, Purpose::planning, setting);
  const Lookahead start(setting.situation, nominal, setting.budget);
  pddl::Plan first = plan.value_or(pddl::Plan());
  if (!plan) {
    solver::Options options = solving_;
    options.aim = solver::Aim::good;
    std::optional<Work> work_to_first;
    options.on_plan = [&](const solver::Solution& /*solution*/, const solver::Statistics& now) {
      work_to_first = work_to_first.value_or(now.work);
    };
    const solver::Result found = solve_within(start.task(), options, std::nullopt, SIZE_MAX, setting.budget);
    if (found.status != solver::Status::solved) setting.budget.check();
    first = found.plan;
    // With less than the first plan took, a hard task would only ever be given up.
    allowance_ = std::max(allowance_, 2 * work_to_first.value_or(0));
  }
  agenda = Agenda(start.pending_of(first), setting.situation, nominal, setting.budget);
  review(setting);
  first_cost_ = cost_;
}

PlanKeeper::Trial PlanKeeper::shift(std::size_t risk, const Setting& setting) const {
  const Terms terms = terms_at(risk, Purpose::watching, setting);
  const Lookahead ahead(setting.situation, terms, setting.budget);
  const auto trial_of = [&](Agenda shifted) {
    const validation::Verdict verdict = ahead.check(shifted.pending(), setting.budget);
    return Trial{std::move(shifted), verdict,
                 verdict.valid ? ahead.cost_of(verdict.metric, verdict.time) : HUGE_VAL};
  };
  Trial along = trial_of(agenda.shifted(Agenda::Shift::along, setting.situation, terms, setting.earliest));
  Agenda pushed = agenda.shifted(Agenda::Shift::later, setting.situation, terms, setting.earliest);
  if (pushed.pending() == along.agenda.pending()) return along;
  Trial later = trial_of(std::move(pushed));
  return later.cost < along.cost - pddl::kTolerance ? later : along;
}

void PlanKeeper::follow(Agenda next, Situation& situation) {
  agenda = std::move(next);
  for (const auto& [id, stop] : agenda.pending().stops) {
    pddl::PlanStep& step = situation.running_step(id).step;
    step.duration = pddl::round_time(stop - step.time);
  }
}

void PlanKeeper::take(Trial trial, const Setting& setting) {
  if (has_moved(agenda.pending(), trial.agenda.pending(), solving_.time.epsilon)) ++setting.counts.retimings;
  follow(std::move(trial.agenda), setting.situation);
  cost_ = trial.cost;
}

void PlanKeeper::take_risk(std::size_t risk, const Setting& setting) {
  if (std::exchange(risk_, risk) != risk)
    setting.notices.push_back({setting.situation.now(), Notice::Kind::warning, kRisks.at(risk).words});
}

void PlanKeeper::review(const Setting& setting) {
  left_ = allowance_;
  const std::vector<pddl::Condition> goals = setting.situation.goals();
  std::erase_if(given_up_, [&](const pddl::Condition& goal) { return std::ranges::count(goals, goal) == 0; });
  const std::vector<pddl::Condition> given_up_before = given_up_;
  const bool owed = owes_constraints_;
  std::string trouble;
  if (Trial trial = shift(risk_, setting); trial.verdict.valid) {
    take(std::move(trial), setting);
    if (is_idle(setting) && given_up_.empty()) fresh_starts_ = 0;
    cut_wait(setting);
  } else {
    trouble = trouble_in(trial.verdict, setting.situation);
    if (is_idle(setting)) ++fresh_starts_;
    is_going_in_circles() ? salvage(trouble, setting) : respond(trouble, setting);
    // If not even a plan for no goal holds, trying for one would only bring the same trouble back at once.
    if (!given_up_.empty() && !shift(risk_, setting).verdict.valid) {
      untried_ = 0;
      return announce_goals(given_up_before, owed, trouble, setting);
    }
  }
  if (std::exchange(is_surprised_, false))
    drop_needless_steps(agenda.pending(), Purpose::planning, "they are no longer needed", setting);
  win_back(setting);
  improve(setting);
  announce_goals(given_up_before, owed, trouble, setting);
}

/// A plan that only waits is over as soon as what it waits for is there.
void PlanKeeper::cut_wait(const Setting& setting) {
  if (!is_idle(setting) || !agenda.pending().end_time) return;
  const Terms terms = terms_at(risk_, Purpose::planning, setting);
  const Lookahead ahead(setting.situation, terms, setting.budget);
  const validation::Verdict verdict = ahead.check({}, setting.budget);
  if (verdict.valid && ahead.cost_of(verdict.metric, verdict.time) <= cost_ + pddl::kTolerance) agenda = {};
}

void PlanKeeper::respond(const std::string& reason, const Setting& setting) {
  constexpr double kFirstShare = 0.45;
  constexpr double kLaterShare = 0.15;
  for (std::size_t risk = risk_; risk < kRisks.size(); risk = next_risk(risk, setting)) {
    if (Trial trial = shift(risk, setting); trial.verdict.valid) {
      take(std::move(trial), setting);
      return take_risk(risk, setting);
    }
    if (mend(risk, reason, risk == risk_ ? kFirstShare : kLaterShare, setting) ||
        (waive_doomed_conditions(risk, setting) && mend(risk, reason, kLaterShare, setting)))
      return take_risk(risk, setting);
  }
  salvage(reason, setting);
}

/// Finds a running step that would fail if nothing more were done, and waives the conditions that it would
/// fail by.
bool PlanKeeper::waive_doomed_conditions(std::size_t risk, const Setting& setting) const {
  Situation& situation = setting.situation;
  const Terms terms = terms_at(risk, Purpose::watching, setting);
  const Pending only_stops{
      {}, agenda.shifted(Agenda::Shift::later, situation, terms, setting.earliest).pending().stops};
  const auto check = [&](const Situation& variant) {
    return Lookahead(variant, terms, setting.budget).check(only_stops, setting.budget);
  };
  const validation::Verdict verdict = check(situation);
  if (!verdict.failed_step) return false;
  const Running doomed = situation.running().at(*verdict.failed_step);
  if (!doomed.is_fixed()) return false;
  Situation variant = situation;
  pddl::DurativeAction& kept = variant.running_step(doomed.id).action;
  kept.over_all = kept.at_end = {};
  if (check(variant).failed_step == verdict.failed_step) return false;
  for (const auto part : {&pddl::DurativeAction::over_all, &pddl::DurativeAction::at_end}) {
    for (const pddl::Condition* condition : pddl::conjuncts_of(doomed.action.*part)) {
      (kept.*part).children.push_back(*condition);
      if (check(variant).failed_step == verdict.failed_step) (kept.*part).children.pop_back();
    }
  }
  setting.notices.push_back(
      {situation.now(), Notice::Kind::warning,
       "a running step may fail, and no plan was found that saves it: " + trouble_in(verdict, situation)});
  situation.running_step(doomed.id).action = kept;
  return true;
}

/// What the solver is asked: to go on from the time at which its answer will be there.
struct PlanKeeper::Question {
  Question(const PlanKeeper& keeper, std::size_t risk, const Setting& setting)
      : terms(keeper.terms_at(risk, Purpose::planning, setting)),
        then(setting.situation.has_time() && setting.earliest > 0
                 ? projected(
                       setting.situation,
                       setting.situation.now() + std::max(keeper.options_.lead, keeper.solving_.time.epsilon),
                       terms, setting.budget)
                 : setting.situation),
        ahead(then, terms, setting.budget),
        old(ahead.whole_of(
            keeper.agenda.shifted(Agenda::Shift::later, setting.situation, terms, then.now()).pending())) {}

  Terms terms;
  Situation then;
  Lookahead ahead;
  pddl::Plan old;
};

bool PlanKeeper::mend(std::size_t risk, const std::string& reason, double share, const Setting& setting) {
  const Work work = std::min(left_, static_cast<Work>(share * static_cast<double>(allowance_)));
  if (work == 0) return false;
  const Question question(*this, risk, setting);
  ++solving_.seed;
  repair::Result found;
  if (options_.repairs) {
    found = repair::repair(question.ahead.task(), question.old, solving_, {work}, setting.budget);
  } else {
    found = {solve_within(question.ahead.task(), solving_, std::nullopt, work, setting.budget),
             repair::Means::replanned};
  }
  // Grounding is not counted as work.
  constexpr Work kLeastWork = kWorkPerSecond / 25;
  left_ -= std::min(left_, kLeastWork + found.statistics.work);
  if (found.status != solver::Status::solved) {
    setting.budget.check();
    return false;
  }
  install(found, question, reason, found.means == repair::Means::replanned, setting);
  ends_to_improvement_ = 0;
  ends_between_improvements_ = 1;
  return true;
}

/// A repair takes the first plan that comes, and a run that is quicker than feared opens ways that were shut.
void PlanKeeper::improve(const Setting& setting) {
  constexpr double kShare = 0.15;
  constexpr double kLeastGain = 0.05;
  constexpr std::size_t kMostEndsBetween = 8;
  const auto work = static_cast<Work>(kShare * static_cast<double>(allowance_));
  const double worth_having = cost_ - kLeastGain * std::abs(cost_);
  if (ends_to_improvement_ > 0 || left_ < work || !(worth_having > first_cost_) ||
      agenda.pending().steps.empty())
    return;
  ends_to_improvement_ =
      std::exchange(ends_between_improvements_, std::min(2 * ends_between_improvements_, kMostEndsBetween));
  const Question question(*this, risk_, setting);
  solver::Options options = solving_;
  options.aim = solver::Aim::anytime;
  options.seed = ++solving_.seed;
  const solver::Result found =
      solve_within(question.ahead.task(), options, question.old, work, setting.budget);
  if (found.status != solver::Status::solved) return setting.budget.check();
  const double cost =
      question.ahead.cost_of(found.metric, question.then.now() + found.plan.end_time.value_or(0));
  if (cost < worth_having)
    install(found, question,
            fmt::format("the new plan is better by {:.0f}%",
                        100 * (cost_ - cost) / std::max(std::abs(cost_), std::abs(cost))),
            true, setting);
}

void PlanKeeper::install(const solver::Solution& found, const Question& question, const std::string& reason,
                         bool is_afresh, const Setting& setting) {
  const auto& [terms, then, ahead, old] = question;
  cost_ = ahead.cost_of(found.metric, then.now() + found.plan.end_time.value_or(0));
  adopt(ahead.pending_of(found.plan), terms, reason, is_afresh, setting);
}

void PlanKeeper::adopt(const Pending& pending, const Terms& terms, const std::string& reason, bool is_afresh,
                       const Setting& setting) {
  using Kind = Notice::Kind;
  const pddl::Task& task = setting.situation.task();
  const repair::Changes changes = repair::changes_between(agenda.pending(), pending, false);
  Notice notice{setting.situation.now(), Kind::retimed, reason, texts_of(task, changes.dropped),
                texts_of(task, changes.added)};
  follow(Agenda(pending, setting.situation, terms, setting.budget), setting.situation);
  if (notice.dropped.empty() && notice.added.empty()) {
    ++setting.counts.retimings;
  } else {
    notice.kind = is_afresh ? Kind::replanned : Kind::repaired;
    ++(is_afresh ? setting.counts.replans : setting.counts.repairs);
  }
  setting.notices.push_back(std::move(notice));
}

void PlanKeeper::note_surprise() {
  std::erase_if(bars_, [](const Bar& bar) { return std::isinf(bar.until); });
  ends_ = ends_awaited_ = 1;
  is_surprised_ = true;
}

void PlanKeeper::note_end(const pddl::PlanStep& step) {
  std::erase_if(bars_, [&](const Bar& bar) { return is_same_action(bar.step, step); });
  ++ends_;
  if (ends_to_improvement_ > 0) --ends_to_improvement_;
}

void PlanKeeper::note_failure(const pddl::PlanStep& step, double now) {
  // In steps of the grid. A task without time has no pause, but as many tries.
  constexpr std::array kPauses = {0.0, 1.0, 4.0, 16.0, HUGE_VAL};
  auto bar = std::ranges::find_if(bars_, [&](const Bar& each) { return is_same_action(each.step, step); });
  if (bar == bars_.end()) bar = bars_.insert(bar, {step});
  bar->until = now + solving_.time.delta * kPauses.at(std::min(bar->failures++, kPauses.size() - 1));
}

}  // namespace skua::execution
