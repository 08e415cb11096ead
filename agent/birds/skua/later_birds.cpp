#include "agent/birds/skua/later_birds.h"

#include <algorithm>
#include <numeric>

namespace skua::birds {
namespace {

/// A later shot counts for less, since the scene will not be quite as foreseen.
constexpr double kShareOfLaterBird = 0.7;
/// A second bird that promises less than this may do better to prepare for a third.
constexpr double kMeritOfPreparation = 0.3;

/// The model may not find the way in even where a shot has opened one, so to clear all cover is worth this.
constexpr double kMeritOfClearing = 0.2;

/// The places of the items that a shot takes away, but for blocks that lie about alone.
std::vector<std::size_t> aftermath_of(const Proposal& shot, const Survey& survey) {
  std::vector<std::size_t> gone;
  for (std::size_t i = 0; i < survey.items.size(); ++i) {
    const Survey::Item& item = survey.items[i];
    const bool is_stray = item.is_on_ground && item.neighbours.empty() && !item.is(Category::pig);
    if (shot.course.fates[i].is_gone && !is_stray) gone.push_back(i);
  }
  return gone;
}

/// The share of what hides the pigs that it brings down, if the shots beside it begin alike.
double clearing_by(const Proposal& shot, const Prospector& prospector) {
  double sum = 0;
  for (const Survey::Item* block : prospector.cover())
    sum += shot.course.fates[prospector.survey().place_of(block)].upset;
  return sum / std::max(1.0, static_cast<double>(prospector.cover().size())) * (1 + shot.agreement) / 2;
}

/// The first is the best shot. The others end differently, and are the best by clearing and by merit in turn.
std::vector<std::size_t> openings_among(const std::vector<Proposal>& ranked, const Prospector& prospector,
                                        std::size_t count) {
  std::vector<std::vector<std::size_t>> aftermaths;
  for (const Proposal& each : ranked) aftermaths.push_back(aftermath_of(each, prospector.survey()));
  std::vector<std::size_t> left(ranked.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && !left.empty()) {
    const auto clearing = [&](std::size_t i) { return clearing_by(ranked[i], prospector); };
    const std::size_t next = chosen.size() % 2 == 0 ? left.front() : std::ranges::max(left, {}, clearing);
    chosen.push_back(next);
    std::erase_if(left,
                  [&](std::size_t i) { return aftermaths[i].empty() || aftermaths[i] == aftermaths[next]; });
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
  const std::vector<double> survivals = survivals_after(shot, earlier);
  std::vector<Proposal> next = prospector.shots_after(shot, survivals, true, threads);
  if (next.empty()) return 0;
  if (next.front().merit < kMeritOfPreparation && prospector.birds_after(shot) > 1 &&
      ShotReader::count_releases(shot.plan) + 2 <= detailed::kMostBirdsPlanned) {
    Proposal& second = next[openings_among(next, prospector, 2).back()];
    second.merit += kShareOfLaterBird * follow_up(second, survivals, prospector, threads);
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
  for (Proposal& each : ranked) each.merit += kMeritOfClearing * clearing_by(each, prospector);
  std::ranges::stable_sort(ranked, std::greater<>(), &Proposal::merit);
  double usual_gain = 0;
  for (const std::size_t place : openings_among(ranked, prospector, is_crowded ? 3 : 4)) {
    const double gain = kShareOfLaterBird * follow_up(ranked[place], {}, prospector, threads);
    // The shots that are not followed up are taken to leave as much as the best one does.
    if (place == 0) usual_gain = gain;
    ranked[place].merit += gain - usual_gain;
  }
  std::ranges::stable_sort(ranked, std::greater<>(), &Proposal::merit);
}

}  // namespace skua::birds
