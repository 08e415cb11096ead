#include "planner/validate/monitors.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "planner/pddl/rewriting.h"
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

std::vector<Monitors::Debt> Monitors::debts() const {
  std::vector<Debt> debts;
  for (const Memory& memory : memories_) {
    const pddl::Trajectory& source = *memory.part->source;
    const Modality modality = source.modality;
    const bool is_owed = modality == Modality::sometime || modality == Modality::within
                             ? !memory.has_held
                             : modality == Modality::at_end || memory.waits_since.has_value();
    if (memory.promise->preference || !is_owed || modality == Modality::hold_during) continue;
    const double since = modality == Modality::always_within ? memory.waits_since.value_or(0) : 0;
    debts.push_back({&memory.part->tests.back(),
                     source.times.empty() ? HUGE_VAL : since + source.times.front(),
                     pddl::Writer(world_->task(), memory.part->binding).write(source)});
  }
  return debts;
}

std::vector<pddl::Trajectory> Monitors::rest_of(Memory memory, pddl::Trajectory part, double time) {
  const auto from_now = [&](double then) {
    return std::max(0.0, pddl::round_time(pddl::time_between(time, then)));
  };
  pass_time(memory, time);
  if (memory.is_broken) return {{Modality::at_end, {}, {}, {pddl::negation_of({})}}};
  switch (part.modality) {
    case Modality::sometime:
    case Modality::within:
    case Modality::sometime_before:
      if (memory.has_held) return {};
      break;
    case Modality::at_most_once:
      if (memory.has_held && !memory.first)
        return {{Modality::always, {}, {}, {pddl::negation_of(part.conditions.front())}}};
      break;
    case Modality::sometime_after:
      if (memory.waits_since) return {part, {Modality::sometime, {}, {}, {part.conditions.back()}}};
      break;
    case Modality::always_within:
      if (!memory.waits_since) return {part};
      return {part,
              {Modality::within,
               {},
               {from_now(*memory.waits_since + part.times.front())},
               {part.conditions.back()}}};
    case Modality::hold_during:
      if (from_now(part.times.back()) == 0) return {};
      break;
    default:
      break;
  }
  std::ranges::transform(part.times, part.times.begin(), from_now);
  return {part};
}

std::optional<std::vector<pddl::Demand>> Monitors::rest_of(const pddl::Demand& demand, double time) const {
  std::vector<pddl::Demand> instances;
  bool is_as_written = true;
  const Promise* promise = nullptr;
  for (const Memory& memory : memories_) {
    const pddl::Trajectory* const source = memory.part->source;
    if (std::ranges::none_of(demand.parts, [&](const pddl::Trajectory& part) { return &part == source; }))
      continue;
    if (std::exchange(promise, memory.promise) != memory.promise)
      instances.push_back({demand.preference, {}, {}});
    pddl::Trajectory part{source->modality, {}, source->times, {}};
    for (const pddl::Condition& condition : source->conditions)
      part.conditions.push_back(with_objects(condition, memory.part->binding));
    const std::vector<pddl::Trajectory> rest = rest_of(memory, part, time);
    is_as_written &= rest == std::vector{part};
    std::ranges::copy(rest, std::back_inserter(instances.back().parts));
  }
  if (is_as_written) return std::nullopt;
  // A preference that has been met keeps its name, which the metric may read.
  for (pddl::Demand& instance : instances) {
    if (instance.parts.empty() && instance.preference)
      instance.parts.push_back({Modality::at_end, {}, {}, {pddl::Condition{}}});
  }
  std::erase_if(instances, [](const pddl::Demand& instance) { return instance.parts.empty(); });
  return instances;
}

double Monitors::limit_of(const Memory& memory) {
  const pddl::Trajectory& trajectory = *memory.part->source;
  const double since = trajectory.modality == Modality::always_within ? memory.waits_since.value_or(0) : 0;
  return since + (trajectory.times.front() + kTimeTolerance);
}

std::optional<Watcher> Monitors::take_overdue(double time) {
  if (limits_.empty() || time <= limits_.begin()->first) return std::nullopt;
  return limits_.extract(limits_.begin()).value().second;
}

void Monitors::pass_time(Memory& memory, double time) {
  const pddl::Trajectory& trajectory = *memory.part->source;
  if (trajectory.times.empty() || time <= limit_of(memory)) return;
  if (trajectory.modality == Modality::within) {
    memory.is_broken |= !memory.has_held;
  } else if (trajectory.modality == Modality::always_within) {
    memory.is_broken |= memory.waits_since.has_value();
  } else {
    memory.is_broken |= memory.waits_since &&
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

std::optional<std::string> Monitors::observe(const Watchlist& watchlist, Watcher part, const Judge& judge,
                                             double time) {
  Memory& memory = memories_[watchlist.place(part)];
  if (memory.is_broken) return std::nullopt;
  const std::span<const Test> tests = watchlist.tests(part);
  const bool first = judge.holds(tests.front());
  const bool second = tests.size() > 1 && judge.holds(tests.back());
  pass_time(memory, time);
  if (!std::exchange(memory.has_begun, true) || first != memory.first || second != memory.second) {
    take_in(memory, first, second, time);
    if (!memory.part->source->times.empty()) limits_.emplace(limit_of(memory), part);
  }
  if (memory.is_broken && !memory.promise->preference) return failure_of(memory, judge);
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
