#include "planner/validate/monitors.h"

#include <limits>

#include <fmt/format.h>

#include "planner/pddl/times.h"
#include "planner/pddl/writer.h"
#include "planner/validate/explain.h"

namespace skua::validation {
namespace {

using pddl::kTimeTolerance;
using pddl::Modality;

/// For the modalities that have one, the end of the time during which the condition must hold.
double end_of_hold(const pddl::Trajectory& trajectory) {
  return trajectory.modality == Modality::hold_during ? trajectory.times[1]
                                                      : std::numeric_limits<double>::infinity();
}

}  // namespace

Monitors::Monitors(const World& world) : world_(&world) {
  for (const Promise& promise : world.promises) {
    for (const Promise::Part& part : promise.parts) memories_.push_back({&promise, &part});
  }
}

std::optional<bool> Monitors::has_held(const pddl::Trajectory& trajectory) const {
  bool all = true;
  bool any = false;
  for (const Memory& memory : memories_) {
    if (memory.part->source != &trajectory) continue;
    all &= memory.has_held && !memory.is_broken;
    any |= memory.has_held || memory.is_broken;
  }
  return all || !any ? std::optional(all) : std::nullopt;
}

void Monitors::pass_time(Memory& memory, double time) {
  const pddl::Trajectory& trajectory = *memory.part->source;
  if (trajectory.times.empty()) return;
  const double limit = trajectory.times.front() + kTimeTolerance;
  if (trajectory.modality == Modality::within) {
    memory.is_broken |= !memory.has_held && time > limit;
  } else if (trajectory.modality == Modality::always_within) {
    memory.is_broken |= memory.waits_since && time > *memory.waits_since + limit;
  } else {
    memory.is_broken |= memory.waits_since && time > limit &&
                        *memory.waits_since < end_of_hold(trajectory) - kTimeTolerance &&
                        trajectory.times.front() < end_of_hold(trajectory);
  }
}

void Monitors::take_in(Memory& memory, bool first, bool second, double time) {
  const pddl::Trajectory& trajectory = *memory.part->source;
  switch (trajectory.modality) {
    case Modality::at_end:
      break;
    case Modality::always:
      memory.is_broken |= !first;
      break;
    case Modality::sometime:
    case Modality::within:
      memory.has_held |= first;
      break;
    case Modality::at_most_once:
      memory.is_broken |= first && !memory.first && memory.has_held;
      memory.has_held |= first;
      break;
    case Modality::sometime_before:
      memory.is_broken |= first && !memory.has_held;
      memory.has_held |= second;
      break;
    case Modality::sometime_after:
    case Modality::always_within:
      if (first && !memory.waits_since) memory.waits_since = time;
      if (second) memory.waits_since.reset();
      break;
    case Modality::hold_during:
    case Modality::hold_after:
      memory.is_broken |= !first && time > trajectory.times.front() - kTimeTolerance &&
                          time < end_of_hold(trajectory) - kTimeTolerance;
      memory.waits_since = first ? std::nullopt : std::optional(time);
  }
  memory.first = first;
  memory.second = second;
}

std::optional<std::string> Monitors::observe(const Judge& judge, double time) {
  const bool is_first_state = !std::exchange(has_begun_, true);
  for (Memory& memory : memories_) {
    if (memory.is_broken || memory.part->source->modality == Modality::at_end) continue;
    const bool first = judge.holds(memory.part->tests.front());
    const bool second = memory.part->tests.size() > 1 && judge.holds(memory.part->tests.back());
    pass_time(memory, time);
    if (is_first_state || first != memory.first || second != memory.second)
      take_in(memory, first, second, time);
    if (memory.is_broken && !memory.promise->preference) return failure_of(memory, judge);
  }
  return std::nullopt;
}

bool Monitors::is_kept(const Memory& memory, const Judge& judge, double time) {
  if (memory.is_broken) return false;
  const pddl::Trajectory& trajectory = *memory.part->source;
  switch (trajectory.modality) {
    case Modality::at_end:
      return judge.holds(memory.part->tests.front());
    case Modality::sometime:
    case Modality::within:
      return memory.has_held;
    case Modality::sometime_after:
    case Modality::always_within:
      return !memory.waits_since;
    case Modality::hold_during:
    case Modality::hold_after:
      return memory.first || time >= end_of_hold(trajectory) - kTimeTolerance;
    default:
      return true;
  }
}

std::string Monitors::failure_of(const Memory& memory, const Judge& judge) const {
  const Promise::Part& part = *memory.part;
  const Modality modality = part.source->modality;
  const bool blames_state = modality == Modality::at_end || modality >= Modality::hold_during;
  return fmt::format("the constraint {} fails{}",
                     pddl::Writer(world_->task(), part.binding).write(*part.source),
                     blames_state && !judge.holds(part.tests.front())
                         ? ": " + explain(*world_, part.tests.front(), judge, judge.values())
                         : "");
}

std::optional<std::string> Monitors::failure_at_end(const Judge& judge, double time) const {
  for (Memory memory : memories_) {
    pass_time(memory, time);
    if (!memory.promise->preference && !is_kept(memory, judge, time)) return failure_of(memory, judge);
  }
  return std::nullopt;
}

void Monitors::count_violations(const Judge& judge, double time, Violations& violations) const {
  const Promise* counted = nullptr;
  for (Memory memory : memories_) {
    pass_time(memory, time);
    const std::optional<pddl::PreferenceId> preference = memory.promise->preference;
    if (!preference || memory.promise == counted || is_kept(memory, judge, time)) continue;
    ++violations[*preference];
    counted = memory.promise;
  }
}

}  // namespace skua::validation
