#pragma once

// How long actions take, as the user has said and as the run has shown.

#include <deque>
#include <map>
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
  /// The ratio that a step of each of those is most likely to have, and at least 1.
  std::map<std::string, double> usual() const;

 private:
  using Ratios = std::deque<double>;

  DurationRanges given_;
  std::map<std::string, Ratios> seen_;
  Ratios all_;
};

}  // namespace skua::execution
