#include "planner/dynamics/executor.h"

#include <cassert>

#include "support/ranges.h"

namespace skua::dynamics {

Executor::Executor(const CompiledTask& task, const Budget& budget)
    : machine(task.code, task.layout), task_(task), poller_(budget), fired_in_(task.events.size()) {}

bool Executor::apply_buffered(const CompiledOperator& op) {
  applying_.clear();
  operands_.clear();
  for (const CompiledEffect& effect : op.effects.in(task_.effects)) {
    if (!machine.holds(effect.guard)) continue;
    applying_.push_back(&effect);
    machine.run(effect.operands);
    for (const Assignment& assignment : effect.assignments.in(task_.assignments))
      operands_.push_back(machine[assignment.operand]);
  }
  for (const CompiledEffect* effect : applying_) {
    for (const FactChange& change : effect->facts.in(task_.fact_changes))
      machine.words()[change.word] &= ~change.removes;
  }
  bool finite = true;
  const double* operand = operands_.data();
  for (const CompiledEffect* effect : applying_) {
    for (const FactChange& change : effect->facts.in(task_.fact_changes))
      machine.words()[change.word] |= change.adds;
    for (const Assignment& assignment : effect->assignments.in(task_.assignments))
      finite &= update(assignment, *operand++);
  }
  return finite;
}

void Executor::derive() {
  for (const CompiledAxiom& axiom : task_.axioms) machine.set(axiom.head, false);
  for (auto first = task_.axioms.begin(); first != task_.axioms.end();) {
    const auto last = std::find_if(first, task_.axioms.end(), [&](const CompiledAxiom& axiom) {
      return axiom.stratum != first->stratum;
    });
    // A rule is tried again only when a fact that it reads has been derived.
    for (const CompiledAxiom& axiom : std::span(first, last)) {
      for (to_derive_.assign(1, &axiom); !to_derive_.empty();) {
        const CompiledAxiom& next = *to_derive_.back();
        to_derive_.pop_back();
        if (machine.holds(next.head) || !machine.holds(next.body)) continue;
        poller_.tick();
        machine.set(next.head, true);
        for (const std::uint32_t reader : task_.axioms_reading[next.head])
          to_derive_.push_back(&task_.axioms[reader]);
      }
    }
    first = last;
  }
}

bool Executor::fire_at_crossing(const std::vector<EventId>& events) {
  round_ = events;
  return cascade(true);
}

bool Executor::fire(EventId id) {
  const CompiledOperator& event = task_.events[id];
  if (task_.is_discrete && fired_in_[id] == cascades_) return true;
  ++firings;
  if (on_event) on_event(id);
  if (!apply(event)) return false;
  if (task_.is_discrete) {
    fired_in_[id] = cascades_;
    fired_.push_back(id);
  } else if (machine.holds(event.guard)) {
    report({ModelFault::Kind::event_stays_enabled, static_cast<std::uint32_t>(id)});
    return false;
  }
  wakes_all_ |= event.wakes_all;
  append(woken_, event.wakes.in(task_.wakes));
  return true;
}

bool Executor::cascade(bool at_crossing) {
  ++cascades_;
  woken_.clear();
  fired_.clear();
  for (std::size_t rounds = 0; !round_.empty(); ++rounds) {
    poller_.tick();
    if (rounds > pddl::kMaxEventRounds + task_.events.size()) {
      report({ModelFault::Kind::endless_events, static_cast<std::uint32_t>(round_.front())});
      return false;
    }
    assert(std::ranges::is_sorted(round_) && "simultaneous events fire in the order of their ids");
    woken_.clear();
    const bool crossing_round = at_crossing && rounds == 0;
    wakes_all_ = false;
    assert((crossing_round || machine.holds(task_.events[round_.front()].guard)) &&
           "a round is collected in the state in which it begins");
    for (const EventId id : round_) {
      // An earlier event of this round may have disabled it.
      const Guard& guard = task_.events[id].guard;
      const bool is_enabled = id == round_.front() ||
                              (crossing_round ? machine.closure_holds(guard.source) : machine.holds(guard));
      if (is_enabled && !fire(id)) return false;
    }
    if (wakes_all_) {
      task_.event_index.find_holding(machine, round_);
    } else {
      sort_unique(woken_);
      collect_enabled(woken_);
    }
  }
  assert((task_.is_discrete || at_crossing ||
          std::ranges::none_of(woken_, [&](EventId id) { return machine.holds(task_.events[id].guard); })) &&
         "a cascade leaves none of the events that it woke enabled");
  if (task_.unsettled) {
    machine.set(*task_.unsettled, std::ranges::any_of(fired_, [&](EventId id) {
      return machine.holds(task_.events[id].guard);
    }));
  }
  // Other events may have come within tolerance of their thresholds on the way to the crossing.
  return !at_crossing || settle(task_.flowing_event_index);
}

}  // namespace skua::dynamics
