#pragma once

// What false conditions need, and what that needs in turn, as a graph of lacks and the ways to mend them.
// Each is rated as in a relaxed plan: no effect harms another, and everything starts as soon as it can.

#include <deque>
#include <unordered_map>

#include "planner/validate/hardness.h"
#include "planner/validate/remedies.h"

namespace skua::validation {

struct Effort {
  Hardness hardness = Hardness::easy;
  double steps = 0;
  auto operator<=>(const Effort&) const = default;
};

/// A needed fact that only timed effects make true, or a bound on a clock.
struct Opening {
  Need need;
  std::vector<std::pair<double, double>> windows;  ///< In order of time. There is at least one.
  double closes() const { return windows.back().second; }
};

struct Lack;

struct Way {
  Remedy remedy;  ///< Without an achiever, it is one case of a disjunction.
  std::vector<std::pair<const Need*, Lack*>> lacks{};
  std::vector<Opening> openings{};
  /// It is ruled out by a condition that its operator can meet with other objects.
  bool is_misfit = false;

  std::optional<Effort> effort{};  ///< Empty if it leads in a circle.
  double start = 0;                ///< At the earliest.
  double end = 0;
  const Opening* missed = nullptr;
};

struct Lack {
  Test test;
  std::deque<Way> ways{};
  bool is_dead_end = false;
  std::string why_none{};  ///< Of a dead end that is no plain fact.

  std::optional<Effort> effort{};  ///< Empty if every way leads in a circle.
  double ready = HUGE_VAL;         ///< When it holds at the earliest.
  Hardness hardness() const { return effort ? effort->hardness : Hardness::circular; }
};

class LackGraph {
 public:
  LackGraph(World& world, const Execution& execution) : achievers(world, execution) {}

  /// The test must be false.
  const Lack& add(const Test& test) { return lack_of({test}); }
  /// A lack whose ways are the instances of the operator.
  const Lack& add(const pddl::Schema& schema);
  /// Follows up all that was added, and rates it.
  void complete();

  Achievers achievers;

 private:
  Lack& lack_of(const Need& need);
  void expand(Lack& lack);
  void add_way(Lack& lack, Remedy remedy);
  std::vector<std::pair<double, double>> windows_of(const Test& test);
  bool rate(Lack& lack) const;
  void rate(Way& way) const;

  std::deque<Lack> lacks_;
  std::unordered_map<std::string, Lack*> by_text_;
  std::map<std::pair<FactSlot, bool>, std::vector<std::pair<double, double>>> windows_;
};

}  // namespace skua::validation
