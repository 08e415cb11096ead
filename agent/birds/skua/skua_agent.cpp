// The default agent: it plans several shots in a detailed model, rehearses them in a world rebuilt from the
// scene, and repairs its rules when the game surprises it.

#include <algorithm>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/learner.h"
#include "agent/birds/prediction.h"
#include "agent/birds/skua/critic.h"
#include "agent/birds/skua/race.h"
#include "agent/birds/skua/shot_selection.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostPlans = 16;
constexpr std::size_t kPlansForNextBird = 6;
/// Shorter than the critic's usual list, since it may be made after every rehearsal.
constexpr Listing kListForNextBird{24, kListForCritic.share_of_alike};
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

class SkuaAgent final : public Learner {
 public:
  using Learner::Learner;

 private:
  Decision choose(Stages& stages, const std::stop_token& stop) override {
    const std::size_t rehearsals = options.rehearsals.value_or(SIZE_MAX);
    const bool has_few = static_cast<double>(rehearsals) <= kFewTrials;
    const detailed::Setting setting = setting_of(stages);
    Proposals proposals =
        has_few ? plans_for(stages, kListForCritic, stop) : propose(setting, options, {kMostPlans}, stop);
    if (rehearsals < kRehearsalsThatReplaceRanking) plan_second_bird(proposals, setting, options, stop);
    const std::vector<Shot> planned = shots_of(proposals, stages);

    Decision decision{planned.front(), proposals.stage, "", proposals.attempts};
    if (rehearsals == 0) {
      for (std::size_t i = 0; i < proposals.ranked.size(); ++i)
        decision.candidates.push_back({planned[i], Origin::planned, i});
      decision.reason = proposals.ranked.empty()
                            ? "No stage found a plan."
                            : "The model expects it to do the most harm, even if the aim is a little off.";
    } else {
      const auto plan_next = [&](const Stages& next) {
        return shots_of(propose(setting_of(next), options, {kPlansForNextBird}, stop), next);
      };
      const auto judge_next = [&](const Stages& next) { return plans_for(next, kListForNextBird, stop); };
      Verdict verdict = has_few && stages.is_uncertain()
                            ? race(stages, proposals, judge_next, rehearsals, options, stop)
                            : select_shot(stages, planned, plan_next, options, stop);
      decision.shot = verdict.candidates.front().shot;
      decision.candidates = std::move(verdict.candidates);
      decision.reason = std::move(verdict.reason);
      decision.expected = std::move(verdict.expected);
    }
    attach_plans(decision, proposals.ranked);
    return decision;
  }

  Proposals plans_for(const Stages& stages, const Listing& listing, const std::stop_token& stop) const {
    Proposals proposals = propose(setting_of(stages), options, listing, stop);
    criticise(proposals, setting_of(stages), options.threads);
    return proposals;
  }

  detailed::Setting setting_of(const Stages& stages) const {
    return {stages.view(), stages.view_rules(), stages.view_influences(), options.domain.get(),
            options.may_pull_partly};
  }

  static std::vector<Shot> shots_of(const Proposals& proposals, const Stages& stages) {
    if (proposals.ranked.empty()) return {default_shot(stages.view(), stages.view_rules())};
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
    decision.task = source.task;
    decision.predict_path = [source] { return predicted_path(*source.task, source.plan, "moving"); };
  }
};

}  // namespace

std::unique_ptr<Agent> make_skua_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<SkuaAgent>(rules, options);
}

}  // namespace skua::birds
