#pragma once

// A monitor remembers in flags what a condition on the course of a plan needs to know of earlier states.

#include "planner/lower/formulas.h"

namespace skua::lower {

/// How the monitors of a task get to see each state.
enum class Watching : std::uint8_t {
  /// Whatever may change a watched condition first looks at the state that it leaves. So the flags never
  /// cover the present state. This keeps a task without time, or with nothing continuous, as it is.
  by_actions,
  /// Events look, and so also see the crossings between decisions.
  by_events,
};

/// One for each binding of the variables.
struct Monitor {
  /// The effect must falsify the condition, and the outcome must not depend on the order of the rules.
  struct Rule {
    Condition condition;
    Effect effect;
  };

  pddl::Variables variables;
  std::vector<Condition> watched;
  std::vector<Rule> rules{};

  void raise_when(Condition condition, const pddl::Atom& flag) {
    rules.push_back({all_of({pddl::literal(flag, false), std::move(condition)}), adding(flag)});
  }
};

void install(const std::vector<Monitor>& monitors, Watching watching, pddl::Task& task);

/// Whether the effect may change the truth of the condition, going by names alone.
bool may_change(const Effect& effect, const Condition& condition, const pddl::Task& task);

}  // namespace skua::lower
