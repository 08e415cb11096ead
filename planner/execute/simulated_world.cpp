#include <algorithm>

#include <fmt/format.h>
#include <skua/execute.h>

#include "planner/execute/history.h"
#include "planner/execute/lookahead.h"
#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "support/random.h"

namespace skua {

class SimulatedWorld::State {
 public:
  using Running = execution::Running;
  using StepId = execution::StepId;
  using End = execution::Deed::End;

  State(const Task& truth, const WorldOptions& given, const Budget& budget)
      : options(given),
        names(truth),
        situation(truth.data().task, {}, budget),
        usage_(lifted()),
        deviations_(execution::deviations_of(lifted(), given.noise)),
        for_durations_(given.seed),
        for_noise_(~given.seed) {
    if (!(given.overrun >= 0 && given.overrun <= 1e6)) throw Error("the overrun must lie between 0 and 10^6");
    if (!(given.observe_every >= 1e-6 && given.observe_every <= execution::kLatestTime))
      throw Error("the time between observations must lie between 10^-6 and 10^12");
  }

  const pddl::Task& lifted() const { return names.data().task; }

  Report carry_out(const Due& due, const Budget& budget) {
    Report report{situation.now()};
    const pddl::Plan stops = library::to_inner(names, {due.stop});
    const pddl::Plan starts = library::to_inner(names, {due.start});
    for (const pddl::PlanStep& step : stops.steps) {
      const Running* const running = situation.find_running(step);
      if (running != nullptr && !running->is_fixed())
        ends_[running->id] =
            std::max(situation.now(), pddl::round_time(running->step.time + running->shortest));
    }
    end_those_due(report, budget);
    for (const pddl::PlanStep& step : starts.steps) start(step, report, budget);
    return completed(std::move(report), !situation.has_time());
  }

  Report wait(double until, const Budget& budget) {
    const double observation = pddl::round_time(options.observe_every * static_cast<double>(observations_));
    until = std::min(until, observation);
    for (const auto& [id, end] : ends_) until = std::min(until, end);
    const auto breach = situation.advance(std::max(situation.now(), pddl::round_time(until)), budget,
                                          execution::Situation::Watch::invariants);
    Report report{situation.now()};
    if (breach) abort(breach->step, breach->reason, report, budget);
    end_those_due(report, budget);
    const bool is_observed = situation.now() >= observation;
    observations_ += is_observed ? 1 : 0;
    return completed(std::move(report), is_observed);
  }

  Report observe() { return completed({situation.now()}, true); }

  void change(const execution::News& news, const Budget& budget) {
    names = news.names;
    situation.extend(news, budget);
    std::vector<pddl::Effect> effects = situation.surprises_in(news);
    for (const auto& [fluent, value] : news.values)
      effects.push_back(lower::assigning(fluent, {.number = value}));
    situation.apply(lower::together(std::move(effects)), budget);
  }

  validation::Verdict verdict(const execution::Terms& terms) const {
    const Budget budget = library::budget_of(options.limits);
    return library::with_plain_errors(
        [&] { return execution::Lookahead(situation, terms, budget).check({}, budget); });
  }

  const WorldOptions options;
  Task names;
  execution::Situation situation;
  execution::History history;
  std::vector<std::string> failures;
  bool is_lost = false;

 private:
  void note_failure(const std::string& reason) {
    failures.push_back(fmt::format("at {:.6g}, {}", situation.now(), reason));
  }

  void start(const pddl::PlanStep& step, Report& report, const Budget& budget) {
    const std::string name = pddl::write_step(lifted(), step);
    if (const std::string refusal = situation.refusal(step, budget); !refusal.empty()) {
      note_failure(refusal);
      return report.failed.push_back(name);
    }
    const Running running = situation.start(step, budget);
    history.note_start(running.step);
    report.started.push_back(name);
    if (!running.step.duration) return;
    ends_[running.id] = pddl::round_time(
        situation.now() +
        running.longest * (running.is_fixed() ? 1 + for_durations_.between(0, options.overrun) : 1));
  }

  void abort(StepId id, const std::string& reason, Report& report, const Budget& budget) {
    note_failure(reason);
    report.failed.push_back(pddl::write_step(lifted(), history.deeds[id].step));
    situation.abort(id, budget);
    history.note_end(id, situation.now(), End::aborted);
    ends_.erase(id);
  }

  void end_those_due(Report& report, const Budget& budget) {
    for (const auto& [id, end] : std::map(ends_)) {
      if (end > situation.now() + pddl::kSameInstant) continue;
      if (const std::string refusal = situation.refusal(situation.running_step(id), budget);
          !refusal.empty()) {
        abort(id, refusal, report, budget);
        continue;
      }
      report.ended.push_back(pddl::write_step(lifted(), history.deeds[id].step));
      situation.end(id, budget);
      history.note_end(id, situation.now(), End::well);
      ends_.erase(id);
    }
  }

  /// Whoever sees a step fail looks at the state too.
  Report completed(Report report, bool is_observed) {
    if (!is_lost && (situation.broken_constraints() > 0 || !situation.fault().empty())) {
      is_lost = true;
      note_failure(situation.fault().empty() ? "a constraint has been broken" : situation.fault());
    }
    if (!is_observed && report.failed.empty()) return report;
    const pddl::Task& task = situation.task();
    for (std::string& fact : execution::facts_of(task)) report.facts.emplace(std::move(fact), true);
    report.lists_all_facts = true;
    for (const auto& [fluent, value] : task.problem.values) {
      if (execution::is_readable(task, fluent.symbol) && !usage_.functions[fluent.symbol].is_static())
        report.values.emplace(pddl::Writer(task).write(fluent),
                              value + deviations_[fluent.symbol] * for_noise_.normal());
    }
    return report;
  }

  pddl::Usage usage_;
  IdVector<pddl::FunctionId, double> deviations_;
  Random for_durations_;
  Random for_noise_;
  std::map<StepId, double> ends_;
  std::size_t observations_ = 0;
};

SimulatedWorld::SimulatedWorld(const Task& truth, const WorldOptions& options)
    : state_(library::with_plain_errors(
          [&] { return std::make_unique<State>(truth, options, library::budget_of(options.limits)); })) {}

SimulatedWorld::SimulatedWorld(SimulatedWorld&&) noexcept = default;
SimulatedWorld& SimulatedWorld::operator=(SimulatedWorld&&) noexcept = default;
SimulatedWorld::~SimulatedWorld() = default;

Report SimulatedWorld::carry_out(const Due& due) {
  return library::with_plain_errors(
      [&] { return state_->carry_out(due, library::budget_of(state_->options.limits)); });
}

Report SimulatedWorld::wait(std::optional<double> until) {
  library::check_time_asked_for(until);
  return library::with_plain_errors(
      [&] { return state_->wait(until.value_or(HUGE_VAL), library::budget_of(state_->options.limits)); });
}

Report SimulatedWorld::observe() {
  return state_->observe();
}

void SimulatedWorld::change(const Report& report) {
  library::with_plain_errors([&] {
    state_->change(execution::read_news(state_->names, report, time()),
                   library::budget_of(state_->options.limits));
  });
}

double SimulatedWorld::time() const {
  return state_->situation.now();
}

bool SimulatedWorld::goal_reached() const {
  return !is_lost() && state_->situation.running().empty() &&
         state_->verdict({.goals = state_->situation.goals()}).valid;
}

std::optional<double> SimulatedWorld::metric() const {
  return state_->verdict({.owes_constraints = false}).metric;
}

TimedPlan SimulatedWorld::done() const {
  return state_->history.done(state_->lifted(), state_->situation);
}

const std::vector<std::string>& SimulatedWorld::failures() const {
  return state_->failures;
}

bool SimulatedWorld::is_lost() const {
  return state_->is_lost;
}

bool SimulatedWorld::is_busy() const {
  return !state_->situation.running().empty() || !state_->situation.task().problem.timed_effects.empty();
}

void run(Executive& executive, SimulatedWorld& world, std::vector<Report> news, const RunLimits& limits) {
  const Budget budget = library::budget_of(limits);
  const auto time_of = [](const Report& report) { return report.time.value_or(0); };
  std::ranges::stable_sort(news, {}, time_of);
  auto next = news.begin();
  executive.tell(world.wait(world.time()));
  while (!world.is_lost()) {
    library::with_plain_errors([&] { budget.check(); });
    for (; next != news.end() && time_of(*next) <= world.time() + pddl::kSameInstant; ++next) {
      world.change(*next);
      executive.tell(*next);
    }
    const Due due = executive.due();
    if (!due.start.empty() || !due.stop.empty()) {
      const Report report = world.carry_out(due);
      executive.tell(report);
      if (report.started.size() + report.ended.size() + report.failed.size() > 0) continue;
    }
    // A timed fact that the executive does not know of may yet bring a goal within reach.
    const bool may_resume = executive.status() == Executive::Status::gave_up && world.is_busy();
    if (executive.status() != Executive::Status::running && next == news.end() && !may_resume) {
      // It may only believe that it has finished.
      executive.tell(world.observe());
      executive.due();
      if (executive.status() != Executive::Status::running) return;
      continue;
    }
    std::optional<double> until = executive.next_time();
    if (next != news.end()) until = std::min(time_of(*next), until.value_or(HUGE_VAL));
    executive.tell(world.wait(until));
  }
}

}  // namespace skua
