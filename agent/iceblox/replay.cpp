#include "agent/iceblox/replay.h"

#include <cassert>
#include <filesystem>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/iceblox/inquest.h"
#include "support/strong_id.h"
#include "support/text.h"

namespace skua::embedded {
std::string_view iceblox_replay_page();
}

namespace skua::iceblox {
namespace {

constexpr int kReplayFormat = 1;
// In the order of the enumerators.
constexpr std::array kActivityNames = {"by hand", "planning", "following", "evading", "ambushing"};
constexpr std::array kStepNames = {"move", "push", "crush", "kick", "extract"};
constexpr std::array kEndingWords = {"",
                                     "Done",
                                     "Dropped: it had grown old",
                                     "Dropped: the guard was gone",
                                     "Dropped: the way was blocked",
                                     "Dropped: a flame came too close",
                                     "Dropped: a new flame guarded the coin",
                                     "Interrupted"};

Json pair_of(Cell cell) {
  return Json::array({cell.x, cell.y});
}

/// A frame has only what differs from the one before. Places are given as moves, which seldom differ.
class Film {
 public:
  void add(const Round& round) {
    const std::size_t first = frames_.size();
    Game game = round.start;
    const Situation& now = game.situation();
    for (const Round::Tick& tick : round.ticks) {
      add_frame(now, tick.intent);
      game.tick(tick.key);
    }
    Intent last = round.ticks.empty() ? Intent{} : round.ticks.back().intent;
    if (game.is_over()) last.steps_left = 0;
    add_frame(now, last);
    if (game.is_won() && last.plan && last.plan->ending != Ending::done &&
        last.activity == Activity::following)
      plans_.back()["ending"] = kEndingWords[index(Ending::done)];
    rounds_.push_back({{"frame", first},
                       {"stage", round.stage},
                       {"result", game.is_won()    ? "cleared"
                                  : game.is_lost() ? "lost"
                                                   : "not finished"}});
    for (const Loss& loss : losses_in(round)) add_loss(loss, first);
  }

  Json data(const Situation& start) && {
    return {{"format", kReplayFormat},
            {"rules", start.rules->name},
            {"size", pair_of(start.board.size())},
            {"cell_px", kCellPx},
            {"ticks_per_second", kTicksPerSecond},
            {"lives", 1 + kSpareLives},
            {"rounds", std::move(rounds_)},
            {"plans", std::move(plans_)},
            {"losses", std::move(losses_)},
            {"frames", std::move(frames_)}};
  }

 private:
  void add_loss(const Loss& loss, std::size_t first_frame) {
    Json entry = to_json(std::vector{loss}).front();
    entry["frame"] = first_frame + static_cast<std::size_t>(loss.tick);
    entry["flame"] = loss.flame;
    if (loss.way_out)
      entry["way_out"] = {{"frame", first_frame + static_cast<std::size_t>(loss.way_out->tick)},
                          {"key", index(loss.way_out->key)}};
    losses_.push_back(std::move(entry));
  }

  void add_plan(const CoinPlan& plan) {
    Json steps = Json::array();
    for (const Step& step : plan.steps) {
      steps.push_back({{"kind", kStepNames.at(index(step.kind))},
                       {"cell", pair_of(step.kind == Step::Kind::move ? step.stand : step.ice)},
                       {"actions", step.actions}});
    }
    plans_.push_back({{"frame", frames_.size()},
                      {"steps", std::move(steps)},
                      {"ending", kEndingWords[index(plan.ending)]}});
  }

  Json move_of(std::string_view kind, const Mover& mover) {
    Cell& known = places_[{kind, mover.id}];
    const Cell move = mover.px - std::exchange(known, mover.px);
    return Json::array({mover.id, move.x, move.y});
  }

  void add_frame(const Situation& now, const Intent& intent) {
    Json& frame = changes_ = Json::object();
    for (const Cell cell : now.board.cells()) {
      const Tile tile = now.board[cell];
      if (frames_.empty() || tile != board_[cell])
        frame["tiles"].push_back({cell.x, cell.y, index(tile.ground), tile.cracks});
    }
    board_ = now.board;
    Json flames = Json::array();
    for (const Mover& flame : now.flames) flames.push_back(move_of("flame", flame));
    Json blocks = Json::array();
    for (const SlidingBlock& block : now.blocks)
      blocks.emplace_back(move_of("block", block)).push_back(index(block.ground));
    set("flames", std::move(flames));
    set("blocks", std::move(blocks));
    set("penguin", move_of("penguin", now.penguin));
    set("facing", pair_of(now.penguin.facing));
    set("dead", now.dead_ticks > 0);
    set("score", now.score);
    set("lives_lost", now.lives_lost);
    add_intent(now, intent);
    frames_.push_back(std::move(frame));
  }

  void add_intent(const Situation& now, const Intent& intent) {
    if (intent.plan && std::exchange(plan_, intent.plan.get()) != intent.plan.get()) add_plan(*intent.plan);
    set("activity", kActivityNames[index(intent.activity)]);
    set("plan", std::ssize(plans_) - 1);
    set("steps_left", intent.steps_left);
    if (intent.steps_left == 0) return set("path", Json::array());
    if (!now.takes_keys()) return;
    Json path = Json::array();
    for (const Cell cell : path_of(std::span(intent.plan->steps).last(intent.steps_left), now))
      path.push_back(pair_of(cell));
    set("path", std::move(path));
  }

  void set(const char* key, Json value) {
    if (shown_[key] != value) changes_[key] = shown_[key] = std::move(value);
  }

  Json rounds_ = Json::array();
  Json plans_ = Json::array();
  Json losses_ = Json::array();
  Json frames_ = Json::array();
  Json shown_ = Json::object();
  Json changes_;
  Board board_;
  std::map<std::pair<std::string_view, int>, Cell> places_;
  const CoinPlan* plan_ = nullptr;
};

}  // namespace

std::string replay_page(const Recording& recording, const std::string& level, std::uint64_t seed) {
  assert(!recording.empty());
  Film film;
  for (const Round& round : recording) film.add(round);
  const std::string title = fmt::format(
      "{}, seed {}", level.empty() ? "Iceblox" : std::filesystem::path(level).filename().string(), seed);
  return fill_template(embedded::iceblox_replay_page(),
                       {{"title", escape_xml(title)},
                        {"game", json_for_page(std::move(film).data(recording.front().start.situation()))}});
}

}  // namespace skua::iceblox
