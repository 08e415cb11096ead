#pragma once

#include <map>

#include "planner/ground/snap_pair.h"

namespace skua::ground {

/// A fact that only timed effects change, and that actions only test as a plain condition, need not be part
/// of the state. The times at which it holds are known in advance, and the scheduler fits each action into
/// them.
class WindowFinder {
 public:
  /// Takes such facts out of the task's timed effects.
  WindowFinder(Task& task, const SnapPairs& pairs);

  /// Moves the tests of such facts out of the condition and into `needs`.
  void extract(ConditionId& condition, WindowNeed::When when, std::vector<WindowNeed>& needs);

 private:
  void rule_out(ConditionId condition);
  void rule_out_unless_plain(ConditionId condition);
  void rule_out(const Operator& action);
  WindowsId windows_of(FactId fact, bool positive);

  Task& task_;
  /// For each such fact, the times at which it is set, and to what.
  std::map<FactId, std::vector<std::pair<double, bool>>> changes_;
  std::map<std::pair<FactId, bool>, WindowsId> ids_;
};

}  // namespace skua::ground
