#include <regex>

#include "agent/iceblox/agent.h"
#include "agent/iceblox/danger.h"
#include "agent/iceblox/headless.h"
#include "agent/iceblox/routes.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/writer.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::iceblox;
using namespace skua::testing;

namespace {

pddl::Task without_types(const pddl::Task& task) {
  const auto untyped = [](const std::string& text) {
    return make_source(
        "untyped", std::regex_replace(text, std::regex(R"( - (column|row|flame)\b|\(:types[^)]*\))"), ""));
  };
  Diagnostics diagnostics;
  return pddl::read_task(untyped(std::string(domain_text())), untyped(pddl::write_problem(task)),
                         diagnostics);
}

}  // namespace

TEST_CASE("A route pays for moves, corners, pushes and crushing", "[iceblox]") {
  const auto cost = [](const std::string& text, Cell to) {
    return find_route(testing::iceblox_level(text).board, {{0, 0}, to}).value().cost;
  };
  CHECK(cost("P..\n...\nC..", {2, 2}) == 4 + kCornerCost);
  CHECK(cost("PI...\nC####", {2, 0}) == kPushCost + 2);
  CHECK(cost("PI#\nC.#", {1, 0}) == kCrushCost + 1);
  // The coin slides to the wall, and is crushed there.
  CHECK(cost("PC..", {1, 0}) == kPushCost + 2 + kCrushCost);
  // The first push lands where the second block would have slid.
  CHECK(cost("PI.I\nC###", {3, 0}) == kPushCost + 2 * kCrushCost + 3);
  CHECK(!find_route(testing::iceblox_level("PI.\nC##").board, {{0, 0}, {2, 0}, false}));
}

TEST_CASE("The paper's seven situations are planned, typed or not, and played to the end", "[iceblox]") {
  const auto [name, needed] = GENERATE(table<std::string, std::vector<std::string>>({
      {"1-open-coin", {}},
      {"2-one-weapon", {"(kick-to-kill-guard"}},
      {"3-two-weapons", {"(kick-to-kill-guard"}},
      {"4-no-flame", {}},
      {"5-guarded", {"(kick-to-kill-guard"}},
      {"6-spent-weapon", {"(kick-to-kill-guard", "(extend-reach", "(destroy-weapon"}},
      {"7-two-rooms", {"(crush", "(push", "(kick-to-kill-guard"}},
  }));
  CAPTURE(name);
  Game game(read_level(*load_source(source_path("levels/iceblox/" + name + ".txt"))), kPaperRules, 1, 0);
  const pddl::Task task = first_task(game.situation());
  const solver::Options shortest{.algorithm = solver::Algorithm::breadth_first};
  const std::string plan = plan_of(task, shortest);
  CHECK_THAT(plan, contains("(move-to-crossroad") && contains("(extract"));
  for (const std::string& action : needed) CHECK_THAT(plan, contains(action));
  CHECK(plan_of(without_types(task), shortest) == plan);
  CHECK(play_headless(game, 1).end.is_won());
}

TEST_CASE("The planner picks the moment of a kick, and the block meets the flame", "[iceblox]") {
  Situation now = Game(testing::iceblox_level("C....\nPI...\n....."), kPaperRules, 1, 0).situation();
  const Mover crossing{{2 * kCellPx, 2 * kCellPx - 1}, {0, -1}};
  const solver::Result result = result_of(to_kick_task(now, {1, 0}, crossing), {.max_refinements = 0});
  REQUIRE(result.status == solver::Status::solved);
  CHECK(result.plan.steps.at(0).time >= 1);
  const Mover leaving{{4 * kCellPx, kCellPx + 27}, {0, 1}};
  CHECK(result_of(to_kick_task(now, {1, 0}, leaving), {.max_refinements = 0}).status !=
        solver::Status::solved);

  Game game(testing::iceblox_level("flames 0\nPI...F.C"), kPaperRules, 1, 0);
  CHECK(play_headless(game, 1).end.situation().score == 250);
}

TEST_CASE("The agent takes a risk in the end, if there is no other way", "[iceblox]") {
  Game game(testing::iceblox_level("PI#\n#FC"), kAppletRules, 1, 0);
  CHECK(play_headless(game, 1).end.is_won());
}

TEST_CASE("A step into a dead end is unsafe while a flame could follow", "[iceblox]") {
  const std::string rows = "\n..........#########\n..................C";
  const Danger chased(
      Game(testing::iceblox_level("#######...#########\n#######...#########\n#......F.P....#####" + rows),
           kPaperRules, 1, 0)
          .situation());
  CHECK_FALSE(chased.is_safe(Key::right));
  CHECK(chased.escape() != Key::right);
  const Danger none(
      Game(testing::iceblox_level("#........P....#####" + rows), kPaperRules, 1, 0).situation());
  CHECK(none.is_safe(Key::right));
}

TEST_CASE("Ice that keeps a flame in is left alone, unless it is sure to put the flame out", "[iceblox]") {
  const auto is_safe_to_push = [](const std::string& text, std::uint8_t cracks) {
    Situation now = Game(testing::iceblox_level(text), kPaperRules, 1, 0).situation();
    now.penguin.facing = {1, 0};
    now.board[{1, 0}].cracks = cracks;
    return Danger(now).is_safe(Key::push);
  };
  CHECK(is_safe_to_push("PIF.C", 0));
  CHECK(is_safe_to_push("PIF.C", 1));
  CHECK_FALSE(is_safe_to_push("PIF.C", 6));
  CHECK_FALSE(is_safe_to_push("PI..C\n#F###", 0));
}

TEST_CASE("The agent clears random levels under both rule sets", "[iceblox]") {
  const Rules& rules = *GENERATE(&kPaperRules, &kAppletRules);
  int lives_lost = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Game game(random_level(rules, 1, seed), rules, 1, seed);
    const Game end = play_headless(game, 1).end;
    CHECK(end.is_won());
    lives_lost += end.situation().lives_lost;
  }
  CHECK(lives_lost <= 1);
}
