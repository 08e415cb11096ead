#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <skua/execute.h>

#include "planner/execute/calibration.h"
#include "planner/execute/drift.h"
#include "planner/execute/keeper.h"
#include "planner/execute/overruns.h"
#include "planner/library/duration_ranges.h"
#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua {

using execution::Deed;
using execution::News;
using execution::Running;
using execution::StepId;

namespace {

const ExecuteOptions& checked(const ExecuteOptions& options) {
  if (options.time.discrete) throw Error("an executive runs in continuous time, so it takes no Euler steps");
  if (!(options.lead >= 0 && options.lead <= execution::kLatestTime))
    throw Error("the lead must lie between 0 and 10^12");
  if (!(options.effort_s >= 0.01 && options.effort_s <= 1e6))
    throw Error("the effort must lie between 0.01 and 10^6 seconds");
  return options;
}

std::optional<Running> take_first(std::vector<Running>& steps, const pddl::PlanStep& step) {
  const auto found = std::ranges::find_if(
      steps, [&](const Running& each) { return execution::is_same_action(each.step, step); });
  if (found == steps.end()) return std::nullopt;
  const Running taken = std::move(*found);
  steps.erase(found);
  return taken;
}

}  // namespace

class Executive::Run {
 public:
  Run(const Task& task, const std::optional<TimedPlan>& plan, const ExecuteOptions& given,
      const Budget& budget)
      : options(checked(given)),
        names(task),
        situation(task.data().task, library::to_inner(given.time), budget),
        overruns(lifted(), library::checked_ranges(lifted(), given.durations)),
        deviations(execution::deviations_of(lifted(), given.noise)),
        keeper(given, deviations),
        usage_(lifted()),
        calibration_(situation) {
    keeper.begin(plan ? std::optional(library::to_inner(task, *plan)) : std::nullopt, setting(budget));
    const execution::Terms terms{.stretch = overruns.stretches(1)};
    intention = {keeper.agenda.pending(), execution::Lookahead(situation, terms, budget).task(),
                 situation.time_model()};
    conclude(budget);
  }

  const pddl::Task& lifted() const { return names.data().task; }

  void tell(const News& news, const Budget& budget) {
    advance(news.time, budget);
    extend(news, budget);
    std::vector<pddl::PlanStep> not_running;
    for (const pddl::PlanStep& step : news.ended) {
      if (!end(step, budget)) not_running.push_back(step);
    }
    // A step may fail and be started again between two reports, or start and then fail.
    std::vector<pddl::PlanStep> failed_later;
    for (const pddl::PlanStep& step : news.failed) {
      situation.find_running(step) != nullptr ? fail(step, budget) : failed_later.push_back(step);
    }
    for (const pddl::PlanStep& step : news.started) start(step, budget);
    for (const pddl::PlanStep& step : not_running) {
      if (end(step, budget)) continue;
      start(step, budget);
      end(step, budget);
    }
    for (const pddl::PlanStep& step : failed_later) fail(step, budget);
    observe(news, budget);
  }

  void advance(double time, const Budget& budget) {
    if (time > situation.now()) situation.advance(time, budget);
  }

  Due due(const Budget& budget) {
    const Stopwatch stopwatch;
    if (options.learns) refit(budget);
    if (has_news_ || is_overdue() || keeper.has_more_to_try()) keeper.review(setting(budget));
    has_news_ = false;
    Due answer = conclude(budget);
    counts.max_response_seconds = std::max(counts.max_response_seconds, stopwatch.elapsed().count());
    return answer;
  }

  const ExecuteOptions options;
  Task names;
  execution::Situation situation;
  execution::Overruns overruns;
  const IdVector<pddl::FunctionId, double> deviations;
  execution::PlanKeeper keeper;
  execution::History history;
  execution::Intention intention;
  Counts counts;
  std::map<std::string, Constant> fitted;
  Status status = Status::running;
  std::optional<double> next_time;

 private:
  execution::PlanKeeper::Setting setting(const Budget& budget) {
    const double earliest =
        std::max(situation.now(), pddl::round_time(last_happening_ + options.time.epsilon));
    return {situation, overruns, earliest, history.notices, counts, budget};
  }

  void warn(std::string text) {
    history.notices.push_back({situation.now(), Notice::Kind::warning, std::move(text)});
  }

  void note_happening() {
    last_happening_ = situation.now();
    has_news_ = true;
  }

  /// New objects, goals and timed facts.
  void extend(const News& news, const Budget& budget) {
    const bool has_objects = news.names.data().task.problem.objects.size() > lifted().problem.objects.size();
    if (!has_objects && news.goals.empty() && news.cancelled_goals.empty() && news.timed.empty() &&
        news.cancelled_timed.empty())
      return;
    names = news.names;
    situation.extend(news, budget);
    for (const auto& [time, effect] : news.timed)
      calibration_.note_effect(std::max(time, situation.now()), effect);
    keeper.note_new_task();
    if (!news.cancelled_timed.empty()) calibration_.restart(situation, history);
    keeper.note_surprise();
    has_news_ = true;
  }

  void start(pddl::PlanStep step, const Budget& budget) {
    if (const std::optional<pddl::PlanStep> planned = keeper.agenda.find(step); !planned) {
      keeper.note_surprise();
    } else {
      step.duration = planned->duration;
    }
    const Running begun = situation.start(step, budget);
    history.note_start(begun.step);
    keeper.agenda.note_start(begun.step, begun.id);
    take_first(offered_, step);
    if (!begun.step.duration) {
      keeper.note_end(step);
      take_first(instants_, step);
      instants_.push_back(begun);
    }
    note_happening();
  }

  /// False if it has not been reported as started.
  bool end(const pddl::PlanStep& step, const Budget& budget) {
    const Running* const running = situation.find_running(step);
    if (running == nullptr) return take_first(instants_, step).has_value();
    const StepId id = running->id;
    const double taken = situation.now() - running->step.time;
    if (options.learns && running->is_fixed() && taken > 0)
      overruns.learn(step.action, taken / running->shortest);
    situation.end(id, budget);
    history.note_end(id, situation.now(), Deed::End::well);
    keeper.agenda.note_end(id, situation.now());
    keeper.note_end(step);
    note_happening();
    return true;
  }

  void fail(const pddl::PlanStep& step, const Budget& budget) {
    std::optional<Running> begun;
    if (const Running* const running = situation.find_running(step)) {
      begun = *running;
      situation.abort(begun->id, budget);
    } else if (!take_first(offered_, step) && (begun = take_first(instants_, step))) {
      situation.apply(begun->undo, budget);
    }
    warn(fmt::format("{} {}", pddl::write_step(lifted(), step), begun ? "has failed" : "would not start"));
    if (begun) {
      calibration_.note_effect(situation.now(), begun->undo);
      history.note_end(begun->id, situation.now(), Deed::End::aborted);
      keeper.agenda.note_abort(begun->id);
    }
    keeper.note_failure(step, situation.now());
    note_happening();
  }

  /// The value to go on with, if the prediction must give way.
  std::optional<double> weigh(const pddl::InitialValue& reading, bool is_in_doubt) {
    const double predicted = situation.value(reading.fluent);
    const double deviation = deviations[reading.fluent.symbol];
    const double error = reading.value - predicted;
    if (!usage_.functions[reading.fluent.symbol].is_static())
      history.readings.push_back({situation.elapsed(), reading.fluent, reading.value, predicted});
    if (std::isnan(predicted)) return reading.value;
    if (deviation == 0) {
      if (std::abs(error) <= 1e-8 * std::max(1.0, std::abs(predicted))) return std::nullopt;
      calibration_.note_drift();
      return reading.value;
    }
    execution::Drift& drift = drifts_[pddl::Writer(lifted()).write(reading.fluent)];
    const bool has_drifted = drift.add(error, deviation);
    if (has_drifted) calibration_.note_drift();
    return has_drifted || is_in_doubt ? std::optional(predicted + drift.take_correction()) : std::nullopt;
  }

  void observe(const News& news, const Budget& budget) {
    std::vector<pddl::Effect> effects = situation.surprises_in(news);
    const std::size_t surprises = effects.size();
    for (const pddl::Effect& effect : effects) calibration_.note_effect(situation.now(), effect);
    bool sets_constant = false;
    for (const pddl::InitialValue& reading : news.values) {
      const std::optional<double> value = weigh(reading, surprises > 0);
      if (!value) continue;
      effects.push_back(lower::assigning(reading.fluent, {.number = *value}));
      sets_constant |= usage_.functions[reading.fluent.symbol].is_static();
    }
    if (effects.empty()) return;
    situation.apply(lower::together(std::move(effects)), budget);
    // An event may at once have undone what was seen, and then nothing is new.
    if (sets_constant || situation.surprises_in(news).size() < surprises) keeper.note_surprise();
    if (sets_constant) calibration_.restart(situation, history);
    has_news_ = true;
  }

  void refit(const Budget& budget) {
    for (const auto& [fluent, constant] : calibration_.refit(situation, history, budget)) {
      const std::string name = pddl::Writer(lifted()).write(fluent);
      Constant& known = fitted.try_emplace(name, constant).first->second;
      known = {constant.value, known.was, constant.error};
      history.notices.push_back({situation.now(), Notice::Kind::fitted,
                                 fmt::format("{} is {:.4g} +/- {:.2g}, where the model had {:.4g}", name,
                                             known.value, known.error, known.was)});
      if (known.value == known.was) fitted.erase(name);
      situation.apply(lower::assigning(fluent, {.number = constant.value}), budget);
      has_news_ = true;
    }
  }

  bool is_overdue() const {
    const double now = situation.now();
    const pddl::Plan pending = keeper.agenda.pending();
    const auto is_late = [&](const Running& running) { return running.end() <= now; };
    // What the plan waits for may come sooner.
    return std::ranges::any_of(situation.running(), is_late) || (pending.steps.empty() && pending.end_time) ||
           (!pending.steps.empty() && pending.steps.front().time < now - pddl::kTimeTolerance);
  }

  void warn_of_damage() {
    if (std::exchange(fault_, situation.fault()) != situation.fault() && !fault_.empty())
      warn("the model cannot follow the run: " + fault_);
    if (std::exchange(broken_constraints_, situation.broken_constraints()) < situation.broken_constraints())
      warn("a constraint has been broken");
  }

  /// Sets the status and the time to ask again.
  Due conclude(const Budget& budget) {
    warn_of_damage();
    const double now = situation.now();
    next_time.reset();
    const auto is_due = [&](double time) {
      if (time <= now + pddl::kTimeTolerance) return true;
      next_time = std::min(time, next_time.value_or(time));
      return false;
    };
    Due answer;
    offered_.clear();
    const pddl::Plan pending = keeper.agenda.pending();
    for (const pddl::PlanStep& step : pending.steps) {
      if (!is_due(step.time)) break;
      offered_.push_back({{}, step, {}});
      answer.start.push_back(library::to_public(lifted(), step));
      if (!situation.has_time()) break;
    }
    for (const Running& running : situation.running()) {
      if (!running.is_fixed() && is_due(running.end()))
        answer.stop.push_back(library::to_public(lifted(), running.step));
    }
    if (keeper.has_more_to_try()) next_time = now;
    const bool is_over = is_due(pending.end_time.value_or(now)) && pending.steps.empty() &&
                         situation.running().empty() && !keeper.has_more_to_try();
    if (!is_over) {
      status = Status::running;
    } else {
      const bool holds =
          execution::Lookahead(situation, {.goals = situation.goals()}, budget).check({}, budget).valid;
      status = holds && broken_constraints_ == 0 ? Status::done : Status::gave_up;
    }
    return answer;
  }

  pddl::Usage usage_;
  execution::Calibration calibration_;
  std::map<std::string, execution::Drift> drifts_;
  std::vector<Running> instants_;  ///< The last step of each instantaneous action, which may yet end or fail.
  std::vector<Running> offered_;   ///< The steps of the last answer that have yet to start.
  double last_happening_ = -HUGE_VAL;
  bool has_news_ = false;
  std::string fault_;
  std::size_t broken_constraints_ = 0;
};

Executive::Executive(const Task& task, const std::optional<TimedPlan>& plan, const ExecuteOptions& options)
    : run_(library::with_plain_errors(
          [&] { return std::make_unique<Run>(task, plan, options, library::budget_of(options.limits)); })) {}

Executive::Executive(Executive&&) noexcept = default;
Executive& Executive::operator=(Executive&&) noexcept = default;
Executive::~Executive() = default;

void Executive::tell(const Report& report) {
  library::with_plain_errors([&] {
    run_->tell(execution::read_news(run_->names, report, time()), library::budget_of(run_->options.limits));
  });
}

Due Executive::due(std::optional<double> time) {
  if (time) tell({.time = time});
  return library::with_plain_errors([&] { return run_->due(library::budget_of(run_->options.limits)); });
}

Executive::Status Executive::status() const {
  return run_->status;
}

std::optional<double> Executive::next_time() const {
  return run_->next_time;
}

std::vector<std::string> Executive::given_up() const {
  std::vector<std::string> goals;
  for (const pddl::Condition& goal : run_->keeper.given_up())
    goals.push_back(pddl::Writer(run_->lifted()).write(goal));
  std::ranges::sort(goals);
  return goals;
}

double Executive::time() const {
  return run_->situation.now();
}

TimedPlan Executive::plan() const {
  return library::to_public(run_->lifted(), run_->keeper.agenda.pending());
}

std::vector<TimedStep> Executive::running() const {
  std::vector<TimedStep> steps;
  for (const Running& running : run_->situation.running())
    steps.push_back(library::to_public(run_->lifted(), running.step));
  return steps;
}

TimedPlan Executive::done() const {
  return run_->history.done(run_->lifted(), run_->situation);
}

std::vector<std::string> Executive::facts() const {
  return execution::facts_of(run_->situation.task());
}

std::map<std::string, double> Executive::values() const {
  const pddl::Task& task = run_->situation.task();
  std::map<std::string, double> named;
  for (const auto& [fluent, value] : task.problem.values) {
    if (execution::is_readable(task, fluent.symbol)) named.emplace(pddl::Writer(task).write(fluent), value);
  }
  return named;
}

const std::vector<Notice>& Executive::notices() const {
  return run_->history.notices;
}

Executive::Counts Executive::counts() const {
  return run_->counts;
}

std::map<std::string, Executive::Constant> Executive::fitted() const {
  return run_->fitted;
}

DurationRanges Executive::durations() const {
  return run_->overruns.ranges();
}

std::string Executive::log_plan() const {
  return run_->history.log_plan(run_->lifted(), run_->situation);
}

std::string Executive::log_csv() const {
  return run_->history.log_csv(run_->lifted());
}

std::string Executive::replay_html() const {
  constexpr std::array kVerdicts = {"Still running", "Goal reached", "Goal missed"};
  const Counts counted_so_far = counts();
  const std::string summary =
      fmt::format("{} at time {:.6g}, by the executive's own account, after {}, {} and {}.",
                  kVerdicts.at(index(status())), time(), counted(counted_so_far.retimings, "retiming"),
                  counted(counted_so_far.repairs, "repair"), counted(counted_so_far.replans, "replan"));
  return library::with_plain_errors([&] {
    return execution::replay_page(run_->lifted(), run_->intention, run_->history, run_->situation.elapsed(),
                                  summary);
  });
}

std::string_view name(Notice::Kind kind) {
  constexpr std::array kNames = {"retimed", "repaired", "replanned", "gave_up",
                                 "took_up", "fitted",   "warning"};
  return kNames.at(index(kind));
}

std::string_view name(Executive::Status status) {
  constexpr std::array kNames = {"running", "done", "gave_up"};
  return kNames.at(index(status));
}

}  // namespace skua
