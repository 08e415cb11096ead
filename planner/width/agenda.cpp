#include "planner/width/agenda.h"

#include <algorithm>

namespace skua::width {
namespace {

std::uint32_t count_open(const FactSet& goals, const Word* state) {
  std::uint32_t open = 0;
  for (std::size_t i = 0; i < goals.size(); ++i) open += count_of(goals[i] & ~state[i]);
  return open;
}

}  // namespace

void Agenda::promote(const Word* state) {
  const auto stuck =
      std::ranges::find_if(tiers_, [&](const FactSet& tier) { return count_open(tier, state) > 0; });
  if (stuck == tiers_.end()) return;
  FactSet hard = *stuck;
  for (std::size_t i = 0; i < hard.size(); ++i) {
    hard[i] &= ~state[i];
    (*stuck)[i] &= state[i];
  }
  tiers_.insert(tiers_.begin(), std::move(hard));
  const FactSet none(tiers_.front().size());
  std::erase(tiers_, none);
  counts_after_.assign(tiers_.size(), 0);
  for (std::size_t i = tiers_.size() - 1; i > 0; --i)
    counts_after_[i - 1] = counts_after_[i] + count_open(tiers_[i], none.data());
}

std::uint32_t Agenda::count_left(const Word* state) const {
  for (std::size_t i = 0; i < tiers_.size(); ++i) {
    if (const std::uint32_t open = count_open(tiers_[i], state); open > 0) return open + counts_after_[i];
  }
  return 0;
}

FactSet Agenda::postponed(const Word* state) const {
  FactSet later(tiers_.front().size());
  bool is_later = false;
  for (const FactSet& tier : tiers_) {
    for (std::size_t i = 0; is_later && i < later.size(); ++i) later[i] |= tier[i];
    is_later |= count_open(tier, state) > 0;
  }
  return later;
}

}  // namespace skua::width
