#include "agent/birds/skua/later_birds.h"

#include <algorithm>
#include <map>

#include "agent/birds/skua/tune.h"

namespace skua::birds {
namespace {

/// A later shot counts for less, since the scene will not be quite as foreseen.
const double kShareOfLaterBird = tune("LATER", 0.7);
/// A second bird that promises less than this may do better to prepare for a third.
constexpr double kMeritOfPreparation = 0.3;

/// Which items a shot takes out of their places.
std::vector<bool> aftermath_of(const Proposal& shot) {
  std::vector<bool> gone;
  for (const Course::Fate& fate : shot.course.fates) gone.push_back(fate.is_gone);
  return gone;
}

/// The first is the best shot. The others end differently, and come by merit and by harm in turn, since harm
/// also counts the blocks that hide a pig.
std::vector<std::size_t> openings_among(const std::vector<Proposal>& ranked, std::size_t count) {
  const auto claim = [&](std::size_t i) { return ranked[i].merit + ranked[i].safe_harm; };
  std::map<std::vector<bool>, std::size_t> best;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    const auto [entry, is_new] = best.try_emplace(aftermath_of(ranked[i]), i);
    if (!is_new && entry->second != 0 && claim(i) > claim(entry->second)) entry->second = i;
  }
  std::vector<std::size_t> left;
  for (const auto& entry : best) left.push_back(entry.second);
  std::ranges::sort(left);
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && !left.empty()) {
    const auto next =
        chosen.size() % 2 == 0
            ? left.begin()
            : std::ranges::max_element(left, {}, [&](std::size_t i) { return ranked[i].safe_harm; });
    chosen.push_back(*next);
    left.erase(next);
  }
  return chosen;
}

std::vector<double> survivals_after(const Proposal& shot, std::vector<double> survivals) {
  survivals.resize(shot.chances.size(), 1);
  for (std::size_t i = 0; i < survivals.size(); ++i) survivals[i] *= 1 - shot.chances[i];
  return survivals;
}

/// Lengthens the shot's plan by the best that can follow it, and returns the merit of that.
double follow_up(Proposal& shot, const std::vector<double>& earlier, const Prospector& prospector,
                 unsigned threads) {
  constexpr std::size_t kSecondOpenings = 2;
  const std::vector<double> survivals = survivals_after(shot, earlier);
  std::vector<Proposal> next = prospector.shots_after(shot, survivals, true, threads);
  if (next.empty()) return 0;
  if (next.front().merit < kMeritOfPreparation && prospector.birds_after(shot) > 1 &&
      ShotReader::count_releases(shot.plan) + 2 <= detailed::kMostBirdsPlanned) {
    for (const std::size_t place : openings_among(next, kSecondOpenings))
      next[place].merit += kShareOfLaterBird * follow_up(next[place], survivals, prospector, threads);
  }
  const Proposal& best = *std::ranges::max_element(next, {}, &Proposal::merit);
  shot.plan = best.plan;
  shot.kills = best.kills;
  return best.merit;
}

}  // namespace

void plan_later_birds(std::vector<Proposal>& ranked, const Prospector& prospector, unsigned threads) {
  /// A shot that is this sure to win needs no sequel.
  constexpr double kSureOfKill = 0.85;
  const std::vector<double>& chances = ranked.front().chances;
  if (prospector.birds_after(prospector.start()) < 2 ||
      (!chances.empty() && std::ranges::min(chances) > kSureOfKill))
    return;
  const bool is_crowded = prospector.survey().items.size() > detailed::kMostSolidsFollowedClosely;
  double usual_gain = 0;
  for (const std::size_t place : openings_among(ranked, is_crowded ? 3 : 6)) {
    const double gain = kShareOfLaterBird * follow_up(ranked[place], {}, prospector, threads);
    // The shots that are not followed up are taken to leave as much as the best one does.
    if (place == 0) usual_gain = gain;
    ranked[place].merit += gain - usual_gain;
  }
  std::ranges::stable_sort(ranked, std::greater<>(), &Proposal::merit);
}

}  // namespace skua::birds
