#pragma once

// The rules that have a say between the steps of a plan, indexed by what they read, so that a change costs as
// much as there are rules that it can affect.

#include <array>
#include <set>
#include <span>
#include <vector>

#include "planner/validate/judge.h"
#include "planner/validate/readers.h"

namespace skua::validation {

/// Watchers are numbered in this order, and within a role as the world lists them or as they start.
enum class Role : std::uint8_t { event, process, constraint, promise, derivation, activity };

using Watchers = std::vector<Watcher>;

class Watchlist {
 public:
  /// Everything is marked at first.
  explicit Watchlist(const World& world);

  Watcher add(const Activity& activity);
  void remove(Watcher activity);

  Role role(Watcher watcher) const { return entries_[watcher].role; }
  /// Of its rule, among those of its role. The parts of all promises count as one list.
  std::size_t place(Watcher watcher) const { return entries_[watcher].place; }
  /// A conjunction that must always hold has a watcher for each conjunct, which is then its one test.
  std::span<const Test> tests(Watcher watcher) const { return entries_[watcher].tests; }
  /// Those of one role, among watchers that are in order.
  std::span<const Watcher> with_role(Role role, std::span<const Watcher> watchers) const;
  /// Of an event, a process or a constraint.
  const Rule& rule(Watcher watcher) const;
  /// Null once it has ended.
  const Activity* activity(Watcher watcher) const { return activities_[place(watcher)]; }
  /// The rates of a process or an activity, and otherwise null.
  const Change* flow(Watcher watcher) const;
  /// With the conditions of its effects.
  template <class Visit>
  void for_each_test(Watcher watcher, const Visit& visit) const {
    const Entry& entry = entries_[watcher];
    for (const Test& test : entry.tests) visit(test);
    if (entry.change != nullptr)
      entry.change->for_each_part([&](const Change& part) { visit(part.condition); });
    if (entry.role != Role::activity) return;
    for (const Test& span : activity(watcher)->spans) visit(span);
  }
  const Readers& readers() const { return readers_; }

  /// Notes that it has to be looked at again.
  void mark(Watcher watcher);
  /// The marked watchers of a role, in order. They are then marked no longer.
  Watchers take_marked(Role role);

  /// Lets an event or a process read only a false conjunct that no flow can change or, if it has none, all
  /// its variables. Returns whether it has none.
  bool is_unblocked(Watcher watcher, const Judge& judge);

  /// The `sources` and all that their rates or derived facts may come to affect, in order.
  Watchers downstream_of(Watchers sources, std::optional<Role> only = std::nullopt);
  /// Splits such a list into parts that cannot affect each other while time passes.
  std::vector<Watchers> independent_parts(const Watchers& watchers);

 private:
  struct Entry {
    std::span<const Test> tests;
    const Change* change = nullptr;
    const Test* blocker = nullptr;
    std::uint32_t place = 0;
    Role role{};
    bool is_marked = false;
    bool reads_all = false;
    bool is_found = false;  ///< False between searches.
  };

  Watcher add(Role role, std::size_t place, std::span<const Test> tests, const Change* change = nullptr);
  void add_conjuncts(Role role, std::size_t place, const Test& test);
  void read_all(Watcher watcher);
  const Test* find_blocker(const Test& test, const Judge& judge) const;
  template <class Visit>
  void for_each_output(Watcher watcher, const Visit& visit) const;

  const World* world_;
  IdVector<Watcher, Entry> entries_;
  std::array<Watchers, index(Role::activity) + 1> marked_;
  std::vector<const Activity*> activities_;
  Readers readers_;
  IdVector<Variable, bool> is_output_;  ///< False between searches.
};

}  // namespace skua::validation
