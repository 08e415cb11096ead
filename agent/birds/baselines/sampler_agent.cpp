// The control for planning: evenly spread angles, with taps, judged by the same rehearsals as the skua
// agent's.

#include <algorithm>

#include "agent/birds/agents.h"
#include "agent/birds/rebuild.h"
#include "agent/birds/rehearsal.h"
#include "support/random.h"

namespace skua::birds {
namespace {

constexpr std::size_t kUsualSamples = 24;
constexpr double kHighestAngleDeg = 80;

class SamplerAgent final : public Agent {
 public:
  SamplerAgent(const Rules& rules, const AgentOptions& options)
      : rules_(rules), options_(options), random_(options.seed) {}

  Decision decide(const Scene& scene, const std::stop_token& stop) override {
    const std::size_t count = options_.rehearsals.value_or(kUsualSamples);
    // A fresh offset each time keeps it from repeating a shot that did nothing.
    const double offset = random_.between(0, 1);
    std::vector<Shot> shots;
    for (std::size_t i = 0; i < std::max<std::size_t>(1, count); ++i) {
      const double angle_deg =
          kHighestAngleDeg * (static_cast<double>(i) + offset) / std::max(1.0, static_cast<double>(count));
      shots.push_back(with_tap({angle_deg}, scene, rules_, random_.between(0.4, 1)));
    }
    if (count == 0) return {shots.front()};

    const std::vector<Trial> trials = rehearse(rebuild(scene, rules_).world, shots, options_.threads, stop);
    std::vector<std::pair<double, Candidate>> ranked;
    for (std::size_t i = 0; i < count; ++i)
      ranked.emplace_back(trials[i].value, Candidate{shots[i], Origin::blind}).second.note(trials[i].after);
    std::ranges::stable_sort(ranked, std::greater<>(), [](const auto& each) { return each.first; });
    Decision decision{ranked.front().second.shot};
    for (const auto& each : ranked) decision.candidates.push_back(each.second);
    decision.reason = "It did best in its one rehearsal.";
    return decision;
  }

 private:
  const Rules& rules_;
  AgentOptions options_;
  Random random_;
};

}  // namespace

std::unique_ptr<Agent> make_sampler_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<SamplerAgent>(rules, options);
}

}  // namespace skua::birds
