// The default agent: it plans several shots in a detailed model, rehearses them in a world rebuilt from the
// scene, and repairs its rules when the game surprises it.

#include <algorithm>
#include <utility>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/prediction.h"
#include "agent/birds/skua/audition.h"
#include "agent/birds/skua/proposals.h"
#include "agent/birds/skua/repair.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostPlans = 16;
constexpr std::size_t kPlansForNextBird = 6;
/// Planning a second bird only reorders the best few shots, which is wasted if all of them will be rehearsed.
constexpr std::size_t kRehearsalsThatReplaceRanking = 4;

/// The low arc to the nearest pig, or as far as possible if that is out of range.
Shot default_shot(const Scene& scene, const Rules& rules) {
  const auto x_of = [](const SceneObject* pig) { return middle_of(pig->outline).x; };
  const std::vector<Shot> shots =
      Ballistics(scene, rules)
          .shots_through(middle_of(std::ranges::min(scene.all(Category::pig), {}, x_of)->outline));
  return with_tap(shots.empty() ? Shot{kLongestShotDeg} : shots.front(), scene, rules,
                  shots.empty() ? 0 : 0.7);
}

class SkuaAgent final : public Agent {
 public:
  SkuaAgent(const Rules& rules, const AgentOptions& options)
      : options_(options), repair_(rules, options.beliefs) {}

  void begin_level() override { is_first_shot_ = true; }

  Decision decide(const Scene& scene, const std::stop_token& stop) override {
    const Rules& rules = repair_.rules();
    const Rebuilt stage = rebuild(scene, rules);
    const Scene fitted = stage.is_approximate ? stage.world.scene() : scene;
    const std::size_t rehearsals = options_.rehearsals.value_or(SIZE_MAX);
    const Proposals proposals = propose(
        fitted, rules, options_, std::min(kMostPlans, rehearsals),
        rehearsals < kRehearsalsThatReplaceRanking ? Foresight::two_birds : Foresight::one_bird, stop);
    const std::vector<Shot> planned = shots_of(proposals, fitted);

    Decision decision{planned.front(), proposals.stage, "", proposals.attempts};
    if (rehearsals == 0) {
      for (std::size_t i = 0; i < proposals.ranked.size(); ++i)
        decision.candidates.push_back({planned[i], Origin::planned, i});
      decision.reason = proposals.ranked.empty()
                            ? "No stage found a plan."
                            : "The model expects it to do the most harm, even if the aim is a little off.";
    } else {
      const auto plan_next = [&](const Scene& next) {
        return shots_of(propose(next, rules, options_, kPlansForNextBird, Foresight::one_bird, stop), next);
      };
      Verdict verdict = audition(stage, planned, plan_next, options_, stop);
      decision.shot = verdict.candidates.front().shot;
      decision.candidates = std::move(verdict.candidates);
      decision.reason = std::move(verdict.reason);
    }
    attach_plans(decision, proposals.ranked);
    return decision;
  }

  std::string review(const Aftermath& aftermath, const std::stop_token& stop) override {
    std::string mismatch = repair_.check_flight(aftermath.before, aftermath.shot, aftermath.dots);
    if (!std::exchange(is_first_shot_, false) || !mismatch.empty()) return mismatch;
    return repair_.check_outcome(aftermath.before, aftermath.shot, aftermath.after, options_.threads, stop);
  }

  std::optional<Perturbation> beliefs() const override { return repair_.beliefs(); }

 private:
  std::vector<Shot> shots_of(const Proposals& proposals, const Scene& scene) const {
    if (proposals.ranked.empty()) return {default_shot(scene, repair_.rules())};
    std::vector<Shot> shots;
    for (const Proposal& proposal : proposals.ranked) shots.push_back(proposal.shot);
    return shots;
  }

  static void attach_plans(Decision& decision, const std::vector<Proposal>& ranked) {
    for (Candidate& candidate : decision.candidates) {
      if (ranked.empty() && candidate.origin == Origin::planned) candidate.origin = Origin::default_shot;
      if (ranked.empty()) candidate.plan.reset();
      if (candidate.origin == Origin::planned) candidate.harm = ranked[*candidate.plan].harm;
    }
    if (decision.candidates.empty() || !decision.candidates.front().plan) return;
    const Proposal& source = ranked[*decision.candidates.front().plan];
    decision.plan = pddl::write_steps(*source.task, source.plan);
    decision.predict_path = [source] { return predicted_path(*source.task, source.plan, "moving"); };
  }

  AgentOptions options_;
  ModelRepair repair_;
  bool is_first_shot_ = true;
};

}  // namespace

std::unique_ptr<Agent> make_skua_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<SkuaAgent>(rules, options);
}

}  // namespace skua::birds
