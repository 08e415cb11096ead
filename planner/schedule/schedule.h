#pragma once

// Takes happenings in a sequence that is a valid order for them, keeps only the orderings that matter, and
// gives each happening its earliest time. Two happenings are ordered if one writes what the other needs or
// writes.

#include <optional>

#include "planner/pddl/plan.h"
#include "planner/schedule/network.h"

namespace skua::schedule {

struct DurationBounds {
  Ticks shortest = 0;
  Ticks longest = kNever;
};

/// The operators and timings that it is given must outlive it. After a call that returns false, it is
/// inconsistent until it is restored.
class Schedule {
 public:
  struct Step {
    const ground::Operator* op;
    const ground::Timing* timing;
    Point start;
    Point end;
  };
  struct Checkpoint {
    Network::Checkpoint network;
    std::size_t steps, marks, watches, closings;
  };

  /// `variables` is the number of facts and fluents that happenings read or write.
  Schedule(const ground::Task& task, std::size_t variables, double epsilon, std::optional<double> horizon);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;

  /// Announces a timed effect, before anything is added. Until it is added itself, all that it would
  /// interfere with must come before it.
  void expect(const ground::Operator& op, const ground::Timing& timing, double time);
  /// Appends a happening, or both of a whole action. An end belongs to the open start of the same activity.
  [[nodiscard]] bool add(const ground::Operator& op, const ground::Timing& timing, DurationBounds bounds);
  /// Appends the test of the goal.
  [[nodiscard]] bool finish(const ground::Touches& goal);
  /// The plan of a finished schedule. Happenings that interfere as written, though neither can change what
  /// the other does, are first moved apart.
  pddl::Plan plan();

  Checkpoint checkpoint() const;
  void restore(const Checkpoint& checkpoint);

  Ticks makespan() const { return network_.time(finish_); }
  Ticks time(Point point) const { return network_.time(point); }
  /// The point of the latest happening; for a whole action, its start.
  Point last_added() const { return last_added_; }
  Ticks epsilon() const { return epsilon_; }
  const std::vector<Step>& steps() const { return steps_; }
  /// The places among the steps of the actions that have started and not ended.
  const std::vector<std::size_t>& open() const { return open_; }
  /// When an action of this duration would happen if it were added now, and not before `ready`. It does not
  /// look at what an open action allows.
  Span preview(const ground::Timing& timing, Ticks ready, Ticks duration) const;
  /// The sum of the times from which each variable is free. Of two ways to one state, the lower is mostly
  /// better.
  double lateness() const;

 private:
  static constexpr std::uint32_t kNoWatch = UINT32_MAX;

  /// A happening that is yet to be added, and that will follow whatever marks the channel until then.
  struct Watch {
    std::uint32_t channel;
    std::uint32_t step;
    std::uint32_t next;
  };

  Ticks ready_time(const ground::Touches& touches) const;
  bool follow(const ground::Touches& touches, Point point);
  bool mark(const ground::Touches& touches, Point point);
  bool precede_watchers(ground::Touch touch, Point point);
  void watch(const ground::Touches& touches);
  bool bound(Step step, DurationBounds bounds);
  bool open_action(Step step);
  bool close(std::size_t place, DurationBounds bounds);
  bool separate_once();

  Ticks epsilon_;
  Ticks horizon_;
  Calendar calendar_;
  Network network_;
  Point finish_;
  Point last_added_{};
  /// Each variable has four channels: for needing it true, needing it false, adding it and removing it. This
  /// is the point that comes no sooner than any happening so far in that channel.
  std::vector<std::optional<Point>> latest_;
  std::vector<std::pair<std::uint32_t, std::optional<Point>>> marks_;  ///< With the channel's point before.
  std::vector<std::uint32_t> first_watch_;
  std::vector<Watch> watches_;
  std::vector<Step> steps_;
  std::vector<bool> is_pending_;  ///< For each step: its end, or the timed effect itself, is yet to be added.
  std::vector<std::size_t> open_;
  std::vector<std::size_t> closings_;
  std::size_t timed_added_ = 0;
};

}  // namespace skua::schedule
