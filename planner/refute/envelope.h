#pragma once

#include "planner/refute/ranges.h"

namespace skua::refute {

class Times;

/// The values that one fluent may have at each time, from the fastest rates and the earliest updates. That of
/// a clock is a line.
class Envelope {
 public:
  Envelope(const Question& question, const Ranges& ranges, const Times& times, FluentId fluent);

  /// Over a stretch of time.
  Interval over(Interval stretch) const;
  /// Where its pieces begin.
  void add_corners(std::vector<double>& corners) const;

 private:
  struct Piece {
    Interval stretch;
    Interval at_first;
    Interval rate;
  };

  Interval range_;
  std::vector<Piece> pieces_;
};

}  // namespace skua::refute
