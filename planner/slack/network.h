#pragma once

// A simple temporal network over the happenings of a plan. The plan's own times are one of its solutions.

#include <cmath>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"

namespace skua::slack {

struct Network {
  struct Point {
    /// What it moves with: a step, `finish()` or `clock()`. So durations stay as they are.
    std::size_t mover = 0;
    bool is_end = false;
    double time = 0;
    std::string name{};  ///< Of a timed effect.
  };
  /// Bounds on the time from one point to another.
  struct Arc {
    std::size_t from = 0;
    std::size_t to = 0;
    double least = 0;
    double most = HUGE_VAL;
    bool is_lag = false;  ///< It holds the planned time, since something changes meanwhile.
  };

  /// The end of the plan, when the goal is tested.
  std::size_t finish() const { return steps; }
  /// Time 0, timed effects and deadlines.
  std::size_t clock() const { return steps + 1; }
  double planned_gap(std::size_t from, std::size_t to) const {
    return pddl::round_time(pddl::time_between(points[from].time, points[to].time));
  }

  std::size_t steps = 0;
  std::vector<Point> points{};  ///< In the order in which they happen.
  std::vector<Arc> arcs{};
};

/// Drops the arcs that follow from others whatever the durations are. None is dropped for a path that needs a
/// step to be in time for the clock, as a step that is late must still be waited for.
void reduce(Network& network, double epsilon, const Budget& budget);

/// The solutions of a network, as a shift from the planned time for each mover.
class Shifts {
 public:
  explicit Shifts(const Network& network);

  std::vector<double> earliest() const;
  /// Infinite where nothing sets a limit.
  std::vector<double> latest() const;
  /// The latest solution in which no mover is later than its wish. The clock may lag too; it is then set
  /// right.
  std::vector<double> up_to(std::vector<double> wishes) const;

 private:
  /// The shift of `to` is at most that of the edge's owner, plus `room`.
  struct Edge {
    std::size_t to;
    double room;
  };
  using Graph = std::vector<std::vector<Edge>>;

  static std::vector<double> shortest_paths(const Graph& graph, std::vector<double> lengths);
  std::vector<double> from_clock(const Graph& graph) const;

  std::size_t clock_;
  Graph forwards_;
  Graph backwards_;
};

}  // namespace skua::slack
