// The default agent: it plans several shots in a detailed model, rehearses them in a world rebuilt from the
// scene, and repairs its rules when the game surprises it.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/learner.h"
#include "agent/birds/beliefs/looking.h"
#include "agent/birds/prediction.h"
#include "agent/birds/skua/known_scenes.h"
#include "agent/birds/skua/timing.h"
#include "agent/birds/skua/wounds.h"
#include "physics/birds/view/observation.h"
#include "planner/validate/validator.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostPlans = 16;
constexpr std::size_t kPlansForNextBird = 6;
/// With more rehearsals, a shot is judged by planning the next bird where it really left things.
constexpr std::size_t kRehearsalsThatReplaceForesight = 4;
/// In a larger level, where things end up is mostly chance.
constexpr std::size_t kMostObjectsForNextBird = 50;
/// Among more blocks a timed shot hardly ever wins, and the search for one uses up the next bird's
/// rehearsals.
constexpr std::size_t kMostBlocksToTime = 16;
constexpr std::size_t kFewestRehearsalsToTime = 8;
constexpr std::size_t kMostRehearsalsToTime = 80;
/// How many games in this very scene the critic's verdict counts as.
constexpr double kTrustInCritic = 0.4;
/// A shot that has won is taken to be this much better than the best that the critic sees.
constexpr double kLeadOfWin = 0.6;

/// The low arc to the nearest pig, or as far as possible if that is out of range.
Shot default_shot(const Scene& scene, const Rules& rules) {
  const auto x_of = [](const SceneObject* pig) { return middle_of(pig->outline).x; };
  const std::vector<Shot> shots =
      Ballistics(scene, rules)
          .shots_through(middle_of(std::ranges::min(scene.all(Category::pig), {}, x_of)->outline));
  return with_tap(shots.empty() ? Shot{kLongestShotDeg} : shots.front(), scene, rules,
                  shots.empty() ? 0 : 0.7);
}

std::vector<Shot> shots_of(const Proposals& proposals, const Stages& stages) {
  if (proposals.ranked.empty()) return {default_shot(stages.view(), stages.view_rules())};
  std::vector<Shot> shots;
  for (const Proposal& proposal : proposals.ranked) shots.push_back(proposal.shot);
  return shots;
}

void keep_shortlist(Proposals& proposals, std::size_t count) {
  std::vector<Proposal> kept;
  for (const std::size_t place : shortlist(proposals.ranked, count)) kept.push_back(proposals.ranked[place]);
  proposals.ranked = std::move(kept);
}

void weigh_precedents(std::vector<Proposal>& ranked, const Recollection& recollection) {
  if (ranked.empty()) return;
  const double merit_of_win = std::max(1.0, ranked.front().merit) + kLeadOfWin;
  for (Proposal& each : ranked)
    each.merit = recollection.revise(each.shot, each.merit, merit_of_win, kTrustInCritic);
  std::ranges::stable_sort(ranked, std::greater<>(), &Proposal::merit);
}

template <class Part>
Part recalled(const AgentOptions& options, const char* key) try {
  const Json kept = parse_json_or_null(options.memory);
  return kept.contains(key) && !options.forgets ? Part(kept[key]) : Part();
} catch (const Json::exception& error) {
  throw std::invalid_argument(fmt::format("this is not the memory that an agent reported: {}", error.what()));
}

class SkuaAgent final : public Learner {
 public:
  SkuaAgent(const Rules& rules, const AgentOptions& given)
      : Learner(rules, given),
        rules_(rules),
        experience_(recalled<Experience>(given, "shots")),
        known_scenes_(recalled<KnownScenes>(given, "scenes")) {}

  void begin_level() override {
    Learner::begin_level();
    experience_.begin_level();
    if (options.forgets) experience_.forget_games();
    last_.reset();
    spent_on_timing_ = 0;
    was_timed_ = false;
    is_first_shot_ = true;
    wounds_ = {};
  }

  Decision decide(const Scene& scene, const std::stop_token& stop) override {
    return Learner::decide(is_first_shot_ ? known_scenes_.sharpened(scene, rules_) : scene, stop);
  }

  std::optional<TimedDecision> glance(std::span<const Scene> frames, const std::stop_token& stop) override {
    const std::size_t rehearsals = std::min(kMostRehearsalsToTime, options.rehearsals.value_or(SIZE_MAX));
    // It may run its world ahead twice, since what starts slowly can look like nothing at first.
    if (!last_ || spent_on_timing_ > 1 || rehearsals < kFewestRehearsalsToTime || frames.empty() ||
        frames.back().objects.size() > kMostObjectsForNextBird ||
        last_->view.all(Category::block).size() > kMostBlocksToTime)
      return std::nullopt;
    const std::vector<Mover> movers = movers_in(frames, kStepsBetweenDots * last_->rules.world.step_s);
    if (movers.empty()) return std::nullopt;
    const Scene scene = scene_in_motion(frames, movers);
    if (scene.all(Category::pig).empty() || bird_queue(scene).empty()) return std::nullopt;
    const std::unique_ptr<Stages> stages = stages_of(scene);
    Timing timing =
        time_shot(*stages, movers, rough_planner(stop), rehearsals - spent_on_timing_, options, stop);
    spent_on_timing_ += timing.rehearsals;
    if (!timing.shot) return std::nullopt;
    auto& [verdict, proposals, planned_in, wait_s] = *timing.shot;
    verdict.reason = "It is timed against what still moves. " + verdict.reason;
    is_next_timed_ = true;
    spent_on_timing_ = 0;
    return TimedDecision{in_game(decision_of(std::move(verdict), proposals, *planned_in), stages->frame()),
                         wait_s};
  }

  std::string review(const Aftermath& aftermath, const std::stop_token& stop) override {
    const bool knew_of_change = chance_of_change() > 0.5;
    if (std::exchange(is_first_shot_, false) && !options.forgets) {
      std::vector<const Scene*> looks;
      for (const Scene& frame : aftermath.frames) looks.push_back(&frame);
      known_scenes_.note(steadied(aftermath.before, looks), rules_);
    }
    wounds_.note(aftermath, std::exchange(rehearsed_health_, {}));
    // The frames of two shots that overlap say nothing of what either did.
    const bool has_waited = !is_next_timed_;
    const bool was_timed = std::exchange(was_timed_, std::exchange(is_next_timed_, false));
    Aftermath seen = aftermath;
    if (!has_waited || was_timed) seen.frames = {};
    std::string news = Learner::review(seen, stop);
    // What won in the game as it was says little of the game as it is.
    if (!knew_of_change && chance_of_change() > 0.5) experience_.forget_games();
    if (last_)
      experience_.note_shot(last_->view, last_->rules, last_->frame.map(aftermath.shot),
                            has_waited ? &aftermath : nullptr);
    experience_.note_outcome(aftermath.after);
    last_.reset();
    return news;
  }

  std::string memory() const override {
    Json kept = Json::parse(Learner::memory());
    if (Json shots = experience_.to_json(); !options.forgets && !shots.empty())
      kept["shots"] = std::move(shots);
    if (Json scenes = known_scenes_.to_json(); !scenes.empty()) kept["scenes"] = std::move(scenes);
    return json_text(kept);
  }

 private:
  /// What the last shot was chosen in.
  struct Backdrop {
    Scene view;
    Rules rules;
    Frame frame;
  };

  std::vector<double> health_in(const Scene& scene) const override { return wounds_.health_in(scene); }

  Decision choose(Stages& stages, const std::stop_token& stop) override {
    const std::size_t rehearsals = options.rehearsals.value_or(SIZE_MAX) - std::exchange(spent_on_timing_, 0);
    const bool is_small = stages.view().objects.size() <= kMostObjectsForNextBird;
    Foresight foresight = is_small ? Foresight::when_stuck : Foresight::next_bird;
    if (rehearsals < kRehearsalsThatReplaceForesight) foresight = Foresight::all_birds;
    Proposals proposals = propose(setting_of(stages), options, foresight, stop);
    const Recollection recollection = experience_.recall(stages.view(), stages.view_rules());
    last_ = {stages.view(), stages.view_rules(), stages.frame()};
    const auto decide_on = [&](Verdict verdict) {
      rehearsed_health_ = verdict.health;
      return decision_of(std::move(verdict), proposals, stages);
    };

    if (rehearsals > 0 && static_cast<double>(rehearsals) <= kFewTrials && stages.is_uncertain()) {
      const bool is_last_bird = stages.drawn(0).birds_left() == 1;
      const Racecourse course{
          {{&stages, &proposals}},
          [&](std::size_t number) -> const World& { return stages.drawn(number); },
          &recollection,
          !is_last_bird && is_small && options.domain == nullptr ? rough_planner(stop) : nullptr,
          is_last_bird};
      return decide_on(race(course, rehearsals, options, stop));
    }
    weigh_precedents(proposals.ranked, recollection);
    keep_shortlist(proposals, kMostPlans);
    const std::vector<Shot> planned = shots_of(proposals, stages);
    if (rehearsals == 0) return decision_of(unrehearsed(planned, proposals), proposals, stages);
    const auto plan_next = [&](const Stages& next) {
      Proposals later = rough_planner(stop)(next);
      keep_shortlist(later, kPlansForNextBird);
      return shots_of(later, next);
    };
    AgentOptions left = options;
    if (left.rehearsals) left.rehearsals = rehearsals;
    return decide_on(select_shot(stages, planned, plan_next, recollection, left, stop));
  }

  static Verdict unrehearsed(const std::vector<Shot>& planned, const Proposals& proposals) {
    Verdict verdict{{}, "No stage found a plan."};
    if (proposals.ranked.empty()) {
      verdict.candidates.push_back({planned.front()});
      return verdict;
    }
    for (std::size_t i = 0; i < planned.size(); ++i)
      verdict.candidates.push_back({planned[i], Origin::planned, i});
    const std::size_t birds = ShotReader::count_releases(proposals.ranked.front().plan);
    verdict.reason = birds > 1 ? fmt::format("It begins the plan for {} birds that promises most.", birds)
                               : "It promises most, even if the aim is a little off.";
    return verdict;
  }

  /// What stands still is averaged over the frames. A bird that has been shot may lie anywhere, even in the
  /// queue.
  static Scene scene_in_motion(std::span<const Scene> frames, const std::vector<Mover>& movers) {
    std::vector<const Scene*> looks;
    for (auto frame = frames.rbegin() + 1; frame != frames.rend(); ++frame) looks.push_back(&*frame);
    Scene scene = steadied(frames.back(), looks);
    for (const Mover& mover : movers)
      *std::ranges::find(scene.objects, mover.object.id, &SceneObject::id) = mover.object;
    std::erase_if(scene.objects, [&](const SceneObject& object) {
      // Those that wait stood still in the first two frames.
      return object.type.category == Category::bird &&
             std::ranges::none_of(frames[0].objects, [&](const SceneObject& first) {
               return first.id == object.id && std::ranges::count(frames[1].objects, first) > 0;
             });
    });
    return scene;
  }

  Planner rough_planner(const std::stop_token& stop) const {
    return [this, stop](const Stages& next) {
      return propose(setting_of(next), options, Foresight::rough, stop);
    };
  }

  detailed::Setting setting_of(const Stages& stages) const {
    return {stages.view(),           stages.view_rules(), stages.view_influences(), options.domain.get(),
            options.may_pull_partly, stages.roughness(),  stages.health()};
  }

  Decision decision_of(Verdict verdict, const Proposals& proposals, const Stages& stages) const {
    const std::vector<Proposal>& ranked = proposals.ranked;
    Decision decision{.shot = verdict.candidates.at(0).shot,
                      .stage = std::string(loop::kDefaultStageName),
                      .attempts = proposals.attempts,
                      .candidates = std::move(verdict.candidates),
                      .reason = std::move(verdict.reason),
                      .expected = std::move(verdict.expected)};
    for (Candidate& candidate : decision.candidates) {
      if (ranked.empty() && candidate.origin == Origin::planned) candidate.origin = Origin::default_shot;
      if (ranked.empty()) candidate.plan.reset();
      if (candidate.origin == Origin::planned) candidate.harm = ranked[candidate.plan.value_or(0)].harm;
    }
    if (ranked.empty()) return decision;
    const std::optional<std::size_t> rank = decision.candidates.front().plan;
    decision.stage = proposals.attempts.back().stage;
    if (!rank) return decision;
    const Proposal& source = ranked[*rank];
    decision.stage = name(proposals.form_of(source));
    const auto task =
        std::make_shared<const pddl::Task>(detailed::to_task(setting_of(stages), proposals.form_of(source)));
    // A grazing contact can fall one way in the search and the other in the validator. Such a plan is not
    // shown.
    if (!validation::validate(*task, source.plan).valid) return decision;
    decision.plan = written_plan(*task, source.plan);
    decision.task = task;
    decision.predict_path = [task, plan = source.plan] { return predicted_path(*task, plan, "moving"); };
    return decision;
  }

  const Rules& rules_;
  Experience experience_;
  KnownScenes known_scenes_;
  Wounds wounds_;
  std::vector<double> rehearsed_health_;  ///< After the shot that is under way.
  std::optional<Backdrop> last_;
  /// Of the next shot's rehearsals.
  std::size_t spent_on_timing_ = 0;
  bool is_next_timed_ = false;
  bool was_timed_ = false;
  bool is_first_shot_ = true;
};

}  // namespace

std::unique_ptr<Agent> make_skua_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<SkuaAgent>(rules, options);
}

}  // namespace skua::birds
