// In the style of Hydra (Piotrowski et al., "Playing Angry Birds with a Domain-Independent PDDL+ Planner"):
// before each shot it plans to kill one pig, then does so ignoring the blocks, and failing that takes a
// default shot.

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/hydra/model.h"
#include "agent/birds/prediction.h"
#include "agent/birds/shot_reader.h"
#include "support/random.h"

namespace skua::birds {
namespace {

class HydraAgent final : public Agent {
 public:
  HydraAgent(const Rules& rules, const AgentOptions& options)
      : rules_(rules), options_(options), random_(options.seed) {}

  Decision decide(const Scene& scene, const std::stop_token& stop) override {
    std::vector<loop::Stage> stages;
    for (const ProblemForm form : {ProblemForm::single_shot, ProblemForm::no_blocks}) {
      // A shot that needs a finer angle than the first step gives would not survive the model's errors.
      stages.push_back(
          {std::string(name(form)), [&, form] { return to_task(scene, rules_, form, options_.domain.get()); },
           loop::solving_with({.max_refinements = 0, .threads = options_.threads}), options_.stage_timeout});
    }
    const auto [attempts, found] = loop::plan_in_stages(stages, stop);
    if (found) {
      if (const std::optional<Shot> shot = ShotReader(found->task).first_shot(found->plan)) {
        Decision decision{*shot, found->stage, written_plan(found->task, found->plan), attempts};
        decision.task = std::make_shared<const pddl::Task>(found->task);
        decision.predict_path = [task = decision.task, plan = found->plan] {
          return predicted_path(*task, plan, "flying");
        };
        return decision;
      }
    }
    return {default_shot(scene), std::string(loop::kDefaultStageName), "", attempts};
  }

 private:
  /// The low arc to a random pig, or as far as possible if that is out of range.
  Shot default_shot(const Scene& scene) {
    const std::vector<const SceneObject*> pigs = scene.all(Category::pig);
    const Point offset =
        bounds_of(pigs[random_.below(pigs.size())]->outline).centre() - pivot_in(scene, rules_);
    const std::optional<Arcs> arcs = arcs_through(offset, rules_.launch.speed_u_per_s,
                                                  rules_.bird_gravity_u_per_s2(bird_queue(scene).at(0)));
    return {arcs ? to_degrees(arcs->low_rad) : kLongestShotDeg};
  }

  const Rules& rules_;
  AgentOptions options_;
  Random random_;
};

}  // namespace

std::unique_ptr<Agent> make_hydra_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<HydraAgent>(rules, options);
}

}  // namespace skua::birds
