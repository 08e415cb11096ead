#pragma once

#include <map>

#include "planner/structure/actions.h"
#include "planner/timeline/line.h"

namespace skua::structure {

/// Gives steps their exact times: each starts as soon as it finds its facts and keeps epsilon away from what
/// interferes with it. It does not look at numbers.
class Spacing {
 public:
  explicit Spacing(const Task& task) : task_(task) {}

  /// False if it never fits.
  bool add(ActionId action, double duration, double earliest);
  const timeline::Steps& steps() const { return steps_; }
  /// In order of time, with the end.
  timeline::Steps finish();

 private:
  timeline::Line& line_of(Variable variable);

  const Task& task_;
  timeline::Steps steps_;
  std::map<Variable, timeline::Line> lines_;
};

}  // namespace skua::structure
