#include "agent/birds/skua/critic.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/parallel.h"

namespace skua::embedded {
std::string_view birds_critic();
}

namespace skua::birds {
namespace {

/// As benchmarks/train_critic.py writes it: a leaf is a number, and a fork is a clue, a threshold and two
/// trees.
double leaf_of(const Json& tree, const Clues& clues) {
  if (tree.is_number()) return tree.get<double>();
  return leaf_of(tree[clues[tree[0].get<std::size_t>()].value <= tree[1].get<double>() ? 2 : 3], clues);
}

}  // namespace

double chance_of_death(const Clues& clues) {
  static const Json critic = Json::parse(embedded::birds_critic());
  static const auto names = critic.at("clues").get<std::vector<std::string>>();
  if (!std::ranges::equal(clues, names, {}, &Clue::name))
    throw std::logic_error("the critic was trained on other clues");
  double log_odds = 0;
  for (const Json& tree : critic.at("trees")) log_odds += leaf_of(tree, clues);
  return 1 / (1 + std::exp(-log_odds));
}

void criticise(Proposals& proposals, const detailed::Setting& setting, unsigned threads) {
  /// With the last bird, a kill counts for little unless all the pigs die.
  constexpr double kShareOfLastKills = 0.2;
  /// Of the model's own harm, which also counts broken blocks.
  constexpr double kShareOfModel = 0.1;
  if (proposals.ranked.empty() || setting.domain != nullptr || proposals.form != ProblemForm::single_shot)
    return;
  const ClueFinder finder(setting, *proposals.ranked.front().task);
  const bool is_last_bird = bird_queue(setting.scene).size() == 1;
  run_in_parallel(thread_count(threads), proposals.ranked.size(), [&](std::size_t place) {
    Proposal& proposal = proposals.ranked[place];
    const std::vector<Clues> pigs = finder.clues_of(proposal);
    double kills = 0;
    double worth = 0;
    double chance_of_win = 1;
    for (std::size_t i = 0; i < pigs.size(); ++i) {
      const double chance = proposal.chances.emplace_back(chance_of_death(pigs[i]));
      kills += chance * finder.worth_of(i);
      worth += finder.worth_of(i);
      chance_of_win *= chance;
    }
    if (is_last_bird) kills = std::lerp(chance_of_win * worth, kills, kShareOfLastKills);
    proposal.merit = std::lerp(kills, proposal.safe_harm, kShareOfModel);
  });
  std::ranges::stable_sort(proposals.ranked, std::greater<>(), &Proposal::merit);
}

}  // namespace skua::birds
