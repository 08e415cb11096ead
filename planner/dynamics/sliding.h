#pragma once

#include <optional>
#include <vector>

#include "planner/dynamics/crossings.h"

namespace skua::dynamics {

/// Where processes would switch on and off without end, it finds the boundaries that the state follows, and
/// which processes run on which side of them.
class Sliding {
 public:
  Sliding(const CompiledTask& task, Flow& flow, Crossings& crossings)
      : task_(task), flow_(flow), crossings_(crossings) {}

  bool is_on() const { return !comparisons_.empty(); }
  void end() { comparisons_.clear(); }
  /// Whether two of the processes run on opposite sides of a boundary on which the state lies.
  bool are_opposed(const std::vector<ProcessId>& processes);
  /// Starts the flow anew, along the boundaries of these processes. False if there is no one way to do so.
  bool start(const std::vector<ProcessId>& undecided, double span);
  /// The first time at which a process switches for another reason. It shortens the flow to that.
  std::optional<double> find_switch();

 private:
  /// When a process runs.
  struct Duty {
    enum class Kind : std::uint8_t { never, always, above, below, on_two_boundaries };
    Kind kind = Kind::never;
    std::size_t boundary = 0;
    bool operator==(const Duty&) const = default;
  };

  int alignment(const ground::Condition& one, const ground::Condition& other) const;
  void take_boundary_of(ProcessId process);
  Duty duty_of(ProcessId process, double time);
  IdVector<ProcessId, Duty> present_duties();
  bool start_flow(double span);

  const CompiledTask& task_;
  Flow& flow_;
  Crossings& crossings_;
  std::vector<ConditionId> comparisons_;  ///< One for each boundary.
  std::vector<Flow::Boundary> boundaries_;
  IdVector<ProcessId, Duty> duties_;
};

}  // namespace skua::dynamics
