#pragma once

#include <list>

#include "planner/refute/times.h"

namespace skua::refute {

/// Ranges and times, each sharpened by the other in rounds, until the goals are out of reach or nothing is
/// gained. All rounds are kept, since the reason why a step is impossible lies in the one that showed it.
class Analysis {
 public:
  struct Round {
    const Ranges& ranges;
    const Times& times;
  };

  explicit Analysis(const Question& asked);

  bool refutes_goals() const;
  const Round& last() const { return rounds_.back(); }
  /// The first in which the step is impossible, or else the last.
  const Round& round_against(StepId id) const;
  /// Whether the goal is out of reach by itself.
  bool is_hopeless(const Goal& goal) const;

  const Question question;

 private:
  std::list<Ranges> ranges_;
  std::list<Times> times_;
  std::list<Round> rounds_;
};

}  // namespace skua::refute
