// In the style of DataLab (Czech Technical University), Eagle's Wing (Waterloo and Zazzle) and Phy-Q's random
// agent.

#include <utility>

#include "agent/birds/agents.h"
#include "agent/birds/baselines/strategies.h"
#include "support/random.h"

namespace skua::birds {
namespace {

Shot random_shot(Random& random) {
  const Point pull_px{random.between(10, 200), random.between(-200, 200)};
  return {to_degrees(std::atan2(pull_px.y, pull_px.x)), std::nullopt,
          std::min(1.0, pull_px.length() / Strategies::kPxPerU)};
}

class RandomAgent final : public Agent {
 public:
  explicit RandomAgent(const AgentOptions& options) : random_(options.seed) {}

  Decision decide(const Scene& /*scene*/, const std::stop_token& /*stop*/) override {
    Shot shot = random_shot(random_);
    shot.tap_s = random_.between(0.5, 2);
    return {shot};
  }

 private:
  Random random_;
};

/// Each strategy proposes a shot, and the highest utility wins.
class StrategyAgent final : public Agent {
 public:
  enum class Style { datalab, eaglewing };

  StrategyAgent(Style style, const Rules& rules, const AgentOptions& options)
      : style_(style), rules_(rules), random_(options.seed) {}

  Decision decide(const Scene& scene, const std::stop_token& /*stop*/) override {
    const Strategies strategies(scene, rules_);
    // Birds only get fewer within a level.
    const bool is_first_shot =
        strategies.birds.size() >= std::exchange(birds_last_time_, strategies.birds.size());
    std::vector proposals{strategies.destroy_pigs(), strategies.blow_up_tnt(), strategies.roll_round_blocks(),
                          strategies.wreck_building()};
    if (style_ == Style::eaglewing) proposals.push_back(strategies.penetrate(is_first_shot));
    Strategies::Best best;
    for (const Strategies::Best& proposal : proposals) {
      if (proposal && (!best || proposal->utility > best->utility)) best = proposal;
    }
    return {best ? with_tap(*best, strategies) : random_shot(random_)};
  }

 private:
  Shot with_tap(const Strategies::Proposal& proposal, const Strategies& strategies) {
    constexpr double kLateTapS = 6;
    const Ballistics& ballistics = strategies.survey.ballistics;
    const bool is_datalab = style_ == Style::datalab;
    Shot shot = proposal.shot;
    const double target_s = ballistics.time_to(shot, proposal.target.x);
    switch (strategies.birds.front()) {
      case BirdKind::red:
        break;
      case BirdKind::blue:
      case BirdKind::yellow:
        shot.tap_s =
            is_datalab ? std::max(0.0, ballistics.time_to(shot, proposal.first_obstacle.x) - 0.15 * target_s)
                       : 0.7 * target_s;
        break;
      case BirdKind::black:
        shot.tap_s = is_datalab && !proposal.is_at_tnt ? target_s : kLateTapS;
        break;
      case BirdKind::white:
        shot = fly_over(proposal, strategies.survey);
        shot.tap_s = ballistics.time_to(shot, proposal.target.x - 10 / Strategies::kPxPerU) *
                     (is_datalab ? random_.between(0.95, 0.98) : 1);
        break;
    }
    return shot;
  }

  /// The lowest clear arc above the target, from which to drop the egg.
  static Shot fly_over(const Strategies::Proposal& proposal, const Survey& survey) {
    constexpr int kHighestU = 10;
    constexpr double kClearanceU = 13 / Strategies::kPxPerU;
    for (int height_u = 1; height_u <= kHighestU; ++height_u) {
      for (const Shot& shot : survey.ballistics.shots_through(proposal.target + Point{0, 1.0 * height_u})) {
        const std::vector<Survey::Encounter> met = survey.along(shot, kClearanceU);
        if (met.empty() || met.front().place.x > proposal.target.x) return shot;
      }
    }
    return proposal.shot;
  }

  Style style_;
  const Rules& rules_;
  Random random_;
  std::size_t birds_last_time_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_datalab_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<StrategyAgent>(StrategyAgent::Style::datalab, rules, options);
}

std::unique_ptr<Agent> make_eaglewing_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<StrategyAgent>(StrategyAgent::Style::eaglewing, rules, options);
}

std::unique_ptr<Agent> make_random_agent(const Rules& /*rules*/, const AgentOptions& options) {
  return std::make_unique<RandomAgent>(options);
}

}  // namespace skua::birds
