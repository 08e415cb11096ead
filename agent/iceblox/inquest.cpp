#include "agent/iceblox/inquest.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/iceblox/danger.h"
#include "support/strong_id.h"

namespace skua::iceblox {
namespace {

struct Choice {
  Situation before;
  Key key;
};

/// The soonest tick at which the flame could be beside `cell`, if no ice moved.
long soonest_beside(const Situation& now, const Mover& flame, Cell cell) {
  const Grid<int> steps =
      steps_from(flame.cell(), now.board.size(), [&](Cell each) { return is_open(now.board, each); });
  return now.tick + (steps[cell] - 2L) * (kCellPx / now.flame_px_per_tick);
}

Cause cause_of(const Loss& loss, const Choice& last, bool was_safe, const Situation& end) {
  constexpr int kNearCells = 3;
  const Situation& then = last.before;
  const auto killer = std::ranges::find(then.flames, loss.flame, &Mover::id);
  if (killer == then.flames.end()) return Cause::new_flame;
  if (!was_safe && then.walks_with(last.key)) return Cause::walked_in;
  if (soonest_beside(then, *killer, then.board[loss.cell].is_open() ? loss.cell : then.penguin.cell()) >
      loss.tick)
    return Cause::let_in;
  if (!was_safe) return Cause::lingered;
  const auto is_near = [&](const Mover& flame) {
    return soonest_beside(end, flame, loss.cell) <= end.tick + kNearCells * kCellPx / end.flame_px_per_tick;
  };
  return std::ranges::count_if(end.flames, is_near) > 1 ? Cause::surrounded : Cause::dead_end;
}

Loss hold_inquest(const std::vector<Choice>& life, const Situation& end) {
  const Mover killer = std::ranges::min(
      end.flames, {}, [&](const Mover& flame) { return !flame.is_within(kBurnPx, end.penguin); });
  Loss loss{end.tick, end.penguin.cell(), killer.id};
  for (auto choice = life.rbegin(); choice != life.rend(); ++choice) {
    const Danger danger(choice->before);
    const bool was_safe = danger.is_safe(choice->key);
    const Key key = was_safe ? choice->key : danger.escape();
    if (!danger.is_safe(key)) continue;
    loss.way_out = {choice->before.tick, key, choice->key};
    loss.cause = cause_of(loss, *choice, was_safe, end);
    break;
  }
  return loss;
}

std::string_view in_words(Key key) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"up", "down", "left", "right", "a push", "to wait"});
  return kWords[index(key)];
}

}  // namespace

std::vector<Loss> losses_in(const Round& round) {
  std::vector<Loss> losses;
  std::vector<Choice> life;
  Game game = round.start;
  const Situation& now = game.situation();
  for (const Round::Tick& tick : round.ticks) {
    if (now.takes_keys()) life.push_back({now, tick.key});
    const int lives_lost = now.lives_lost;
    game.tick(tick.key);
    if (now.lives_lost == lives_lost) continue;
    losses.push_back(hold_inquest(life, now));
    life.clear();
  }
  return losses;
}

std::string explain(const Loss& loss) {
  constexpr auto kSentences = std::to_array<std::string_view>(
      {"The penguin walked to where a flame could catch it.", "The penguin stayed while a flame closed in.",
       "The penguin moved ice that had kept the flame away.", "A new flame came in and cut off the way out.",
       "A flame followed the penguin into a dead end.", "Flames closed in from more than one side.",
       "No key was safe at any time in this life."});
  std::string text(kSentences[index(loss.cause)]);
  if (!loss.way_out) return text;
  const auto [tick, key, pressed] = *loss.way_out;
  text += fmt::format(" The last safe choice was {}, {:.1f} s earlier", in_words(key),
                      static_cast<double>(loss.tick - tick) / kTicksPerSecond);
  return text + (key == pressed ? "." : fmt::format("; the choice made was {}.", in_words(pressed)));
}

Json to_json(const std::vector<Loss>& losses) {
  Json list = Json::array();
  for (const Loss& loss : losses) {
    list.push_back({{"tick", loss.tick},
                    {"cell", {loss.cell.x, loss.cell.y}},
                    {"cause", kCauseNames[index(loss.cause)]},
                    {"reason", explain(loss)}});
  }
  return list;
}

}  // namespace skua::iceblox
