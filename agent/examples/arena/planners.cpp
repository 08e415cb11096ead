#include "agent/examples/arena/planners.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include <skua/planner.h>

#include "support/platform/disk.h"
#include "support/strong_id.h"
#include "support/system/process.h"
#include "support/text.h"

namespace skua::embedded {
std::string_view arena_domain();
std::string_view arena_program();
}  // namespace skua::embedded

namespace skua::arena {
namespace {

constexpr Seconds kTimeout{5};
/// In the order of Move::Kind.
constexpr std::array kActionNames = {"pick-health", "pick-ammo", "attack", "elude"};

/// The agent, the enemy, the hideout, and then the items.
std::vector<Cell> places_of(const Task& task) {
  std::vector<Cell> places{task.senses.self.cell, task.enemy_expected, task.hideout};
  for (const Item& item : task.senses.items) places.push_back(item.cell);
  return places;
}
constexpr std::size_t kFirstItem = 3;

std::map<std::string, int> numbers_of(const Task& task) {
  return {{"health", task.senses.self.health},   {"ammo", task.senses.self.ammo},
          {"health-needed", task.health_needed}, {"ammo-needed", task.ammo_needed},
          {"health-bonus", kHealthBonus},        {"ammo-bonus", kAmmoBonus}};
}

std::optional<Move::Kind> kind_named(std::string_view name) {
  const auto found = std::ranges::find(kActionNames, name);
  return found == kActionNames.end() ? std::nullopt
                                     : std::optional(static_cast<Move::Kind>(found - kActionNames.begin()));
}

class PddlPlanner {
 public:
  explicit PddlPlanner(const Maze& maze) : world_(Domain::from_text(embedded::arena_domain())) {
    world_.define("distance", [&](Objects places) {
      // Few plans are carried out to the end, so of two tours of one length, the one with the nearer first
      // stop is better.
      constexpr double kFirstLegWeight = 1.001;
      return maze.steps(cells_.at(places[0].id), cells_.at(places[1].id)) *
             (places[0] == places_.front() ? kFirstLegWeight : 1);
    });
    world_.minimize("(total-cost)");
    world_.assign("total-cost", {}, 0);
  }

  std::vector<Move> plan(const Task& task, const std::stop_token& stop) {
    cells_ = places_of(task);
    while (places_.size() < cells_.size())
      places_.push_back(world_.add(fmt::format("place-{}", places_.size()), {"place"}));
    world_.invalidate("distance");
    world_.set("at", {places_[0]});
    world_.set("enemy-expected", {places_[1]});
    world_.set("hideout", {places_[2]});
    for (std::size_t i = 0; i < task.senses.items.size(); ++i) {
      const Item& item = task.senses.items[i];
      world_.set(item.kind == Item::Kind::health ? "health-at" : "ammo-at", {places_[kFirstItem + i]},
                 item.absent_ticks == 0);
    }
    for (const auto& [name, value] : numbers_of(task)) world_.assign(name, {}, value);
    std::vector<Move> moves;
    for (const char* goal : {"attacked", "eluded"}) {
      world_.clear_goals();
      world_.goal(goal);
      for (const Step& step : world_.plan({.optimal = true, .time_limit = kTimeout, .cancel = stop}).steps) {
        if (const std::optional<Move::Kind> kind = kind_named(step.action))
          moves.push_back({*kind, cells_[step.arguments[0].id]});
      }
      if (!moves.empty()) break;
    }
    return moves;
  }

 private:
  World world_;
  std::vector<Cell> cells_;
  std::vector<Object> places_;
};

std::string facts_of(const Task& task, const Maze& maze) {
  const std::vector<Cell> places = places_of(task);
  std::string facts = "start(0). enemy_expected(1). hideout(2).\n";
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < places.size(); ++j)
      facts += fmt::format("distance({}, {}, {}). ", i, j, maze.steps(places[i], places[j]));
    if (i >= kFirstItem && task.senses.items[i - kFirstItem].absent_ticks == 0)
      facts +=
          fmt::format("{}_at({}).\n",
                      task.senses.items[i - kFirstItem].kind == Item::Kind::health ? "health" : "ammo", i);
  }
  for (const auto& [name, value] : numbers_of(task))
    facts += fmt::format("{}({}).\n", replace_all(name, "-", "_"), value);
  return facts;
}

std::vector<Move> plan_with_clingo(const Task& task, const Maze& maze, const std::stop_token& stop) {
  const TemporaryFolder scratch;
  const std::filesystem::path path = scratch.path / "duel.lp";
  std::ofstream(path) << embedded::arena_program() << facts_of(task, maze);
  const Finished clingo =
      run_process({"clingo", "--quiet=1,2,2", "--verbose=0", path.string()}, kTimeout, stop);
  // Its exit status is 10 for an answer, 20 for none, and 30 for the best there is.
  if (clingo.exit_status != 10 && clingo.exit_status != 20 && clingo.exit_status != 30)
    throw std::runtime_error("clingo failed: " + clingo.failure());
  if (clingo.exit_status == 20 || clingo.output.find("do(") == std::string::npos)
    throw std::runtime_error("clingo found no plan");
  std::map<double, Move> by_step;
  for (const std::string_view atom : split(split(clingo.output, '\n').front(), ' ')) {
    const std::vector<std::string_view> parts = split(atom.substr(3, atom.size() - 4), ',');
    by_step[parse_number(parts.at(0)).value()] = {
        kind_named(replace_all(parts.at(1), "_", "-")).value(),
        places_of(task).at(static_cast<std::size_t>(parse_number(parts.at(2)).value()))};
  }
  std::vector<Move> moves;
  for (const auto& entry : by_step) moves.push_back(entry.second);
  return moves;
}

}  // namespace

Planner make_pddl_planner(const Maze& maze) {
  return [planner = std::make_shared<PddlPlanner>(maze)](const Task& task, const std::stop_token& stop) {
    return planner->plan(task, stop);
  };
}

Planner make_asp_planner(const Maze& maze) {
  try {
    if (run_process({"clingo", "--version"}, kTimeout).exit_status == 0)
      return [&maze](const Task& task, const std::stop_token& stop) {
        return plan_with_clingo(task, maze, stop);
      };
  } catch (const std::system_error&) {
    // The message below says what to do.
  }
  throw std::runtime_error("planning by answer sets needs clingo, which Debian's gringo package has");
}

}  // namespace skua::arena
