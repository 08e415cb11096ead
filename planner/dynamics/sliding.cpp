#include "planner/dynamics/sliding.h"

#include <algorithm>

namespace skua::dynamics {

/// 1 if the comparisons have one boundary, -1 if they have it the other way up, and otherwise 0.
int Sliding::alignment(const ground::Condition& one, const ground::Condition& other) const {
  if (one.term == other.term) return one.bound == other.bound ? 1 : 0;
  const ground::Expression& a = task_.code.formulas()[one.term];
  const ground::Expression& b = task_.code.formulas()[other.term];
  const bool is_mirrored = a.operation == pddl::Operation::subtract && b.operation == a.operation &&
                           a.left == b.right && a.right == b.left && one.bound == -other.bound;
  return is_mirrored ? -1 : 0;
}

/// Takes the first new boundary on which the state lies and which decides whether the process runs.
void Sliding::take_boundary_of(ProcessId process) {
  const ground::Formulas& formulas = task_.code.formulas();
  const std::size_t known = comparisons_.size();
  if (duty_of(process, 0).kind > Duty::Kind::always) return;
  formulas.for_each_leaf(
      task_.processes[process].guard.source, [&](ConditionId id, const ground::Condition& leaf) {
        if (comparisons_.size() > known || leaf.kind != ground::Condition::Kind::comparison ||
            !crossings_.starts_on_boundary(id) || std::ranges::any_of(comparisons_, [&](ConditionId other) {
              return alignment(leaf, formulas[other]) != 0;
            }))
          return;
        comparisons_.push_back(id);
        if (duty_of(process, 0).kind <= Duty::Kind::always) comparisons_.pop_back();
      });
}

Sliding::Duty Sliding::duty_of(ProcessId process, double time) {
  const ground::Formulas& formulas = task_.code.formulas();
  const ConditionId condition = task_.processes[process].guard.source;
  std::vector<std::size_t> met;
  formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const ground::Condition& leaf) {
    for (std::size_t i = 0; leaf.kind == ground::Condition::Kind::comparison && i < comparisons_.size();
         ++i) {
      if (alignment(leaf, formulas[comparisons_[i]]) != 0 && std::ranges::count(met, i) == 0)
        met.push_back(i);
    }
  });
  constexpr std::size_t kMostBoundariesMet = 4;
  if (met.size() > kMostBoundariesMet) return {Duty::Kind::on_two_boundaries};
  // Bit i of a corner says whether it is above the i-th boundary that the condition meets.
  std::vector<bool> runs(std::size_t{1} << met.size());
  for (std::size_t corner = 0; corner < runs.size(); ++corner) {
    runs[corner] = crossings_.holds_after(condition, time, [&](const ground::Condition& leaf) {
      int side = 0;
      for (std::size_t i = 0; i < met.size(); ++i)
        side += alignment(leaf, formulas[comparisons_[met[i]]]) * ((corner >> i & 1) != 0 ? 1 : -1);
      return side;
    });
  }
  Duty duty{runs.front() ? Duty::Kind::always : Duty::Kind::never};
  for (std::size_t i = 0; i < met.size(); ++i) {
    bool matters = false;
    for (std::size_t corner = 0; corner < runs.size(); ++corner)
      matters |= runs[corner] != runs[corner ^ (std::size_t{1} << i)];
    if (matters && duty.kind > Duty::Kind::always) return {Duty::Kind::on_two_boundaries};
    if (matters) duty = {runs.front() ? Duty::Kind::below : Duty::Kind::above, met[i]};
  }
  return duty;
}

IdVector<ProcessId, Sliding::Duty> Sliding::present_duties() {
  IdVector<ProcessId, Duty> duties;
  for (const ProcessId id : task_.processes.ids()) duties.add(duty_of(id, 0));
  return duties;
}

bool Sliding::are_opposed(const std::vector<ProcessId>& processes) {
  std::vector<Duty> duties;
  for (const ProcessId id : processes) {
    take_boundary_of(id);
    duties.push_back(duty_of(id, 0));
  }
  end();
  return std::ranges::any_of(duties, [&](const Duty& duty) {
    return duty.kind == Duty::Kind::above &&
           std::ranges::count(duties, Duty{Duty::Kind::below, duty.boundary}) > 0;
  });
}

bool Sliding::start_flow(double span) {
  boundaries_.clear();
  for (const ConditionId id : comparisons_) boundaries_.push_back({task_.code.range_of(id).term});
  std::vector<ProcessId> active;
  for (const ProcessId id : duties_.ids()) {
    const auto [kind, boundary] = duties_[id];
    if (kind == Duty::Kind::on_two_boundaries) return false;
    if (kind == Duty::Kind::always) active.push_back(id);
    if (kind == Duty::Kind::above) boundaries_[boundary].above.push_back(id);
    if (kind == Duty::Kind::below) boundaries_[boundary].below.push_back(id);
  }
  return flow_.start_sliding(active, boundaries_, span);
}

bool Sliding::start(const std::vector<ProcessId>& undecided, double span) {
  for (const ProcessId id : undecided) take_boundary_of(id);
  duties_ = present_duties();
  // A process that keeps changing its mind lies on one more boundary, as the second of two empty queues does.
  IdVector<ProcessId, int> changes(duties_.size());
  for (std::size_t round = 0; round < 4 * duties_.size() && is_on() && start_flow(span); ++round) {
    const IdVector<ProcessId, Duty> next = present_duties();
    if (next == duties_) {
      const auto left = std::ranges::find_if(boundaries_, [](const Flow::Boundary& boundary) {
        return std::abs(boundary.share_above[0] - 0.5) > 0.5 + pddl::kTolerance;
      });
      if (left == boundaries_.end()) return true;
      comparisons_.erase(comparisons_.begin() + (left - boundaries_.begin()));
    }
    for (const ProcessId id : next.ids()) {
      if (next[id] != duties_[id] && ++changes[id] > 1) take_boundary_of(id);
    }
    duties_ = present_duties();
  }
  end();
  return false;
}

std::optional<double> Sliding::find_switch() {
  std::optional<double> earliest;
  for (const ProcessId id : duties_.ids()) {
    if (!task_.processes[id].guard_flows) continue;
    const std::optional<double> time = crossings_.first(task_.processes[id].guard.source, [&](double at) {
      return at > pddl::kSameInstant && duty_of(id, at) != duties_[id];
    });
    if (!time) continue;
    earliest = std::min(*time, earliest.value_or(*time));
    flow_.shorten(*time);
  }
  return earliest;
}

}  // namespace skua::dynamics
