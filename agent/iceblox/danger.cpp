#include "agent/iceblox/danger.h"

#include <algorithm>

#include "support/strong_id.h"

namespace skua::iceblox {
namespace {

/// In cells of a flame's travel: how far it looks ahead, and how much of that has to be safe.
constexpr int kHorizonCells = 9;
constexpr int kEnoughCells = 6;

}  // namespace

Danger::Danger(const Situation& now)
    : now_(now),
      penguin_cell_ticks_(kCellPx / now.rules->penguin_px_per_tick),
      flame_cell_ticks_(kCellPx / now.flame_px_per_tick),
      flame_ticks_(now.board.size(), kUnreachable) {
  const std::vector<Cell> cells = now.board.cells();
  for (const Mover& flame : now.flames) {
    const Grid<int> steps =
        steps_from(flame.cell(), now.board.size(), [&](Cell cell) { return now.board[cell].is_open(); });
    const int arrival = flame.px_to_go() / now.flame_px_per_tick;
    for (const Cell cell : cells) {
      if (steps[cell] != kUnreachable)
        flame_ticks_[cell] = std::min(flame_ticks_[cell], arrival + steps[cell] * flame_cell_ticks_);
    }
    const Cell behind = flame.cell() - flame.facing;
    if (flame.px_to_go() > kBurnPx && now.board.contains(behind)) flame_ticks_[behind] = 0;
  }
}

std::optional<Danger::Visit> Danger::go(const Visit& from, Cell direction, int margin_ticks) const {
  const Rules& rules = *now_.rules;
  const Cell next = from.cell + direction;
  if (!now_.board.contains(next) || now_.board[next].ground == Ground::rock) return std::nullopt;
  Visit visit{next, from.tick, std::min(flame_ticks_[next], from.flame_tick + flame_cell_ticks_)};
  if (now_.board[next].is_ice()) {
    const bool slides = slide_end(now_.board, next, direction) != next;
    const bool has_turned = from.tick == 0 && now_.penguin.facing == direction;
    visit.tick += (has_turned ? 0 : 1) +
                  rules.ticks_per_push * (slides ? 1 : rules.pushes_to_break - now_.board[next].cracks);
    for (const Cell side : kDirections) {
      if (now_.board.contains(next + side))
        visit.flame_tick =
            std::min(visit.flame_tick, std::max(visit.tick, flame_ticks_[next + side]) + flame_cell_ticks_);
    }
  }
  // A flame that is right behind does not catch a penguin that runs straight on.
  const int leaving_margin = from.tick == 0 && visit.tick == 0 ? 0 : margin_ticks;
  if (from.flame_tick - visit.tick < leaving_margin) return std::nullopt;
  visit.tick += penguin_cell_ticks_;
  return visit.flame_tick - visit.tick >= margin_ticks ? std::optional(visit) : std::nullopt;
}

int Danger::safe_ticks(const Visit& start, int margin_ticks) const {
  const int horizon = kHorizonCells * flame_cell_ticks_;
  Grid<int> soonest(now_.board.size(), kUnreachable);
  soonest[start.cell] = start.tick;
  std::vector<Visit> queue{start};
  int best = 0;
  for (std::size_t i = 0; i < queue.size() && best < horizon; ++i) {
    const Visit here = queue[i];
    best = std::max(best, here.flame_tick);
    for (const Cell direction : kDirections) {
      const std::optional<Visit> next = go(here, direction, margin_ticks);
      if (!next || next->tick >= soonest[next->cell]) continue;
      soonest[next->cell] = next->tick;
      queue.push_back(*next);
    }
  }
  return std::min(best, horizon);
}

// The full margin lets the penguin turn a corner ahead of a flame. A narrower one needs luck, so it counts
// for less.
template <class Start>
int Danger::best_over_margins(const Start& start) const {
  const int behind = (kBurnPx + now_.flame_px_per_tick - 1) / now_.flame_px_per_tick;
  const int aside = (kBurnPx + now_.rules->penguin_px_per_tick - 1) / now_.rules->penguin_px_per_tick;
  const std::array<std::pair<int, double>, 4> margins{
      {{behind + aside, 1}, {behind, 0.6}, {0, 0.3}, {-flame_cell_ticks_, 0.1}}};
  int best = 0;
  for (const auto& [margin_ticks, share] : margins) {
    if (best >= share * kHorizonCells * flame_cell_ticks_) break;
    if (const std::optional<Visit> visit = start(margin_ticks))
      best = std::max(best, static_cast<int>(share * safe_ticks(*visit, margin_ticks)));
  }
  return best;
}

int Danger::outlook_towards(Cell direction) const {
  const Cell here = now_.penguin.cell();
  return best_over_margins([&](int margin_ticks) {
    return go({here, 0, flame_ticks_[here]}, direction, margin_ticks);
  });
}

int Danger::outlook(Key key) const {
  const Cell here = now_.penguin.cell();
  if (key < Key::push && is_open(now_.board, here + kDirections[index(key)]))
    return outlook_towards(kDirections[index(key)]);
  Visit stay{here, key == Key::push ? now_.rules->ticks_per_push : 1, flame_ticks_[here]};
  const Cell ice = here + now_.penguin.facing;
  if (key == Key::push && now_.board.contains(ice) && now_.board[ice].is_ice()) {
    // Taking ice away may let a flame in.
    const bool opens = slide_end(now_.board, ice, now_.penguin.facing) != ice ||
                       now_.board[ice].cracks + 1 == now_.rules->pushes_to_break;
    for (const Cell side : kDirections) {
      if (opens && side != now_.penguin.facing * -1 && now_.board.contains(ice + side))
        stay.flame_tick = std::min(stay.flame_tick, flame_ticks_[ice + side] + 2 * flame_cell_ticks_);
    }
  }
  return best_over_margins([&](int margin_ticks) {
    return stay.flame_tick - stay.tick >= margin_ticks ? std::optional(stay) : std::nullopt;
  });
}

bool Danger::allows(Key key, double daring) const {
  const int own = outlook(key);
  if (own >= kEnoughCells * (1 - daring / 2) * flame_cell_ticks_) return true;
  return std::ranges::all_of(kDirections,
                             [&](Cell direction) { return outlook_towards(direction) <= own; }) &&
         outlook(Key::none) <= own;
}

Key Danger::escape() const {
  const Cell here = now_.penguin.cell();
  std::pair best{outlook(Key::none), flame_ticks_[here]};
  Key key = Key::none;
  for (const Cell direction : kDirections) {
    if (!now_.board.contains(here + direction) || now_.board[here + direction].ground == Ground::rock)
      continue;
    const bool is_ice = now_.board[here + direction].is_ice();
    const bool pushes = is_ice && now_.penguin.facing == direction;
    const std::pair own{outlook_towards(direction),
                        is_ice ? flame_ticks_[here] + (pushes ? 1 : 0) - 2
                               : flame_ticks_[here + direction] - penguin_cell_ticks_ / 2};
    if (own <= best) continue;
    best = own;
    key = pushes ? Key::push : arrow_for(direction);
  }
  return key;
}

Grid<int> Danger::tolls() const {
  constexpr int kWideBerthCells = 4;
  constexpr int kTollPerCell = 2;
  Grid<int> tolls(now_.board.size(), 0);
  for (const Cell cell : tolls.cells())
    tolls[cell] = kTollPerCell * std::max(0, kWideBerthCells - flame_ticks_[cell] / flame_cell_ticks_);
  return tolls;
}

}  // namespace skua::iceblox
