#include "agent/birds/replay.h"

#include <utility>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "physics/birds/view/drawing.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::embedded {
std::string_view replay_page();
}

namespace skua::birds {
namespace {

constexpr int kReplayFormat = 1;
constexpr long kStepsPerFrame = 2;
constexpr double kPerUnit = 100;
constexpr std::size_t kMostCandidates = 12;

Json to_json(const std::vector<Point>& path) {
  Json points = Json::array();
  for (const Point point : path)
    points.push_back({std::lround(point.x * kPerUnit), std::lround(point.y * kPerUnit)});
  return points;
}

Json to_json(const Candidate& candidate) {
  constexpr std::size_t kStepsPerPoint = 4;
  std::vector<Point> path;
  for (std::size_t i = 0; i < candidate.flight.size(); i += kStepsPerPoint)
    path.push_back(candidate.flight[i]);
  if (!path.empty()) path.push_back(candidate.flight.back());
  Json object = birds::to_json(candidate.shot);
  object.update({{"origin", kOriginNames[index(candidate.origin)]},
                 {"trials", candidate.trials},
                 {"wins", candidate.wins},
                 {"pigs_left", candidate.pigs_left},
                 {"path", to_json(path)}});
  if (candidate.harm) object["harm"] = *candidate.harm;
  return object;
}

}  // namespace

void Replay::watch(const Game& game) {
  const World& world = game.world();
  if (rules_ == nullptr) {
    rules_ = &world.rules();
    stage_ = stage_of(world, true);
    birds_at_start_ = world.birds_left();
  }
  append(blasts_, world.blasts());
  if (steps_++ % kStepsPerFrame == 0 || game.is_resting()) add_frame(game);
}

// A frame is [shot, score, new things, moves, ids of things gone, blasts]. One in which nothing shows is left
// out.
void Replay::add_frame(const Game& game) {
  constexpr double kHealthLevels = 4;
  std::vector<std::string> born;
  std::vector<std::string> moves;
  std::map<SceneId, Look> looks;
  for (const Sprite& sprite : game.world().sprites()) {
    const Look look{std::lround(sprite.pose.position.x * kPerUnit),
                    std::lround(sprite.pose.position.y * kPerUnit),
                    std::lround(to_degrees(sprite.pose.angle_rad) * 2),
                    std::lround(kHealthLevels * (sprite.full_life > 0 ? sprite.life / sprite.full_life : 1))};
    looks[sprite.id] = look;
    const auto known = looks_.extract(sprite.id);
    if (known.empty()) {
      const std::size_t shape =
          shapes_.try_emplace(draw_shape(sprite.type, *sprite.outline), shapes_.size()).first->second;
      born.push_back(fmt::format("[{},{},{}]", index(sprite.id), shape,
                                 sprite.type.category >= Category::bird && !frames_.empty()));
    }
    if (known.empty() || known.mapped() != look)
      moves.push_back(fmt::format("[{},{}]", index(sprite.id), fmt::join(look, ",")));
  }
  std::vector<std::size_t> gone;
  for (const auto& entry : looks_) gone.push_back(index(entry.first));
  looks_ = std::move(looks);
  std::vector<std::string> blasts;
  for (const Circle& blast : std::exchange(blasts_, {}))
    blasts.push_back(fmt::format("[{:.2f},{:.2f},{}]", blast.centre.x, blast.centre.y, blast.radius));
  if (moves.empty() && gone.empty() && blasts.empty()) return;
  frames_ += fmt::format("{}[{},{},[{}],[{}],[{}],[{}]]", frames_.empty() ? "" : ",\n",
                         birds_at_start_ - game.world().birds_left(), game.score(), fmt::join(born, ","),
                         fmt::join(moves, ","), fmt::join(gone, ","), fmt::join(blasts, ","));
}

std::string Replay::page(const std::string& title, const std::string& player, const Outcome& outcome) const {
  Json data = to_json(outcome);
  data.erase("memory");
  data["format"] = kReplayFormat;
  data["player"] = player;
  data["rules"] = rules_->name;
  data["frame_seconds"] = kStepsPerFrame * rules_->world.step_s;
  for (std::size_t i = 0; i < outcome.turns.size(); ++i) {
    const Decision& decision = outcome.turns[i].decision;
    if (decision.predict_path) data["shots"][i]["predicted"] = to_json(decision.predict_path());
    for (const SceneObject& object :
         decision.expected ? std::span(decision.expected->objects) : std::span<const SceneObject>()) {
      if (object.type.can_move() && object.type.category < Category::bird)
        data["shots"][i]["expected"].push_back(to_json(convex_hull(object.outline)));
    }
    for (const Candidate& candidate :
         std::span(decision.candidates).first(std::min(kMostCandidates, decision.candidates.size())))
      data["shots"][i]["candidates"].push_back(to_json(candidate));
  }
  std::vector<std::string> shapes(shapes_.size());
  for (const auto& [svg, number] : shapes_) shapes[number] = svg;
  data["shapes"] = shapes;
  return fill_template(embedded::replay_page(), {{"title", escape_xml(title)},
                                                 {"stage", draw_stage(stage_, rules_->world.ground_y, "")},
                                                 {"game", json_for_page(data)},
                                                 {"frames", "[" + frames_ + "]"}});
}

}  // namespace skua::birds
