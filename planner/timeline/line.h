#pragma once

#include <span>

#include "planner/timeline/step.h"

namespace skua::timeline {

/// All that steps and timed effects write to one variable and need of it, in order of time. A new step may go
/// into any gap in which it finds what it needs and spoils nothing for the others.
class Line {
 public:
  struct Writing {
    double time;
    Write write;
    Point point;
  };
  struct Reading {
    double from;
    double to;
    Need need;
    StepIndex step;
    std::size_t end;  ///< Of one at an instant.
    bool is_invariant;
  };
  /// A time before which a step cannot start, because one of its ends must wait for something.
  struct Wait {
    double start = 0;
    Point cause{};
    std::size_t held_end = kStart;
  };

  Line(bool initially, std::span<const std::pair<double, Write>> timed, double epsilon);

  /// Empty if the use fits at this time. The start is infinite if it never will.
  std::optional<Wait> obstacle(const Use& use, double start, double duration) const;
  void add(const Use& use, const Step& step, StepIndex place);
  void remove(const Use& use, StepIndex place);

  /// Whether the fact has this truth after the last step that writes it, or from some timed effect on.
  bool comes_to(bool truth) const;
  bool is_ever(bool truth) const;
  /// When a timed effect next takes this truth away. Infinite if none does.
  double closes_after(double time, bool truth) const;
  /// When a timed effect takes this truth away for good. Infinite if none does.
  double lost_at(bool truth) const;

  const std::vector<Writing>& writings() const { return writings_; }
  const std::vector<Reading>& readings() const { return readings_; }

 private:
  using Place = std::vector<Writing>::const_iterator;

  Place first_after(double time) const;
  bool truth_before(Place place) const;
  Wait wait_for(bool truth, Place from, double gap, std::size_t end, double offset) const;
  std::optional<Wait> obstacle_to_need(const Use& use, std::size_t end, double start, double duration) const;
  std::optional<Wait> obstacle_to_write(const Use& use, std::size_t end, double start, double duration) const;
  std::optional<Wait> obstacle_to_invariant(const Use& use, double start, double duration) const;

  bool initially_;
  double epsilon_;
  double longest_reading_ = 0;
  std::vector<Writing> writings_;
  std::vector<Reading> readings_;  ///< In order of their ends.
};

}  // namespace skua::timeline
