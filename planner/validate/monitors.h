#pragma once

// Follows the trajectory constraints and the preferences through the states of a plan. A state lasts until
// the next one, and the last for ever.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "planner/validate/watchlist.h"

namespace skua::validation {

class Monitors {
 public:
  explicit Monitors(const World& world);

  /// Takes in the next state for one part of a promise. Call it for the first state, when what the part reads
  /// has changed, and when it is overdue. Returns why a constraint has failed, if one now has for good.
  std::optional<std::string> observe(const Watchlist& watchlist, Watcher part, const Judge& judge,
                                     double time);
  /// A part with a time limit that has passed. Each such limit is given once.
  std::optional<Watcher> take_overdue(double time);
  /// Why a constraint would fail if the plan ended in this state, which has been observed.
  std::optional<std::string> failure_at_end(const Judge& judge, double time) const;
  /// Adds the preferences that would then be violated.
  void count_violations(const Judge& judge, double time, Violations& violations) const;

  /// What a hard constraint still asks to become true.
  struct Debt {
    const Test* test;
    double due;  ///< Infinite without a deadline.
    std::string constraint;
  };
  std::vector<Debt> debts() const;

  /// What the instances of the demand ask of the rest of the plan, with times that count from `time`. Empty
  /// if the demand as written says just that.
  std::optional<std::vector<pddl::Demand>> rest_of(const pddl::Demand& demand, double time) const;

  /// Calls `visit(test, truth)` for each test of a part whose next change must be observed.
  template <class Visit>
  void for_each_watched(const Watchlist& watchlist, Watcher part, const Visit& visit) const {
    const Memory& memory = memories_[watchlist.place(part)];
    if (memory.is_broken) return;
    const std::span<const Test> tests = watchlist.tests(part);
    visit(tests.front(), memory.first);
    if (tests.size() > 1) visit(tests.back(), memory.second);
  }

 private:
  struct Memory {
    const Promise* promise;
    const Promise::Part* part;
    // The truth of its conditions in the latest state.
    bool first = false;
    bool second = false;
    bool has_held = false;  ///< The condition that it looks back to.
    bool is_broken = false;
    bool has_begun = false;
    std::optional<double> waits_since{};
  };

  /// Of a part with times: after this, the mere passing of time may break it.
  static double limit_of(const Memory& memory);
  static void pass_time(Memory& memory, double time);
  static void take_in(Memory& memory, bool first, bool second, double time);
  static bool is_kept(const Memory& memory, const Judge& judge, double time);
  static std::vector<pddl::Trajectory> rest_of(Memory memory, pddl::Trajectory part, double time);
  std::string failure_of(const Memory& memory, const Judge& judge) const;

  const World* world_;
  std::vector<Memory> memories_;  ///< Those of one promise are next to each other.
  std::set<std::pair<double, Watcher>> limits_;
};

}  // namespace skua::validation
