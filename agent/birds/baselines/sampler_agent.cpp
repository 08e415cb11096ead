// The control for planning: evenly spread angles, with taps, judged by the same rehearsals and the same
// beliefs as the skua agent's.

#include <algorithm>

#include "agent/birds/agents.h"
#include "agent/birds/beliefs/learner.h"
#include "agent/birds/rehearsal.h"
#include "support/random.h"

namespace skua::birds {
namespace {

constexpr std::size_t kUsualSamples = 24;
constexpr double kHighestAngleDeg = 80;

class SamplerAgent final : public Learner {
 public:
  SamplerAgent(const Rules& rules, const AgentOptions& given) : Learner(rules, given), random_(given.seed) {}

 private:
  Decision choose(Stages& stages, const std::stop_token& stop) override {
    const std::size_t count = options.rehearsals.value_or(kUsualSamples);
    // A fresh offset each time keeps it from repeating a shot that did nothing.
    const double offset = random_.between(0, 1);
    std::vector<Shot> shots;
    std::vector<Rehearsal> rehearsals;
    for (std::size_t i = 0; i < std::max<std::size_t>(1, count); ++i) {
      const double angle_deg =
          kHighestAngleDeg * (static_cast<double>(i) + offset) / std::max(1.0, static_cast<double>(count));
      shots.push_back(with_tap({angle_deg}, stages.view(), stages.view_rules(), random_.between(0.4, 1)));
      rehearsals.push_back(
          {stages.is_uncertain() ? &stages.drawn(0) : &stages.fine(), stages.frame().map(shots.back())});
    }
    if (count == 0) return {shots.front()};

    const std::vector<Trial> trials = rehearse(rehearsals, options.threads, stop);
    std::vector<std::pair<const Trial*, Candidate>> ranked;
    for (std::size_t i = 0; i < count; ++i)
      ranked.emplace_back(&trials[i], Candidate{shots[i], Origin::blind}).second.note(trials[i].after);
    std::ranges::stable_sort(ranked, std::greater<>(), [](const auto& each) { return each.first->value; });
    Decision decision{ranked.front().second.shot};
    for (const auto& each : ranked) decision.candidates.push_back(each.second);
    decision.reason = "It did best in its one rehearsal.";
    decision.expected = ranked.front().first->after.scene();
    return decision;
  }

  Random random_;
};

}  // namespace

std::unique_ptr<Agent> make_sampler_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<SamplerAgent>(rules, options);
}

}  // namespace skua::birds
