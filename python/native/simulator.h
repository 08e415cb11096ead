#pragma once

#include "python/native/binding.h"

namespace skua::python {

using ApplyCall = std::pair<std::string, std::optional<double>>;
using WaitCall = double;
using FollowCall = std::pair<TimedPlan, double>;
using Call = std::variant<ApplyCall, WaitCall, FollowCall>;

/// A simulator is pickled as its task and the calls that moved it, which are made again.
struct LoggedSimulator : Simulator {
  using State = std::tuple<Task, bool, double, double, std::vector<Call>>;

  /// Works on a copy, so that another Python thread never sees the simulator half changed.
  void advance(const Call& call) {
    Simulator next = static_cast<const Simulator&>(*this);
    without_gil([&] {
      if (const auto* action = std::get_if<ApplyCall>(&call)) next.apply(action->first, action->second);
      if (const auto* duration = std::get_if<WaitCall>(&call)) next.wait(*duration);
      if (const auto* steps = std::get_if<FollowCall>(&call)) next.follow(steps->first, steps->second);
    });
    static_cast<Simulator&>(*this) = next;
    calls.push_back(call);
  }

  std::vector<Call> calls{};
};

/// What a plan starts from.
using TaskOrState = std::variant<const Task*, const LoggedSimulator*>;

inline const Task& task_of(const TaskOrState& start) {
  const Task* const* task = std::get_if<const Task*>(&start);
  return task != nullptr ? **task : std::get<const LoggedSimulator*>(start)->task();
}

/// A copy, which no other Python thread can move on.
inline std::optional<Simulator> simulator_of(const TaskOrState& start) {
  const LoggedSimulator* const* state = std::get_if<const LoggedSimulator*>(&start);
  return state != nullptr ? std::optional<Simulator>(**state) : std::nullopt;
}

}  // namespace skua::python
