// Angry Birds: a shot is simulated at once, and the page shows its frames at the game's pace.

#include <set>

#include <nlohmann/json.hpp>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/play.h"
#include "physics/birds/generator/generator.h"
#include "physics/birds/view/drawing.h"
#include "planner/pddl/writer.h"
#include "web/engine/games/games.h"

namespace skua::web {
namespace {

using namespace birds;

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

Json path_json(const std::vector<Point>& path) {
  Json points = Json::array();
  for (const Point point : path) points.push_back({rounded(point.x), rounded(point.y)});
  return points;
}

Shot shot_in(const Json& shot) {
  const Json& tap = shot.at("tap");
  return {shot.at("angle"), tap.is_null() ? std::nullopt : std::optional(tap.get<double>()),
          shot.at("power")};
}

/// Sends what can be seen, and hurries through the long wait for things to rest.
class Projector {
 public:
  explicit Projector(const Emit& emit) : emit_(emit) {}

  void watch(const Game& game) {
    constexpr double kCalmUPerS = 0.5;
    constexpr long kHurry = 6;
    const World& world = game.world();
    if (++steps_ % kHurry == 0 || world.top_speed_u_per_s() >= kCalmUPerS || game.is_resting() ||
        !world.blasts().empty())
      show(game);
  }

  void show(const Game& game) {
    const World& world = game.world();
    Json frame{{"type", "frame"},
               {"sinceRelease", static_cast<double>(steps_) * world.rules().world.step_s},
               {"score", game.score()},
               {"pigs", world.pigs_left()},
               {"birds", world.birds_left()},
               {"isOver", game.is_over() && game.is_resting()},
               {"shapes", Json::object()},
               {"things", Json::array()},
               {"blasts", Json::array()}};
    for (const Sprite& sprite : world.sprites()) {
      if (drawn_.insert(sprite.id).second)
        frame["shapes"][std::to_string(index(sprite.id))] = draw_shape(sprite.type, *sprite.outline);
      frame["things"].push_back({index(sprite.id), rounded(sprite.pose.position.x),
                                 rounded(sprite.pose.position.y), rounded(to_degrees(sprite.pose.angle_rad)),
                                 rounded(sprite.full_life > 0 ? sprite.life / sprite.full_life : 1)});
    }
    for (const Circle& blast : world.blasts())
      frame["blasts"].push_back({blast.centre.x, blast.centre.y, blast.radius});
    const std::vector<Point>& flight = world.flight();
    frame["flier"] =
        steps_ > 0 && world.is_in_free_flight() && !flight.empty() ? path_json({flight.back()})[0] : Json();
    emit_(frame);
  }

 private:
  const Emit& emit_;
  std::set<SceneId> drawn_;
  long steps_ = 0;
};

/// Repeats the shots so far, so that an agent can take over a game that has begun. Every shot is played
/// until things rest, which is where the player can take back.
class Successor final : public Agent {
 public:
  Successor(std::vector<Shot> past, Agent& agent, const Emit& emit)
      : past_(std::move(past)), agent_(agent), emit_(emit) {}

  Decision decide(const Scene& scene, const std::stop_token& stop) override {
    if (turns_++ < past_.size()) return {past_[turns_ - 1]};
    Decision decision = agent_.decide(scene, stop);
    decision.shot.next_after_s.reset();
    constexpr std::size_t kMostCandidates = 12;
    Json others = Json::array();
    for (std::size_t i = 1; i < std::min(kMostCandidates, decision.candidates.size()); ++i)
      others.push_back(path_json(decision.candidates[i].flight));
    emit_({{"type", "decision"},
           {"shot", to_json(decision.shot)},
           {"reason", decision.reason},
           {"plan", decision.plan},
           {"domain", decision.task ? pddl::write_domain(*decision.task) : ""},
           {"problem", decision.task ? pddl::write_problem(*decision.task) : ""},
           {"predicted", path_json(decision.predict_path ? decision.predict_path() : std::vector<Point>())},
           {"others", others}});
    return decision;
  }

  bool is_playing() const { return turns_ > past_.size(); }
  bool learns() const override { return agent_.learns(); }
  void begin_level() override { agent_.begin_level(); }
  std::string review(const Aftermath& aftermath, const std::stop_token& stop) override {
    return is_playing() ? agent_.review(aftermath, stop) : "";
  }

 private:
  std::vector<Shot> past_;
  Agent& agent_;
  const Emit& emit_;
  std::size_t turns_ = 0;
};

class Table {
 public:
  explicit Table(const std::string& text)
      : level_(read_level(*make_source("the level", text))),
        rules_(infer_rules(level_)),
        now_(level_, rules_),
        before_(now_) {}

  void show(const Json& shots, const Emit& emit) {
    const Box view = stage_of(now_.world(), true);
    Json birds = Json::array();
    for (const BirdKind bird : level_.birds) birds.push_back(colour_of(bird));
    emit({{"type", "level"},
          {"stage", draw_stage(view, rules_.world.ground_y, "")},
          {"view", {view.low.x, -view.high.y, view.width(), view.height()}},
          {"rules", rules_.name},
          {"stepSeconds", rules_.world.step_s},
          {"birds", birds}});
    for (const Json& shot : shots) {
      if (!now_.is_over()) shots_.push_back(now_.shoot(shot_in(shot)));
    }
    Projector(emit).show(now_);
  }

  void aim(const Shot& shot, const Emit& emit) const {
    constexpr int kDots = 18;
    constexpr double kGapS = 0.05;
    if (now_.is_over() || now_.world().birds_left() == 0) return;
    const Ballistics ballistics(now_.world().scene(), rules_);
    std::vector<Point> path;
    for (int dot = 0; dot < kDots; ++dot) path.push_back(ballistics.position(shot, dot * kGapS));
    emit({{"type", "aim"}, {"path", path_json(path)}});
  }

  /// A tap comes while the page is showing the flight, so the shot is then played `again`, with the tap.
  void shoot(const Shot& shot, bool again, const Emit& emit) {
    if (again && !shots_.empty()) {
      shots_.pop_back();
    } else {
      before_ = now_;
    }
    if (before_.is_over() || before_.world().birds_left() == 0) return;
    now_ = before_;
    Projector projector(emit);
    shots_.push_back(now_.shoot(shot, [&](const Game& game) { projector.watch(game); }));
    projector.show(now_);
  }

  void hand_over(const std::string& name, const Emit& emit) const {
    const std::unique_ptr<Agent> agent = make_agent(name, rules_, {.threads = 1});
    Successor successor(shots_, *agent, emit);
    std::optional<Projector> projector(emit);
    play(level_, rules_, successor,
         {.on_turn = [&](const Turn& /*turn*/) { projector.emplace(emit); },
          .spectator =
              [&](const Game& game) {
                if (successor.is_playing()) projector->watch(game);
              }});
  }

 private:
  Level level_;
  const Rules& rules_;
  Game now_;
  Game before_;  ///< The latest shot.
  std::vector<Shot> shots_;
};

}  // namespace

void answer_birds(const Json& request, const Emit& emit) {
  static std::unique_ptr<Table> table;
  const std::string type = request.at("type");
  if (type == "generate") {
    const GeneratorOptions options{request.at("size"), request.at("difficulty"), request.at("seed")};
    return emit({{"type", "generated"}, {"text", write_level(generate_level(options, anu_rules(), 1))}});
  }
  if (type == "open") {
    table = std::make_unique<Table>(request.at("level"));
    return table->show(request.at("shots"), emit);
  }
  if (!table) throw std::logic_error("no level is open");
  if (type == "aim") return table->aim(shot_in(request.at("shot")), emit);
  if (type == "shoot") return table->shoot(shot_in(request.at("shot")), request.at("again"), emit);
  table->hand_over(request.at("agent"), emit);
}

}  // namespace skua::web
