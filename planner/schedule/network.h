#pragma once

// A simple temporal network that keeps the earliest time of each point, and can take constraints back.

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/ground/task.h"

namespace skua::schedule {

/// Times are whole billionths of a unit, so that sums are exact and a cycle of length 0 stays one.
using Ticks = std::int64_t;
inline constexpr double kTicksPerUnit = 1e9;
/// Later than any time in a schedule. The sum of two such does not overflow.
inline constexpr Ticks kNever = INT64_MAX / 4;

inline Ticks ticks_of(double time) {
  constexpr auto kLimit = static_cast<double>(kNever);
  return std::abs(time) * kTicksPerUnit < kLimit ? std::llround(time * kTicksPerUnit)
                                                 : (time < 0 ? -kNever : kNever);
}
inline double time_of(Ticks ticks) {
  return static_cast<double>(ticks) / kTicksPerUnit;
}

struct Span {
  Ticks start;
  Ticks end;
  bool operator==(const Span&) const = default;
};

/// The windows of a task.
class Calendar {
 public:
  Calendar(const ground::Task& task, Ticks epsilon);

  /// Moves each end on to the first time that its own windows allow, or to kNever.
  Span admit(std::span<const ground::WindowNeed> needs, Span span) const;

 private:
  IdVector<ground::WindowsId, std::vector<Span>> windows_;
  Ticks epsilon_;
};

enum class Point : std::uint32_t {};

/// After a call that returns false, the network is inconsistent until it is restored.
class Network {
 public:
  struct Checkpoint {
    std::size_t points, edges, raises, confinements;
  };

  explicit Network(const Calendar& calendar) : calendar_(calendar) {}

  Point add_point(Ticks earliest = 0, Ticks latest = kNever - 1) {
    points_.push_back({earliest, latest});
    return static_cast<Point>(points_.size() - 1);
  }
  /// `to` comes at least `gap` after `from`. The gap may be negative.
  [[nodiscard]] bool require(Point from, Point to, Ticks gap) {
    Node& source = points_[index(from)];
    edges_.push_back({from, to, gap, source.first_edge});
    source.first_edge = static_cast<std::uint32_t>(edges_.size() - 1);
    return source.time + gap <= time(to) || propagate(from, to, source.time + gap);
  }
  /// Keeps the two ends of an action inside their windows from now on. The list must outlive the network.
  [[nodiscard]] bool confine(Point start, Point end, std::span<const ground::WindowNeed> needs);

  Ticks time(Point point) const { return points_[index(point)].time; }

  Checkpoint checkpoint() const {
    return {points_.size(), edges_.size(), raises_.size(), confinements_.size()};
  }
  void restore(const Checkpoint& checkpoint);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Node {
    Ticks time;
    Ticks latest;
    std::uint32_t first_edge = kNone;
    std::uint32_t confinement = kNone;
  };
  struct Edge {
    Point from;
    Point to;
    Ticks gap;
    std::uint32_t next;
  };
  struct Confinement {
    Point start;
    Point end;
    std::span<const ground::WindowNeed> needs;
  };

  bool propagate(Point origin, Point first, Ticks time);
  bool raise(Point point, Ticks time);
  bool spread(Point point, bool& has_jumped);

  const Calendar& calendar_;
  std::vector<Node> points_;
  std::vector<Edge> edges_;
  std::vector<std::pair<Point, Ticks>> raises_;  ///< With the time before.
  std::vector<Confinement> confinements_;
};

}  // namespace skua::schedule
