#include "physics/iceblox/game.h"

#include "support/diagnostic.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::iceblox;

namespace {

/// Each time, it waits until the penguin can take another key.
void press(Game& game, Key key, int times = 1) {
  for (int i = 0; i < times; ++i) {
    game.tick(key);
    while (!game.situation().takes_keys() && !game.is_over()) game.tick(Key::none);
  }
}

void wait(Game& game, int ticks) {
  for (int i = 0; i < ticks; ++i) game.tick(Key::none);
}

}  // namespace

TEST_CASE("Ice slides to the next obstacle, and puts out a flame on its way", "[iceblox]") {
  Game game(testing::iceblox_level("PI..F..C"), kPaperRules, 1, 0);
  press(game, Key::right);
  press(game, Key::push);
  wait(game, 12);
  CHECK(game.situation().board[{6, 0}] == Tile{Ground::ice});
  CHECK(game.situation().board[{1, 0}].is_open());
  CHECK(game.situation().flames.empty());
  CHECK(game.situation().score == 50);
}

TEST_CASE("The paper's coin takes seven pushes and a step; the applet's takes eight pushes", "[iceblox]") {
  Game paper(testing::iceblox_level("PC"), kPaperRules, 1, 0);
  press(paper, Key::right);
  press(paper, Key::push, 6);
  CHECK(paper.situation().board[{1, 0}] == Tile{Ground::iced_coin, 6});
  press(paper, Key::push);
  CHECK(!paper.is_won());
  press(paper, Key::right);
  CHECK(paper.is_won());
  CHECK(paper.situation().score == 200);

  Game applet(testing::iceblox_level("PC"), kAppletRules, 1, 0);
  press(applet, Key::right);
  press(applet, Key::push, 7);
  CHECK(!applet.is_won());
  press(applet, Key::push);
  CHECK(applet.situation().score == 1100);
}

TEST_CASE("Cracked ice never slides", "[iceblox]") {
  Game game(testing::iceblox_level("...C\nPI#.\n...."), kPaperRules, 1, 0);
  for (const Key key : {Key::right, Key::push, Key::up, Key::right, Key::down, Key::push}) press(game, key);
  CHECK(game.situation().board[{1, 1}] == Tile{Ground::ice, 2});
}

TEST_CASE("The applet's flames chase, come back, and end the game after four lives", "[iceblox]") {
  Game game(testing::iceblox_level("C#######\nP......F"), kAppletRules, 1, 0);
  wait(game, 64);
  CHECK(game.situation().lives_lost == 1);
  wait(game, 1000);
  CHECK(game.is_lost());
  CHECK(game.situation().lives_lost == 4);
}

TEST_CASE("Random levels have the stage's contents, and games repeat", "[iceblox]") {
  const Level level = random_level(kPaperRules, 1, GENERATE(0, 1, 2));
  const std::string text = write_level(level);
  CHECK(level.board.size() == Cell{12, 10});
  for (const auto& [letter, count] : {std::pair{'#', 9}, {'C', 5}, {'I', 35}, {'F', 3}})
    CHECK(std::ranges::count(text, letter) == count);
  CHECK(testing::iceblox_level(text) == level);
  CHECK(random_level(kPaperRules, 5, 0).flame_quota == 5);
  const auto flames_after = [&](std::uint64_t seed) {
    Game game(level, kPaperRules, 1, seed);
    wait(game, 95);
    return game.situation().flames;
  };
  CHECK(flames_after(1) == flames_after(1));
  CHECK(flames_after(1) != flames_after(2));
}

TEST_CASE("An Iceblox level reads as people save it, or gets its line and cause", "[iceblox]") {
  CHECK(testing::iceblox_level("\xEF\xBB\xBFIceblox 1\r\n\r\n ; caf\xC3\xA9\r\n  p.c  \r\n") ==
        testing::iceblox_level("P.C"));
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"", "level.txt:1:1: error: the level has no rows"},
      {"P.C\n.x.", "level.txt:2:2: error: expected . (floor)"},
      {"P.C\n..", "level.txt:2:1: error: this row has 2 cells"},
      {"P.C\n.P.", "level.txt:2:2: error: the level has a penguin already"},
      {"..C", "no penguin"},
      {"P..", "no coin"},
      {"P#C", "level.txt:1:3: error: rocks wall this coin in"},
      {"flames many\nPC", "expected a whole number"},
      {"iceblox 2\nPC", "reads level format 1, not 2"},
      {"PC" + std::string(50, '.'), "limit of 40 by 40"},
  }));
  CHECK_THROWS_WITH(testing::iceblox_level(text), contains(expected));
}
