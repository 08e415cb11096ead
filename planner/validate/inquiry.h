#pragma once

// Watches some tests while a plan is carried out once more, to learn what last gave each of them its truth.
// Asking again for each link of a story spares the checker from keeping a history.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "planner/validate/execution.h"

namespace skua::validation {

/// A point in the course of a plan.
struct Instant {
  double time = 0;
  std::size_t jumps = 0;
  auto operator<=>(const Instant&) const = default;
};

/// Whatever changes the state. With the cause `time` it is a process or a durative action that flows.
struct Actor {
  Trace::Cause cause = Trace::Cause::time;
  std::string name;
  const Change* change = nullptr;  ///< It lasts only as long as the call that it is given to.
  const Rule* rule = nullptr;      ///< Of an event or a process.
  double start = 0;                ///< Of a durative action that flows.
};

/// A change in a test, or in the values that it reads.
struct Turn {
  Instant at;  ///< Just before a jump; for a flow, where the test changed.
  Actor actor;
  // Of a flow.
  double flow_end = 0;
  const Test* comparison = nullptr;
  double level = 0;  ///< The value of the comparison's side that moves.
  std::size_t side = 0;
  double speed = 0;      ///< How fast the two sides close in on each other.
  std::string inputs{};  ///< The values that the actor's rate reads.
};

class Inquiry {
 public:
  struct Finding {
    bool truth = false;
    std::optional<Turn> turn;  ///< When the test last took the wanted truth.
    std::optional<Turn> move;  ///< When a value in it last changed.
  };

  /// The tests must outlive the findings.
  Inquiry(const World& world, std::span<const Test> tests, bool wanted, Instant limit);

  // The execution calls these. Those that come before a change throw Failure once the limit is reached.
  void before_jump(const Execution& execution);
  void after_jump(const Execution& execution, const std::vector<Actor>& actors);
  void before_flow(const Execution& execution, const Moves& moves);
  void after_flow(Execution& execution, bool is_discrete);
  /// For tests that have the wanted truth just after the execution's last instant, if not at it.
  void look_ahead(Execution& execution);

  std::span<const Test> tests() const { return tests_; }
  bool reads(FluentSlot fluent) const { return std::ranges::binary_search(read_, fluent); }
  std::vector<Finding> findings;

 private:
  void remember(const Execution& execution);
  bool has_moved(const Test& test, const Execution& execution) const;

  std::span<const Test> tests_;
  bool wanted_;
  Instant limit_;
  Instant before_;
  std::vector<FluentSlot> read_;  ///< By the tests and what they are derived from, in order.
  /// Only those that are read are kept up to date.
  Values values_before_;
  Values values_after_;
  Moves outset_;  ///< Where the latest flow set out from.
};

}  // namespace skua::validation
