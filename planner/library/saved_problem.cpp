// A simulator's state as a problem file.

#include <fmt/ranges.h>

#include "planner/library/simulator_course.h"

namespace skua {
namespace {

/// Without what rounding has left in the last digits.
double without_noise(double value) {
  const double shorter = parse_number(fmt::format("{:.11g}", value)).value_or(value);
  return std::abs(shorter - value) <= 1e-13 * std::abs(value) ? shorter : value;
}

class ProblemSaver {
 public:
  explicit ProblemSaver(const validation::Execution& execution)
      : execution_(execution),
        world_(execution.world),
        task_(world_.task()),
        now_(pddl::round_time(execution.time)) {
    write_state();
    std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
    std::erase_if(
        timed, [&](const pddl::TimedEffect& each) { return each.time <= now_ + validation::kSameHappening; });
    for (pddl::TimedEffect& each : timed) each.time = time_until(each.time);
  }

  void add_running(const validation::Snap& end) {
    const validation::Activity& activity = *end.activity;
    const std::size_t unwritten = add_timed_effects(end.change, time_until(end.time));
    std::vector<std::string_view> lost;
    if (!is_trivial(activity.invariant)) lost.emplace_back("its invariant");
    if (!activity.flow.numeric.empty() || !activity.flow.conditional.empty())
      lost.emplace_back("its continuous effects");
    if (!is_trivial(end.condition)) lost.emplace_back("its condition at the end");
    if (unwritten > 0) lost.emplace_back("those of its end effects that depend on the state");
    lost.emplace_back("that a plan must wait for its end");
    losses_.push_back(
        fmt::format("{} runs for {} more; its end is written as timed facts, but the file cannot say {}",
                    activity.name, plain_decimal(time_until(end.time)), fmt::join(lost, ", or ")));
  }

  void forget_history() {
    for (const pddl::Demand& demand : task_.domain.demands) {
      if (std::ranges::any_of(demand.parts, [&](const auto& part) {
            return has_history(part, demand.preference.has_value()) || !part.times.empty();
          }))
        losses_.push_back(fmt::format("the domain's {} starts afresh, with its times unshifted",
                                      pddl::write_demand(task_, demand)));
    }
    for (std::size_t i = 0; i < task_.problem.demands.size(); ++i) {
      const pddl::Demand& demand = world_.task().problem.demands[i];
      bool is_faithful = true;
      for (std::size_t k = 0; k < demand.parts.size(); ++k)
        is_faithful &=
            carry_over(demand.parts[k], demand.preference.has_value(), task_.problem.demands[i].parts[k]);
      if (!is_faithful)
        losses_.push_back(fmt::format("{} starts afresh, since a problem cannot say what has held so far",
                                      pddl::write_demand(task_, demand)));
    }
    for (const validation::Rule& event : world_.events) {
      if (validation::Execution::is_enabled(event, execution_.judge()))
        losses_.push_back(fmt::format("the event {} is still enabled, so it fires once more at the start",
                                      world_.name(event)));
    }
    for (const pddl::PreferenceId id : execution_.violated_by_steps.ids()) {
      if (const std::size_t count = execution_.violated_by_steps[id]; count > 0)
        losses_.push_back(fmt::format("the metric leaves out {} of '{}' by earlier steps",
                                      counted(count, "violation"), task_.name_of(id)));
    }
  }

  SavedProblem finish() && {
    std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
    return {fmt::format("; The state at time {}, which is time 0 here.\n{}", plain_decimal(now_),
                        pddl::write_problem(task_)),
            std::move(losses_)};
  }

 private:
  double time_until(double time) const {
    return std::max(0.0, pddl::round_time(pddl::time_between(now_, time)));
  }

  static bool is_trivial(const validation::Test& test) {
    return test.kind == validation::Test::Kind::all && std::ranges::all_of(test.children, is_trivial);
  }

  static bool has_history(const pddl::Trajectory& part, bool is_preferred) {
    // A hard one of these has held so far, or there would be no state.
    const bool asks_of_each_state =
        part.modality == pddl::Modality::always || part.modality == pddl::Modality::hold_during;
    return part.modality != pddl::Modality::at_end && (is_preferred || !asks_of_each_state);
  }

  /// Shifts the times of the copy, and drops what has been met. False if some of its history is lost.
  bool carry_over(const pddl::Trajectory& part, bool is_preferred, pddl::Trajectory& copy) const {
    using pddl::Modality;
    if (part.modality != Modality::always_within)
      std::ranges::transform(part.times, copy.times.begin(), [&](double time) { return time_until(time); });
    if (part.modality == Modality::hold_during && part.times.back() <= now_) copy.conditions.front() = {};
    if (part.modality != Modality::sometime && part.modality != Modality::within)
      return !has_history(part, is_preferred);
    const std::optional<bool> has_held = execution_.monitors.has_held(part);
    if (has_held.value_or(false)) copy.conditions.front() = {};
    return has_held.has_value();
  }

  void write_state() {
    pddl::Problem& problem = task_.problem;
    problem.facts.clear();
    problem.values.clear();
    for (const validation::FactSlot fact : execution_.facts().ids()) {
      if (execution_.facts()[fact] && !world_.usage().predicates[world_.atom(fact).symbol].derived)
        problem.facts.push_back(world_.atom(fact));
    }
    const validation::Values values = execution_.shown_values();
    for (const validation::FluentSlot fluent : values.ids()) {
      const bool has_value = world_.is_object_fluent(fluent) ? values[fluent] != validation::kNoObject
                                                             : !std::isnan(values[fluent]);
      if (has_value) problem.values.push_back({world_.fluent(fluent), without_noise(values[fluent])});
    }
  }

  bool is_known(const validation::Number& number) const {
    std::vector<validation::FluentSlot> read;
    validation::collect_fluents(number, read);
    return std::ranges::all_of(read, [&](validation::FluentSlot fluent) { return world_.is_static(fluent); });
  }

  /// Returns how many effects a timed fact cannot say.
  std::size_t add_timed_effects(const validation::Change& change, double time) {
    using Kind = pddl::Effect::Kind;
    std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
    std::size_t unwritten = change.conditional.size();
    for (const validation::FactSlot fact : change.adds)
      timed.push_back({time, {.kind = Kind::add, .atom = world_.atom(fact)}});
    for (const validation::FactSlot fact : change.removes) {
      if (std::ranges::count(change.adds, fact) == 0)
        timed.push_back({time, {.kind = Kind::remove, .atom = world_.atom(fact)}});
    }
    for (const auto& [target, update, value] : change.numeric) {
      const double number = value.in(execution_.values());
      if (update != pddl::Update::assign || !is_known(value) || !std::isfinite(number) ||
          world_.is_object_fluent(target)) {
        ++unwritten;
      } else {
        timed.push_back(
            {time, {.kind = Kind::update, .target = world_.fluent(target), .value = {.number = number}}});
      }
    }
    return unwritten;
  }

  const validation::Execution& execution_;
  const validation::World& world_;
  pddl::Task task_;
  double now_;
  std::vector<std::string> losses_;
};

}  // namespace

SavedProblem Simulator::to_problem() const {
  ProblemSaver saver(course_->timeline->execution);
  for (const std::shared_ptr<validation::Snap>& snap : course_->agenda()) {
    if (snap->cause == validation::Snap::Cause::end) saver.add_running(*snap);
  }
  if (time() > 0 || !course_->steps.empty()) saver.forget_history();
  return std::move(saver).finish();
}

}  // namespace skua
