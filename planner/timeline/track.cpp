#include "planner/timeline/track.h"

#include <algorithm>
#include <cassert>

namespace skua::timeline {

Track::Track(const Task& task, SubsystemId id, const Steps& steps, Dynamics& dynamics)
    : id_(id),
      subsystem_(&task.subsystems[id]),
      steps_(&steps),
      dynamics_(&dynamics),
      width_(Dynamics::width_of(*subsystem_)),
      states_(width_),
      is_idle_{true} {
  for (const auto& timed : subsystem_->timed) entries_.push_back({{}, nullptr, &timed});
  dynamics.begin(*subsystem_);
  dynamics.store(states_.data());
}

std::size_t Track::first_after(double time) const {
  if (entries_.empty() || time_of(entries_.back()) <= time) return entries_.size();
  return static_cast<std::size_t>(
      std::ranges::upper_bound(entries_, time, {}, [&](const Entry& each) { return time_of(each); }) -
      entries_.begin());
}

void Track::add(const Part& part, StepIndex place, bool has_end) {
  for (std::size_t end = kStart; end <= (has_end ? kEnd : kStart); ++end) {
    const std::size_t at = first_after((*steps_)[place].time_of(end) + kTimeNoise);
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(at), {{place, end}, &part, nullptr});
    simulated_ = std::min(simulated_, at);
    length_ = std::max(length_, at) + 1;
  }
  ++version_;
}

void Track::remove(StepIndex place, bool has_end) {
  std::size_t at = length_;
  for (int left = has_end ? 2 : 1; left > 0; --left) {
    while (entries_[--at].point.step != place) assert(at > 0 && "a step is removed only after it was added");
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(at));
    --length_;
  }
  while (length_ > 0 && entries_[length_ - 1].timed != nullptr) --length_;
  simulated_ = std::min({simulated_, at, length_});
  ++version_;
}

std::size_t Track::resume_before(std::size_t entry) {
  while (!is_idle_[entry]) --entry;
  dynamics_->load(*subsystem_, &states_[entry * width_], entry == 0 ? 0 : time_of(entries_[entry - 1]));
  spans_.clear();
  return entry;
}

void Track::note(std::size_t entry, const std::vector<double>& values, bool is_flow,
                 std::vector<Margin>& margins) const {
  std::size_t i = 0;
  const auto add = [&](ConditionId condition, StepIndex owner) {
    Margin margin{
        id_, condition, owner, values[i], time_of(entries_[entry]), static_cast<std::uint32_t>(entry), true};
    if (is_flow && margin.is_violation()) {
      const double began = entry == 0 ? 0 : time_of(entries_[entry - 1]);
      margin.is_crossing = before_[i] >= -Margin::kNoise;
      const double room = std::max(before_[i], 0.0);
      margin.time = began + (margin.time - began) * room / (room - values[i]);
    }
    if (keeps_all_ || margin.is_violation()) margins.push_back(margin);
    ++i;
  };
  for (const Span& span : spans_) {
    for (const ConditionId invariant : span.part->invariants) add(invariant, span.place);
  }
  for (const ConditionId constraint : subsystem_->constraints) add(constraint, kNoStep);
}

void Track::carry_out(std::size_t entry, std::vector<Margin>& margins) {
  const auto& [point, part, timed] = entries_[entry];
  const double time = time_of(entries_[entry]);
  dynamics_->work += 6;
  if (subsystem_->flowing.size() > 1 || !spans_.empty() || !subsystem_->processes.empty() ||
      !subsystem_->events.empty()) {
    dynamics_->find_margins(spans_, before_);
    lowest_.assign(before_.size(), HUGE_VAL);
    dynamics_->pass(time, spans_, lowest_);
    note(entry, lowest_, true, margins);
  } else {
    dynamics_->skip_to(time);
  }
  if (timed != nullptr) {
    dynamics_->apply(timed->second.changes);
  } else {
    const Step& step = (*steps_)[point.step];
    dynamics_->bind(step);
    for (const ConditionId check : part->at[point.end].checks) {
      const Margin margin{
          id_, check, point.step, dynamics_->margin(check), time, static_cast<std::uint32_t>(entry)};
      if (keeps_all_ || margin.is_violation()) margins.push_back(margin);
    }
    dynamics_->apply(part->at[point.end].changes);
    if (part->is_span() && point.end == kStart) spans_.push_back({part, &step, point.step});
    if (point.end == kEnd)
      std::erase_if(spans_, [place = point.step](const Span& span) { return span.place == place; });
  }
  dynamics_->find_margins(spans_, lowest_);
  note(entry, lowest_, false, margins);
}

const Margin* Track::simulate(const std::vector<Margin>* known) {
  const std::size_t from = resume_before(std::min(simulated_, length_));
  while (!violations_.empty() && violations_.back().entry >= from) violations_.pop_back();
  states_.resize((length_ + 1) * width_);
  is_idle_.resize(length_ + 1);
  const auto is_new = [&](const Margin& each) {
    return std::ranges::none_of(*known, [&](const Margin& old) {
      return is_same_check(old, each) && old.value <= each.value + Margin::kNoise;
    });
  };
  for (simulated_ = from; simulated_ < length_;) {
    const auto noted = static_cast<std::ptrdiff_t>(violations_.size());
    carry_out(simulated_++, violations_);
    dynamics_->store(&states_[simulated_ * width_]);
    is_idle_[simulated_] = spans_.empty();
    is_flowing_ = dynamics_->is_flowing();
    if (known == nullptr) continue;
    if (const auto found = std::find_if(violations_.begin() + noted, violations_.end(), is_new);
        found != violations_.end())
      return &*found;
  }
  return nullptr;
}

void Track::load(std::optional<double> time) {
  const std::size_t until = time ? first_after(*time) : length_;
  std::vector<Margin> ignored;
  for (std::size_t entry = resume_before(std::min(until, length_)); entry < until; ++entry)
    carry_out(entry, ignored);
  lowest_.clear();
  if (time) dynamics_->pass(*time, spans_, lowest_);
}

double Track::time_of_crossing(const Margin& crossing) {
  constexpr int kHalvings = 14;
  double holds_at = crossing.entry == 0 ? 0 : time_of(entries_[crossing.entry - 1]);
  double fails_at = time_of(entries_[crossing.entry]);
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (holds_at + fails_at) / 2;
    load(middle);
    if (crossing.owner != kNoStep) dynamics_->bind((*steps_)[crossing.owner]);
    (dynamics_->margin(crossing.condition) >= 0 ? holds_at : fails_at) = middle;
  }
  return holds_at;
}

double Track::survey(std::size_t from, std::vector<Margin>& margins) {
  margins.clear();
  keeps_all_ = true;
  for (std::size_t entry = resume_before(from); entry < length_; ++entry) carry_out(entry, margins);
  keeps_all_ = false;
  return dynamics_->value(subsystem_->variables.back());
}

}  // namespace skua::timeline
