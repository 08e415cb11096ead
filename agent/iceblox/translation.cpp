#include "agent/iceblox/translation.h"

#include <algorithm>
#include <map>
#include <utility>

#include "agent/iceblox/danger.h"
#include "agent/iceblox/routes.h"
#include "agent/loop/stages.h"
#include "planner/pddl/problem_builder.h"

namespace skua::embedded {
std::string_view iceblox_domain();
std::string_view iceblox_kick_domain();
}  // namespace skua::embedded

namespace skua::iceblox {
namespace {

using pddl::ObjectId;

constexpr int kGuardCost = 6;
constexpr std::size_t kMostCoinsOrdered = 6;
/// A weapon is not worth a longer detour than this.
constexpr int kLongestDetour = 14;
constexpr std::size_t kMostGuardsFought = 2;

/// In steps, as if nothing stood in the way.
int shortest_tour(Cell first, std::vector<Cell> coins) {
  std::erase(coins, first);
  std::ranges::sort(coins);
  int best = kUnreachable;
  do {
    int steps = 0;
    for (std::size_t i = 0; i < coins.size(); ++i) steps += distance(i == 0 ? first : coins[i - 1], coins[i]);
    best = std::min(best, steps);
  } while (std::next_permutation(coins.begin(), coins.end()));
  return best;
}

class Translator {
 public:
  Translator(const Situation& now, const pddl::Task& domain)
      : now_(now), tolls_(tolls_in(now)), problem_(domain, "coin") {}

  pddl::Task translate(Cell coin, Guards guards) && {
    const Cell start = now_.penguin.cell();
    fact("at", {start});
    fact("reachable", {start});
    const Route route =
        find_route(now_.board, {.from = start, .to = coin, .tolls = &tolls_}).value_or(Route{});
    if (!route.legs.empty()) {
      const Leg& last = route.legs.back();
      describe(std::span(route.legs).first(route.legs.size() - 1), last.from);
      fact("approach", {last.from, last.to});
      std::vector<const Mover*> fought =
          guards == Guards::fought ? guards_of(now_, coin) : std::vector<const Mover*>();
      fought.resize(std::min(fought.size(), kMostGuardsFought));
      for (const Mover* flame : fought) add_guard(*flame, last.to, route.cost);
      coin = last.to;
    }
    const std::vector<ObjectId> goal = places({coin});
    problem_.goal("extracted", {goal[0], goal[1]});
    return std::move(problem_).build();
  }

 private:
  ObjectId coordinate(const std::string& type, int number) {
    const std::string name = type.front() + std::to_string(number);
    const auto known = objects_.find(name);
    return known != objects_.end() ? known->second : objects_[name] = problem_.object(name, type);
  }

  std::vector<ObjectId> places(std::initializer_list<Cell> cells, std::vector<ObjectId> objects = {}) {
    for (const Cell cell : cells) {
      objects.push_back(coordinate("column", cell.x));
      objects.push_back(coordinate("row", cell.y));
    }
    return objects;
  }

  void fact(const std::string& predicate, std::initializer_list<Cell> cells,
            std::vector<ObjectId> first = {}) {
    problem_.fact(predicate, places(cells, std::move(first)));
  }

  /// Says what stands in the way of a route, and how each obstacle opens the way to the next.
  void describe(std::span<const Leg> legs, Cell end) {
    std::optional<Cell> opened;
    const auto reach = [&](Cell cell) {
      if (!opened) fact("reachable", {cell});
      if (opened && *opened != cell) fact("leads-to", {*opened, cell});
    };
    for (const Leg& leg : legs) {
      if (leg.kind == Leg::Kind::walk) continue;
      reach(leg.from);
      if (leg.kind == Leg::Kind::push) fact("pushable", {leg.from, leg.to, leg.stop});
      if (leg.kind == Leg::Kind::crush) fact("crushable", {leg.from, leg.to});
      opened = leg.to;
    }
    reach(end);
  }

  void add_guard(const Mover& flame, Cell coin, int cost_to_coin) {
    const ObjectId guard = problem_.object("flame-" + std::to_string(flame.id), "flame");
    fact("guards", {coin}, {guard});
    const Board& board = now_.board;
    for (const Cell direction : kDirections) {
      Cell ice = flame.cell();
      while (is_open(board, ice)) ice = ice - direction;
      const Cell stand = ice - direction;
      if (!board.contains(stand) || board[ice] != Tile{Ground::ice} || !board[stand].is_open()) continue;
      const Cell stop = slide_end(board, ice, direction);
      const std::optional<Route> route = find_route(board, {.from = now_.penguin.cell(),
                                                            .to = stand,
                                                            .spared = ice,
                                                            .tolls = &tolls_,
                                                            .most_cost = cost_to_coin + kLongestDetour});
      if (!route || distance(ice, stop) < distance(ice, flame.cell())) continue;
      describe(route->legs, stand);
      fact("weapon", {stand, ice, stop});
      fact("in-lane", {flame.cell(), ice}, {guard});
      fact("behind-weapon", {stop - direction, stop});
      if (stop - direction != ice) fact("leads-to", {ice, stop - direction});
    }
  }

  const Situation& now_;
  Grid<int> tolls_;
  pddl::ProblemBuilder problem_;
  std::map<std::string, ObjectId> objects_;
};

}  // namespace

std::string_view domain_text() {
  return embedded::iceblox_domain();
}

std::vector<const Mover*> guards_of(const Situation& now, Cell coin) {
  // A flame that ice shuts away from the coin is no guard.
  const Grid<int> steps =
      steps_from(coin, now.board.size(), [&](Cell cell) { return now.board[cell].is_open(); });
  std::vector<const Mover*> guards;
  for (const Mover& flame : now.flames) {
    if (steps[flame.cell()] <= kGuardCells) guards.push_back(&flame);
  }
  return guards;
}

Cell choose_coin(const Situation& now) {
  const Cell start = now.penguin.cell();
  std::vector<Cell> coins = now.board.cells();
  std::erase_if(coins, [&](Cell cell) { return !now.board[cell].has_coin(); });
  std::ranges::stable_sort(coins, {}, [&](Cell coin) { return distance(start, coin); });
  coins.resize(std::min(coins.size(), kMostCoinsOrdered));
  const Grid<int> tolls = tolls_in(now);
  std::pair best{kUnreachable, coins.at(0)};
  for (const Cell first : coins) {
    const int others =
        shortest_tour(first, coins) + kGuardCost * static_cast<int>(guards_of(now, first).size());
    if (const std::optional<Route> route = find_route(
            now.board, {.from = start, .to = first, .tolls = &tolls, .most_cost = best.first - others}))
      best = std::min(best, {route->cost + others, first});
  }
  return best.second;
}

pddl::Task to_task(const Situation& now, Cell coin, Guards guards) {
  static const pddl::Task domain = loop::read_built_in_domain("domains/iceblox/domain.pddl", domain_text());
  return Translator(now, domain).translate(coin, guards);
}

std::vector<Step> steps_of(const pddl::Task& task, const pddl::Plan& plan) {
  std::vector<Step> steps;
  std::string actions;
  for (const pddl::PlanStep& step : plan.steps) {
    actions += pddl::write_step(task, step) + '\n';
    const auto number = [&](std::size_t place) {
      const std::string& name = task.problem.objects[step.arguments.at(place)].name;
      return std::stoi(name.substr(name.find_first_of("0123456789")));
    };
    const auto cell = [&](std::size_t place) { return Cell{number(place), number(place + 1)}; };
    if (step.action == "move-to-crossroad") steps.push_back({Step::Kind::move, cell(2)});
    if (step.action == "push") steps.push_back({Step::Kind::push, cell(0), cell(2)});
    if (step.action == "crush" || step.action == "destroy-weapon")
      steps.push_back({Step::Kind::crush, cell(0), cell(2)});
    if (step.action == "kick-to-kill-guard")
      steps.push_back({Step::Kind::kick, cell(0), cell(2), number(6), cell(9)});
    if (step.action == "extract") steps.push_back({Step::Kind::extract, cell(0), cell(2), 0, cell(2)});
    if (!steps.empty() && steps.back().actions.empty()) steps.back().actions = std::exchange(actions, "");
  }
  return steps;
}

pddl::Task to_kick_task(const Situation& now, Cell direction, const Mover& flame) {
  constexpr int kSafeReachPx = kQuenchPx - 4;
  static const pddl::Task domain =
      loop::read_built_in_domain("domains/iceblox/kick.pddl", embedded::iceblox_kick_domain());
  const Cell ice = now.penguin.cell() + direction;
  const auto along = [&](Cell vector) { return vector.x * direction.x + vector.y * direction.y; };
  const auto across = [&](Cell vector) { return vector.x * direction.y - vector.y * direction.x; };
  const Cell offset = flame.px - ice * kCellPx;
  const Cell velocity = flame.is_aligned() ? Cell{} : flame.facing * now.flame_px_per_tick;
  const int lane_px = along(slide_end(now.board, ice, direction) - ice) * kCellPx;
  // In the lane, a flame needs a whole cell to get out of the way.
  const bool ends_in_lane = across(flame.cell() - ice) == 0;
  const int known_ticks = (flame.px_to_go() + (ends_in_lane ? kSafeReachPx : 0)) / now.flame_px_per_tick;
  const std::pair<const char*, int> values[] = {{"clock", 0},
                                                {"earliest-push", 1},
                                                {"course-known-until", known_ticks},
                                                {"block", 0},
                                                {"block-speed", kBlockPxPerTick},
                                                {"lane-length", lane_px},
                                                {"reach", kSafeReachPx},
                                                {"flame-along", along(offset)},
                                                {"flame-across", across(offset)},
                                                {"flame-speed-along", along(velocity)},
                                                {"flame-speed-across", across(velocity)}};
  pddl::ProblemBuilder problem(domain, "kick");
  for (const auto& [function, value] : values) problem.value(function, {}, value);
  problem.goal("quenched");
  return std::move(problem).build();
}

}  // namespace skua::iceblox
