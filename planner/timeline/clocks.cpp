#include "planner/timeline/clocks.h"

#include <map>
#include <set>

namespace skua::timeline {
namespace {

class WindowMaker {
 public:
  WindowMaker(Outline& outline, Task& task) : outline_(outline), task_(task), formulas_(task.formulas) {}

  void run() {
    find_clocks();
    if (clocks_.empty()) return;
    for (Outline::Operator& action : outline_.actions) {
      // An end of an action keeps epsilon away from a timed fact, and need not from a clock.
      for (Snap& snap : action.at) replace_all(snap.checks, task_.epsilon);
      replace_all(action.invariants, 0);
    }
    replace_all(outline_.constraints, 0);
    replace_all(outline_.goal.checks, 0);
    for (Event& event : outline_.events) event.guard.condition = replaced(event.guard.condition, 0);
    for (Flow& process : outline_.processes) process.guard.condition = replaced(process.guard.condition, 0);
    task_.names.resize(task_.initial.size());
    std::ranges::stable_sort(outline_.timed, {}, &std::pair<double, Snap>::first);
  }

 private:
  struct Clock {
    double speed;
    double stops_at;  ///< A value.
  };

  std::optional<Variable> fluent_in(const ground::Condition& condition) const {
    if (condition.kind != ground::Condition::Kind::comparison ||
        formulas_[condition.term].kind != ground::Expression::Kind::fluent)
      return std::nullopt;
    return ground::variable_of(formulas_[condition.term].fluent);
  }

  void find_clocks() {
    std::set<Variable> others;
    for (const auto& [guard, rates] : outline_.processes) {
      const ground::Condition& condition = formulas_[guard.condition];
      for (const Rate& rate : rates) {
        const double speed = formulas_.constant_value(rate.value).value_or(0);
        const bool stops = fluent_in(condition) == rate.target &&
                           condition.comparison < ground::Comparison::equal && speed > 0;
        if ((guard.condition != ground::kTrue && !stops) || speed == 0 ||
            !clocks_.emplace(rate.target, Clock{speed, stops ? condition.bound : HUGE_VAL}).second)
          others.insert(rate.target);
      }
    }
    const auto rule_out = [&](const auto& effects) {
      for (const auto& effect : effects) clocks_.erase(effect.target);
    };
    for (const Outline::Operator& action : outline_.actions) {
      for (const Snap& snap : action.at) rule_out(snap.changes);
      for (const Flow& flow : action.flows) rule_out(flow.rates);
    }
    for (const Event& event : outline_.events) rule_out(event.changes);
    for (const auto& [time, snap] : outline_.timed) rule_out(snap.changes);
    std::erase_if(clocks_, [&](const auto& clock) { return others.contains(clock.first); });
  }

  ConditionId window_for(ConditionId id, const ground::Condition& reading, double leeway) {
    const auto clock = clocks_.find(fluent_in(reading).value_or(task_.cost));
    if (clock == clocks_.end() || clock->first == task_.cost ||
        reading.comparison == ground::Comparison::equal || reading.bound >= clock->second.stops_at)
      return id;
    const bool opens = (reading.comparison > ground::Comparison::equal) == (clock->second.speed > 0);
    const double room =
        leeway - (pddl::closure(reading.comparison) == reading.comparison ? 0 : task_.epsilon);
    const double time =
        (reading.bound - task_.initial[clock->first]) / clock->second.speed + (opens ? -room : room);
    if (!(time > 0)) return id;
    if (outline_.overrunning.contains(clock->first)) task_.has_every_plan = false;
    const auto [window, is_new] = windows_.try_emplace({time, opens});
    if (is_new) {
      const auto fact = static_cast<ground::FactId>(task_.initial.size() / 2);
      task_.initial.insert(task_.initial.end(), {opens ? 0.0 : 1.0, 0.0});
      outline_.timed.push_back({time,
                                {{},
                                 {{ground::kTrue, ground::variable_of(fact), ground::Update::assign,
                                   formulas_.constant(opens ? 1 : 0)}}}});
      window->second = formulas_.literal(fact, true);
    }
    return window->second;
  }

  ConditionId replaced(ConditionId id, double leeway) {
    const ground::Condition condition = formulas_[id];
    if (condition.kind > ground::Condition::Kind::any) return window_for(id, condition, leeway);
    std::vector<ConditionId> parts = condition.children;
    replace_all(parts, 0);
    return condition.kind == ground::Condition::Kind::all ? formulas_.all(parts) : formulas_.any(parts);
  }

  void replace_all(std::vector<ConditionId>& conditions, double leeway) {
    for (ConditionId& condition : conditions) condition = replaced(condition, leeway);
  }

  Outline& outline_;
  Task& task_;
  ground::Formulas& formulas_;
  std::map<Variable, Clock> clocks_;
  std::map<std::pair<double, bool>, ConditionId> windows_;
};

}  // namespace

void turn_clock_readings_into_windows(Outline& outline, Task& task) {
  WindowMaker(outline, task).run();
}

}  // namespace skua::timeline
