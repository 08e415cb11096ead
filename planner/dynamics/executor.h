#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "planner/dynamics/compiled_task.h"
#include "support/work.h"

namespace skua::dynamics {

/// A state from which the model has no meaning. The search treats it as a dead end, and reports it if it then
/// finds no plan.
struct ModelFault {
  enum class Kind : std::uint8_t { event_stays_enabled, endless_events, process_chatters };
  Kind kind;
  std::uint32_t culprit;  ///< An EventId, or for chatter a ProcessId.
  auto operator<=>(const ModelFault&) const = default;
};

/// Everything that takes no time: effects, derived facts and cascades of events. Each function that returns a
/// bool returns false for a dead end.
class Executor {
 public:
  Executor(const CompiledTask& task, const Budget& budget);

  /// Applies the effects, and fires no event.
  bool apply(const CompiledOperator& op) {
    const bool finite = op.is_simple ? apply_in_place(task_.effects[op.effects.first]) : apply_buffered(op);
    if (!task_.axioms.empty()) derive();
    return finite;
  }

  /// Applies the effects, then fires the events that follow.
  bool perform(const CompiledOperator& op) {
    work += 4 + op.wakes.count;
    if (!apply(op)) return false;
    if (op.wakes_all || is_unsettled()) return settle(task_.event_index);
    if (op.wakes.count == 0) return true;
    collect_enabled(op.wakes.in(task_.wakes));
    return round_.empty() || cascade();
  }

  /// Fires the enabled events out of `candidates`, and those that follow.
  bool settle(const GuardIndex& candidates) {
    work += task_.events.size() / 4;
    (is_unsettled() ? task_.event_index : candidates).find_holding(machine, round_);
    return round_.empty() || cascade();
  }

  /// Fires events whose conditions hold at this instant or just after it, and those that follow.
  bool fire_at_crossing(const std::vector<EventId>& events);

  void derive();
  void report(ModelFault found) { fault = fault ? std::min(*fault, found) : found; }

  Machine machine;
  std::optional<ModelFault> fault;
  ground::Losses losses;
  /// Counts every firing, so that a caller can tell whether there was one.
  std::uint64_t firings = 0;
  std::function<void(EventId)> on_event;  ///< If set, it is told of each event that is about to fire.
  Work work = 0;

 private:
  bool is_unsettled() const { return task_.unsettled && machine.holds(*task_.unsettled); }

  bool apply_in_place(const CompiledEffect& effect) {
    machine.run(effect.operands);
    for (const FactChange& change : effect.facts.in(task_.fact_changes)) {
      Word& word = machine.words()[change.word];
      word = (word & ~change.removes) | change.adds;
    }
    bool finite = true;
    for (const Assignment& assignment : effect.assignments.in(task_.assignments)) {
      finite &= update(assignment, machine[assignment.operand]);
    }
    return finite;
  }

  bool update(const Assignment& assignment, double operand) {
    const double value = pddl::apply(assignment.update, machine[assignment.target], operand);
    machine.set(assignment.target, value);
    return std::isfinite(value);
  }

  void collect_enabled(std::span<const EventId> candidates) {
    round_.clear();
    for (const EventId event : candidates) {
      if (machine.holds(task_.events[event].guard)) round_.push_back(event);
    }
  }

  bool apply_buffered(const CompiledOperator& op);
  bool cascade(bool at_crossing = false);
  bool fire(EventId id);

  const CompiledTask& task_;
  BudgetPoller poller_;
  std::vector<const CompiledEffect*> applying_;
  std::vector<double> operands_;
  std::vector<EventId> round_;
  std::vector<EventId> woken_;
  bool wakes_all_ = false;
  std::vector<EventId> fired_;
  IdVector<EventId, std::uint64_t> fired_in_;
  std::uint64_t cascades_ = 0;
  std::vector<const CompiledAxiom*> to_derive_;
};

}  // namespace skua::dynamics
