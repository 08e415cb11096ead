#include "planner/numeric/archive.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "support/ranges.h"

namespace skua::numeric {

VisitId Visits::add(const dynamics::Word* state, VisitId parent, std::span<const ground::ActionId> actions) {
  const VisitId id =
      visits_.add({parent, actions_.size(), visits_.empty() ? 0 : depth_of(parent) + actions.size()});
  append(states_, std::span(state, words_));
  append(actions_, actions);
  return id;
}

Actions Visits::way_to(VisitId id) const {
  Actions way(depth_of(id));
  for (; id != VisitId{0}; id = visits_[id].parent) {
    const std::size_t from = depth_of(visits_[id].parent);
    std::copy_n(actions_.data() + visits_[id].first_action, depth_of(id) - from, way.data() + from);
  }
  return way;
}

std::size_t Visits::bytes() const {
  return visits_.size() * sizeof(Visit) + states_.size() * sizeof(dynamics::Word) +
         actions_.size() * sizeof(ground::ActionId);
}

bool Archive::would_keep(std::uint64_t niche, Merit merit) const {
  const auto known = elites_.find(niche);
  if (known == elites_.end()) return true;
  const Merit& best = known->second.merit;
  // Each change costs an estimate, so a way must be shorter by a fair part.
  return merit.amount > best.amount ||
         (merit.amount == best.amount && merit.depth + merit.depth / 4 < best.depth);
}

std::vector<Archive::Level>::iterator Archive::level_of(double estimate) {
  return std::ranges::lower_bound(levels_, estimate, {}, &Level::estimate);
}

void Archive::keep(std::uint64_t niche, Merit merit, VisitId visit, double estimate) {
  const auto [entry, is_new] = elites_.try_emplace(niche);
  Elite& elite = entry->second;
  if (!is_new) {
    const auto old = level_of(elite.level);
    old->elites[elite.place] = old->elites.back();
    old->elites[elite.place]->place = elite.place;
    old->elites.pop_back();
    if (old->elites.empty()) levels_.erase(old);
  }
  const double rounded = std::round(estimate);
  auto level = level_of(rounded);
  if (level == levels_.end() || level->estimate != rounded) level = levels_.insert(level, {rounded});
  elite = {merit, visit, merit.amount > elite.merit.amount ? 0 : elite.draws, rounded, level->elites.size()};
  level->elites.push_back(&elite);
}

VisitId Archive::draw(Random& random) {
  constexpr int kRivals = 6;
  assert(!levels_.empty() && "there is a state to draw");
  // Half the draws are even over the levels, and half over the orders of magnitude of their ranks.
  const auto ranks = static_cast<double>(levels_.size());
  const double rank =
      random.chance(0.5) ? random.between(0, ranks) : std::pow(ranks + 1, random.between(0, 1)) - 1;
  const std::vector<Elite*>& elites =
      levels_[std::min(static_cast<std::size_t>(rank), levels_.size() - 1)].elites;
  Elite* best = elites[random.below(elites.size())];
  for (int i = 1; i < kRivals; ++i) {
    Elite* rival = elites[random.below(elites.size())];
    if (rival->draws < best->draws) best = rival;
  }
  ++best->draws;
  return best->visit;
}

std::size_t Archive::bytes() const {
  constexpr std::size_t kBytesOfNode = 40;
  return elites_.size() * (sizeof(Elite) + kBytesOfNode);
}

}  // namespace skua::numeric
