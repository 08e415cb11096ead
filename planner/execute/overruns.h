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
  /// The ratio that a step of each of those is most likely to have, and at least 1.
  std::map<std::string, double> usual() const;
  /// Whether it provides, only while it runs, what another action needs all the while. The worst that it can
  /// do is then to end soon.
  bool is_envelope(const std::string& action) const { return envelopes_.contains(action); }

 private:
  using Ratios = std::deque<double>;

  DurationRanges given_;
  std::map<std::string, Ratios> seen_;
  Ratios all_;
  std::set<std::string> envelopes_;
};

}  // namespace skua::execution
