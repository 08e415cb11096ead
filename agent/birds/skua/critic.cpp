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

class Forest {
 public:
  /// As benchmarks/train_critic.py writes it: a leaf is a number, and a fork is a clue, a threshold and two
  /// trees. The example gives the order of the clues, which may be more than it was trained on.
  Forest(const Json& stored, const Clues& example) : clue_count_(example.size()) {
    for (const Json& name : stored.at("clues")) {
      const auto found = std::ranges::find(example, name.get<std::string>(), &Clue::name);
      if (found == example.end()) throw std::logic_error("the critic was trained on other clues");
      places_.push_back(static_cast<std::uint32_t>(found - example.begin()));
    }
    for (const Json& tree : stored.at("trees")) roots_.push_back(add(tree));
  }

  double log_odds(const Clues& clues) const {
    if (clues.size() != clue_count_) throw std::logic_error("the critic was given other clues before");
    double sum = 0;
    for (std::uint32_t at : roots_) {
      while (nodes_[at].above != 0)
        at = clues[nodes_[at].clue].value <= nodes_[at].number ? at + 1 : nodes_[at].above;
      sum += nodes_[at].number;
    }
    return sum;
  }

 private:
  /// A fork's lower tree follows it.
  struct Node {
    double number;  ///< A fork's threshold, or a leaf's value.
    std::uint32_t clue = 0;
    std::uint32_t above = 0;  ///< 0 in a leaf.
  };

  std::uint32_t add(const Json& tree) {
    const auto at = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({(tree.is_number() ? tree : tree[1]).get<double>()});
    if (tree.is_number()) return at;
    nodes_[at].clue = places_.at(tree[0].get<std::size_t>());
    add(tree[2]);
    const std::uint32_t above = add(tree[3]);
    nodes_[at].above = above;
    return at;
  }

  std::size_t clue_count_;
  std::vector<std::uint32_t> places_;  ///< Of its own clues, among all.
  std::vector<std::uint32_t> roots_;
  std::vector<Node> nodes_;
};

}  // namespace

double chance_of_death(const Clues& clues) {
  static const Forest forest(Json::parse(embedded::birds_critic()), clues);
  return 1 / (1 + std::exp(-forest.log_odds(clues)));
}

void criticise(std::vector<Proposal>& shots, const ClueFinder& finder, const Occasion& occasion,
               unsigned threads) {
  /// With the last bird, a kill counts for little unless all the pigs die.
  constexpr double kShareOfLastKills = 0.2;
  /// Of the model's own harm, which also counts broken blocks.
  constexpr double kShareOfModel = 0.1;
  /// Of the life that a hit takes from a pig that it does not kill, while another bird can finish it.
  constexpr double kShareOfWounds = 0.35;
  ParallelLoop(thread_count(threads))
      .run(shots.size(), [&](std::size_t /*thread*/, std::size_t first, std::size_t last) {
        for (Proposal& shot : std::span(shots).subspan(first, last - first)) {
          const std::vector<Clues> pigs = finder.clues_of(shot, occasion.bird);
          double kills = 0;
          double worth = 0;
          double chance_of_win = 1;
          double chance_of_no_need = 1;
          for (std::size_t i = 0; i < pigs.size(); ++i) {
            const double lives = occasion.survivals.empty() ? 1 : occasion.survivals[i];
            const double chance = shot.chances.emplace_back(chance_of_death(pigs[i]));
            kills += lives * chance * finder.worth_of(i);
            const double damage = finder.fate_of(i, shot.course).damage;
            if (!occasion.is_last_bird && damage < 1)
              kills += lives * (1 - chance) * kShareOfWounds * damage * shot.agreement * finder.worth_of(i);
            worth += lives * finder.worth_of(i);
            chance_of_win *= 1 - lives * (1 - chance);
            chance_of_no_need *= 1 - lives;
          }
          if (occasion.is_last_bird)
            kills = std::lerp((chance_of_win - chance_of_no_need) * worth, kills, kShareOfLastKills);
          shot.merit = std::lerp(kills, shot.safe_harm, kShareOfModel);
        }
      });
}

}  // namespace skua::birds
