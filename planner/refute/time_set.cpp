#include "planner/refute/time_set.h"

namespace skua::refute {

void TimeSet::add(Interval stretch) {
  constexpr std::size_t kMostStretches = 64;
  stretch.low = std::max(0.0, stretch.low);
  if (stretch.empty() || stretch.low == kForever) return;
  const auto first = std::ranges::lower_bound(stretches_, stretch.low, {}, &Interval::high);
  const auto last = std::ranges::upper_bound(stretches_, stretch.high, {}, &Interval::low);
  if (first != last) stretch = stretch.hull({first->low, std::prev(last)->high});
  stretches_.insert(stretches_.erase(first, last), stretch);
  if (stretches_.size() <= kMostStretches) return;
  stretches_[kMostStretches - 1].high = stretches_.back().high;
  stretches_.pop_back();
}

void TimeSet::add(const TimeSet& other) {
  for (const Interval stretch : other.stretches_) add(stretch);
}

TimeSet TimeSet::operator&(const TimeSet& other) const {
  TimeSet common;
  auto one = stretches_.begin();
  auto two = other.stretches_.begin();
  while (one != stretches_.end() && two != other.stretches_.end()) {
    common.add(one->intersection(*two));
    ++(one->high < two->high ? one : two);
  }
  return common;
}

double TimeSet::length() const {
  double sum = 0;
  for (const Interval stretch : stretches_) sum += stretch.width();
  return sum;
}

bool TimeSet::meets_inside(Interval stretch) const {
  const auto next = std::ranges::upper_bound(stretches_, stretch.low, {}, &Interval::high);
  return next != stretches_.end() && next->low < stretch.high;
}

}  // namespace skua::refute
