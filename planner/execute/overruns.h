#pragma once

// How long actions take, as the user has said and as the run has shown.

#include <deque>
#include <map>
#include <set>
#include <string>

#include <skua/durations.h>

#include "planner/pddl/model.h"

namespace skua::execution {

class Overruns {
 public:
  /// `given` names only actions whose duration the task fixes.
  Overruns(const pddl::Task& task, DurationRanges given);

  /// A step has taken `ratio` times as long as the model says.
  void learn(const std::string& action, double ratio);
  /// For each action whose duration the task fixes.
  DurationRanges ranges() const;
  /// The factors to plan with, where they are not 1: from the usual duration, at a share of 0, to the
  /// longest.
  std::map<std::string, double> stretches(double share) const;

 private:
  using Ratios = std::deque<double>;

  /// The ratio that a step is most likely to have, and at least 1.
  double usual(const std::string& action) const;

  DurationRanges given_;
  std::map<std::string, Ratios> seen_;
  Ratios all_;
  /// These provide, only while they run, what another action needs all the while. The worst that one can do
  /// is to end soon.
  std::set<std::string> envelopes_;
};

}  // namespace skua::execution
