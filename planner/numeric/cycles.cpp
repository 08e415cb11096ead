#include "planner/numeric/cycles.h"

#include <algorithm>

namespace skua::numeric {

bool take_run(Trail& trail, Run run) {
  std::uint32_t times = 0;
  while (times < run.times && !trail.is_goal() && trail.take(run.action)) ++times;
  return times > 0;
}

double CycleBook::gain_of(ground::FluentId stock, const Trail& trail) const {
  return stocks_.amount_of(stock, trail.state()) - stocks_.amount_of(stock, trail.state_at(before_));
}

bool CycleBook::go_round(std::span<const Run> runs, Trail& trail) {
  work_ += 4 + stocks_.all.size() / 4;
  trail.mark(before_);
  for (const Run run : runs) take_run(trail, run);
  return stocks_.hash_facts(trail.state()) == stocks_.hash_facts(trail.state_at(before_)) &&
         std::ranges::any_of(stocks_.all, [&](ground::FluentId stock) { return gain_of(stock, trail) > 0; });
}

bool CycleBook::learn(std::span<const Run> runs, Trail& trail) {
  constexpr double kPriceOfStep = 0.01;
  bool is_learnt = false;
  if (go_round(runs, trail) &&
      stocks_.hash_place(trail.state()) == stocks_.hash_place(trail.state_at(before_))) {
    work_ += stocks_.all.size();
    double spent = kPriceOfStep * static_cast<double>(trail.actions().size() - before_.length);
    for (const ground::FluentId stock : stocks_.all) spent += std::max(0.0, -gain_of(stock, trail));
    std::vector<Entry>& entries = entries_[trail.actions()[before_.length]];
    for (const ground::FluentId stock : stocks_.all) {
      const double rate = gain_of(stock, trail) / spent;
      if (rate <= 0) continue;
      auto entry = std::ranges::find(entries, stock, &Entry::stock);
      if (entry == entries.end()) entry = entries.insert(entry, {stock});
      if (rate <= entry->rate) continue;
      *entry = {stock, rate, {runs.begin(), runs.end()}};
      is_learnt = true;
    }
  }
  trail.go_back(before_);
  return is_learnt;
}

std::span<const Run> CycleBook::draw(ground::ActionId first, Random& random) const {
  const std::vector<Entry>& entries = entries_[first];
  return entries.empty() ? std::span<const Run>() : entries[random.below(entries.size())].runs;
}

void CycleBook::repeat(std::span<const Run> cycle, Trail& trail, Random& random) {
  constexpr std::size_t kMostDoublings = 9;
  const std::size_t most = std::size_t{1} << std::min(kMostDoublings, random.below(2 * kMostDoublings));
  for (std::size_t rounds = 0; rounds < most; ++rounds) {
    if (go_round(cycle, trail)) {
      std::swap(before_, earlier_);
      continue;
    }
    // The last round may have spent what is needed to go on.
    if (!trail.is_goal()) trail.go_back(rounds > 1 && random.chance(0.5) ? earlier_ : before_);
    return;
  }
}

}  // namespace skua::numeric
