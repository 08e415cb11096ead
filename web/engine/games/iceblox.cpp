// Iceblox: the page gives the frames that have passed and the keys, and gets what to draw.

#include <nlohmann/json.hpp>

#include "agent/iceblox/arcade.h"
#include "planner/pddl/writer.h"
#include "support/strong_id.h"
#include "web/engine/games/games.h"

namespace skua::web {
namespace {

using iceblox::Arcade;
using iceblox::Mover;
using iceblox::Situation;

constexpr int kFramesPerSecond = 60;

/// In cells, between where it was and where it is. What has just appeared or jumped is where it is.
Json mover_json(const Mover& now, std::span<const Mover> earlier, double share) {
  const auto before = std::ranges::find(earlier, now.id, &Mover::id);
  const Cell from =
      before != earlier.end() && distance(before->px, now.px) < iceblox::kCellPx ? before->px : now.px;
  return {{"x", std::lerp(from.x, now.px.x, share) / iceblox::kCellPx},
          {"y", std::lerp(from.y, now.px.y, share) / iceblox::kCellPx},
          {"facing", {now.facing.x, now.facing.y}}};
}

/// The planner's latest plan in this level.
Json plan_of(const Arcade& arcade) {
  Json steps = Json::array();
  const auto& ticks = arcade.recording().back().ticks;
  const auto latest = std::find_if(ticks.rbegin(), ticks.rend(),
                                   [](const auto& tick) { return tick.intent.plan != nullptr; });
  if (latest == ticks.rend()) return steps;
  const iceblox::Intent& intent = latest->intent;
  for (const iceblox::Step& step : intent.plan->steps) {
    const bool is_past = steps.size() + intent.steps_left < intent.plan->steps.size();
    steps.push_back({{"text", step.actions}, {"isDone", is_past && intent.steps_left > 0}});
  }
  return steps;
}

Json picture_of(const Arcade& arcade) {
  const Situation& now = arcade.game().situation();
  const Situation& before = arcade.previous();
  const double share = arcade.share_of_tick();
  Json picture{{"type", "picture"},
               {"size", {now.board.size().x, now.board.size().y}},
               {"penguin", mover_json(now.penguin, {&before.penguin, 1}, share)},
               {"isCaught", now.dead_ticks > 0},
               {"isOver", arcade.game().is_over()},
               {"isPlanner", arcade.controller() == iceblox::Controller::planner},
               {"stage", arcade.stage()},
               {"score", now.score},
               {"coinsLeft", now.coins_left()},
               {"lives", 1 + iceblox::kSpareLives - now.lives_lost},
               {"message", arcade.message()},
               {"plan", plan_of(arcade)}};
  for (const char* list : {"tiles", "flames", "blocks", "path"}) picture[list] = Json::array();
  for (const Cell cell : now.board.cells()) {
    const iceblox::Tile tile = now.board[cell];
    if (tile.ground != iceblox::Ground::floor)
      picture["tiles"].push_back(
          {cell.x, cell.y, index(tile.ground), 1.0 * tile.cracks / now.rules->pushes_to_break});
  }
  for (const Mover& flame : now.flames) picture["flames"].push_back(mover_json(flame, before.flames, share));
  const std::vector<Mover> blocks_before(before.blocks.begin(), before.blocks.end());
  for (const iceblox::SlidingBlock& block : now.blocks) {
    picture["blocks"].push_back(mover_json(block, blocks_before, share));
    picture["blocks"].back()["ground"] = index(block.ground);
  }
  for (const Cell cell : arcade.planned_path()) picture["path"].push_back({cell.x, cell.y});
  return picture;
}

Arcade::Options options_in(const Json& request) {
  Arcade::Options options{
      .rules = request.at("rules") == "applet" ? &iceblox::kAppletRules : &iceblox::kPaperRules,
      .seed = request.at("seed"),
      .frames_per_second = kFramesPerSecond};
  if (const Json& level = request.at("level"); !level.is_null())
    options.level = iceblox::read_level(*make_source("the level", level.get<std::string>()));
  return options;
}

iceblox::Key key_named(const std::string& name) {
  constexpr auto kNames = std::to_array<std::string_view>({"up", "down", "left", "right", "push"});
  return static_cast<iceblox::Key>(std::ranges::find(kNames, name) - kNames.begin());
}

void advance(Arcade& arcade, const Json& request) {
  for (const Json& button : request.at("pressed")) {
    if (button == "planner") {
      arcade.hand_over_to_planner();
    } else if (button == "again") {
      arcade.play_again();
    } else {
      arcade.press(key_named(button));
    }
  }
  for (int frame = 0; frame < request.at("frames").get<int>(); ++frame)
    arcade.advance(key_named(request.at("held")));
  arcade.take_announcements();
}

}  // namespace

void answer_iceblox(const Json& request, const Emit& emit) {
  static std::unique_ptr<Arcade> arcade;
  const std::string type = request.at("type");
  if (type == "open") arcade = std::make_unique<Arcade>(options_in(request));
  if (!arcade) throw std::logic_error("no level is open");
  if (type == "advance") advance(*arcade, request);
  if (type != "task") return emit(picture_of(*arcade));

  const Situation& now = arcade->game().situation();
  if (std::ranges::none_of(now.board.cells(), [&](Cell cell) { return now.board[cell].has_coin(); })) return;
  emit({{"type", "task"},
        {"domain", iceblox::domain_text()},
        {"problem", pddl::write_problem(iceblox::first_task(now))}});
}

}  // namespace skua::web
