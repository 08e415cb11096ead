#pragma once

#include <functional>
#include <map>
#include <stdexcept>

#include "planner/pddl/plan.h"
#include "planner/policy/table.h"

namespace skua::policy {

struct Refusal {
  double time = 0;
  std::string reason;
};

struct Options {
  pddl::TimeModel time{};
  /// By the name of a function: its values are rounded to multiples of this after each move.
  std::map<std::string, double> resolutions{};
  unsigned threads = 0;
  /// Called about ten times a second with the states so far.
  std::function<void(std::size_t)> on_progress = nullptr;
  /// The validator: when a plan fails and why, if it does.
  std::function<std::optional<Refusal>(const pddl::Plan&)> judge = nullptr;
  /// The steps so far. The policy begins in the state at their end.
  pddl::Plan past{};
};

/// A limit was reached. It says what to coarsen.
class TooLarge : public std::runtime_error {
 public:
  TooLarge(StopReason why, const std::string& advice) : runtime_error(advice), reason(why) {}
  StopReason reason;
};

struct Synthesis {
  Table table;
  /// It was not shown that the goal cannot be reached from the states that are left out.
  bool is_on_grid = false;
  /// If the table is empty although the grid has ways to the goal: how the best of them truly fails.
  std::string failure{};
};

/// The table is empty, or reaches the goal from its first state with the true dynamics.
/// Throws TooLarge, ForeignPast, and whatever grounding throws.
Synthesis synthesise(const pddl::Task& task, const Options& options, const Budget& budget);

}  // namespace skua::policy
