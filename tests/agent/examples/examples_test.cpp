#include <algorithm>
#include <bit>
#include <future>
#include <set>
#include <utility>

#include "agent/examples/arena/agent.h"
#include "agent/examples/household/players.h"
#include "agent/examples/household/server.h"
#include "agent/examples/shooter/shooter.h"
#include "tests/catch.h"

using namespace skua;
using household::Client;
using household::Room;

namespace {

/// CTest looks for this word. Catch2 version 2 has no way of its own to skip.
void skip(const std::string& reason) {
  WARN("SKIPPED: " << reason);
  SUCCEED();
}

Room play_alone(Room room, const Client::Player& player) {
  const std::size_t actor = room.admit().value();
  for (int turns = 0; turns < 1000; ++turns) {
    const household::Action action = player(room, actor);
    if (action.kind == household::Action::Kind::done) break;
    REQUIRE(room.apply(actor, action).empty());
  }
  return room;
}

int most_that_fit(const Room& room) {
  int most = 0;
  for (unsigned chosen = 0; chosen < 1U << room.things.size(); ++chosen) {
    int weight = 0;
    for (std::size_t i = 0; i < room.things.size(); ++i)
      weight += (chosen >> i & 1) != 0 ? room.things[i].weight : 0;
    if (weight <= room.actors.at(0).capacity) most = std::max(most, std::popcount(chosen));
  }
  return most;
}

int duels_won(bool pre_empts, std::uint64_t count) {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    arena::Duel duel(seed);
    arena::Bot bot(duel.maze, seed);
    arena::Agent agent(duel.maze, arena::make_pddl_planner(duel.maze), pre_empts, loop::Pace::lockstep);
    while (!duel.is_over()) duel.advance({agent.act(duel.senses(0)), bot.act(duel.senses(1))});
    wins += duel.is_won_by(0) ? 1 : 0;
  }
  return wins;
}

}  // namespace

TEST_CASE("The shooter gets the player by any search, with one grounding", "[examples]") {
  const Search search = GENERATE(Search::breadth_first, Search::depth_first, Search::best_first);
  std::set<std::string> weapons;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    shooter::Game game(seed, search);
    while (!game.is_over()) game.tick();
    CHECK(game.brain.groundings() == 1);
    if (game.yard.is_player_down) weapons.insert(game.yard.weapon->name);
    if (search != Search::depth_first) CHECK(game.yard.is_player_down);
  }
  CHECK(weapons.size() == 2);
}

TEST_CASE("The planning client carries as many things as brute force allows", "[examples]") {
  const Room room =
      play_alone(Room::random(GENERATE(range(0, 25)), {7, 6}, 7), household::make_planning_player());
  CHECK(room.carried(0) == most_that_fit(room));
}

TEST_CASE("The planning client takes fewer steps than the rule-based one", "[clips]") {
  if (!household::make_rule_player()) return skip("built without CLIPS");
  int lead = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Room planned = play_alone(Room::random(seed), household::make_planning_player());
    const Room ruled = play_alone(Room::random(seed), household::make_rule_player());
    CHECK(planned.carried(0) >= ruled.carried(0));
    CHECK(ruled.carried(0) >= 3);
    lead += ruled.actors[0].steps - planned.actors[0].steps;
  }
  CHECK(lead > 0);
}

TEST_CASE("The room refuses what its rules forbid", "[examples]") {
  using Kind = household::Action::Kind;
  Room room{Grid<char>({3, 1}, 0), {{20, {1, 0}}, {1, {2, 0}}}};
  room.admit();
  CHECK_THAT(room.apply(0, {Kind::move, {1, 0}}), contains("not a free one"));
  CHECK_THAT(room.apply(0, {Kind::pick_up, {}, 0}), contains("too heavy"));
  CHECK_THAT(room.apply(0, {Kind::pick_up, {}, 1}), contains("does not lie next"));
  CHECK_THAT(room.apply(0, {Kind::put_down, {0, 0}, 9}), contains("no such thing"));
  CHECK(room.actors[0].steps == 0);
}

TEST_CASE("Clients that hang, leave or send nonsense do not stop the others", "[examples]") {
  net::Listener listener("127.0.0.1", 0);
  const Room room = Room::random(1);
  std::vector<std::string> log;
  const household::ServerOptions options{
      {room, room}, 5, Seconds(1.5), {}, [&](const std::string& line) { log.push_back(line); }};
  auto server = std::async(std::launch::async, [&] { return household::serve(listener, options, {}); });

  const net::Connection silent = net::Connection::open("127.0.0.1", listener.port());
  const Client hanging(listener.port(), Client::Role::player, 1);
  { const Client leaving(listener.port(), Client::Role::player, 1); }
  net::Connection babbling = net::Connection::open("127.0.0.1", listener.port());
  babbling.write(R"(000027{"role":"player","stage":1}000004[[[[)");
  Client viewer(listener.port(), Client::Role::viewer, 0);
  Client(listener.port(), Client::Role::player, 0).play(household::make_planning_player());
  int seen = 0;
  viewer.watch([&](const Room& shown) { seen = shown.carried(0); });

  const Room end = server.get().at(0);
  CHECK(end.carried(0) == most_that_fit(end));
  CHECK(seen == end.carried(0));
  CHECK(std::ranges::count_if(
            log, [](const std::string& line) { return line.find("was dropped") != std::string::npos; }) == 3);
}

TEST_CASE("The arena's agent wins some of its first duels", "[examples]") {
  CHECK(duels_won(true, 5) >= 2);
}

TEST_CASE("The arena's agent beats the bot, and less often without pre-emption", "[long]") {
  const int wins = duels_won(true, 60);
  CHECK(wins >= 42);
  CHECK(duels_won(false, 60) < wins - 5);
}

TEST_CASE("Answer sets give plans as short as skua's", "[clingo]") {
  const arena::Duel duel(GENERATE(1, 2, 3));
  arena::Planner asp;
  try {
    asp = arena::make_asp_planner(duel.maze);
  } catch (const std::runtime_error&) {
    return skip("clingo is not installed");
  }
  const arena::Task task{duel.senses(0), duel.fighters[1].cell, duel.maze.open_cells[20], GENERATE(150, 500),
                         25};
  const auto summary = [&](const arena::Planner& planner) {
    const std::vector<arena::Move> moves = planner(task, {});
    int length = 0;
    Cell cell = task.senses.self.cell;
    for (const arena::Move& move : moves)
      length += duel.maze.steps(std::exchange(cell, move.place), move.place);
    return std::pair(length, moves.at(moves.size() - 1).kind);
  };
  CHECK(summary(asp) == summary(arena::make_pddl_planner(duel.maze)));
  CHECK(summary(asp).second ==
        (task.health_needed == 150 ? arena::Move::Kind::attack : arena::Move::Kind::elude));
}
