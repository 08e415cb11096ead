#pragma once

// Proofs that a task has no plan, each with what is short. They hold in continuous time, for any durations
// and control values, and for steps that overlap themselves.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"
#include "support/work.h"

namespace skua::refute {

struct Task;

struct Refutation {
  std::string reason;  ///< A clause with no full stop.
  /// As few parts of the goal and of the constraints as are shown to conflict, as PDDL.
  std::vector<std::string> goals;
};

/// Each includes those before it.
enum class Method : std::uint8_t {
  reach,    ///< Interval invariants, earliest times against deadlines, and the load on resources.
  balance,  ///< The state equation.
};

class Refuter {
 public:
  /// It grounds the task. The budget must outlive it.
  Refuter(const pddl::Task& task, const pddl::TimeModel& time, const Budget& budget);
  Refuter(const Refuter&) = delete;
  Refuter& operator=(const Refuter&) = delete;
  ~Refuter();

  /// Empty if there is no proof, or none within that much work. Once there is one, it takes more work to
  /// narrow down the goals.
  std::optional<Refutation> refute(Method method, Work most);
  /// Whether the last try ended for want of work.
  bool was_cut_short() const { return was_cut_short_; }
  bool covers_task() const { return task_ != nullptr; }
  Work work() const { return work_; }

 private:
  const Budget& budget_;
  std::unique_ptr<Task> task_;
  Work work_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace skua::refute
