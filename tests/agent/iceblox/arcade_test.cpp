#include "agent/iceblox/arcade.h"

#include <nlohmann/json.hpp>

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::iceblox;
using namespace skua::testing;

namespace {

/// One frame is one tick, and plans arrive in lockstep so that every game repeats.
Arcade::Options tick_by_tick(std::optional<Level> level, Controller controller = Controller::player) {
  return {.level = std::move(level), .speed = 1, .controller = controller, .pace = loop::Pace::lockstep};
}

void pass_frames(Arcade& arcade, int frames, Key held = Key::none) {
  for (int frame = 0; frame < frames; ++frame) arcade.advance(held);
}

void play_to_banner(Arcade& arcade, Key held = Key::none) {
  for (int frame = 0; frame < 100000 && !arcade.game().is_over(); ++frame) arcade.advance(held);
  REQUIRE(arcade.game().is_over());
}

std::vector<std::string> announced(Arcade& arcade) {
  std::vector<std::string> texts;
  for (const Announcement& announcement : arcade.take_announcements()) texts.push_back(announcement.text);
  return texts;
}

constexpr int kBannerFrames = 2 * kTicksPerSecond;

}  // namespace

TEST_CASE("The arcade turns frames into ticks at its speed", "[iceblox]") {
  Arcade paper({.frames_per_second = 30});
  pass_frames(paper, 31);
  CHECK(paper.game().situation().tick == 20);
  CHECK(paper.previous().tick == 19);
  CHECK(paper.share_of_tick() == near(2.0 / 3));

  Arcade applet({.rules = &kAppletRules, .frames_per_second = 30});
  pass_frames(applet, 30);
  CHECK(applet.game().situation().tick == 10);

  Arcade fast({.frames_per_second = 30, .speed = 9});
  pass_frames(fast, 2);
  CHECK(fast.game().situation().tick == 6);
}

TEST_CASE("A tap between two cells is kept until the penguin can act on it", "[iceblox]") {
  Arcade arcade(tick_by_tick(iceblox_level("P...\n....\n...C")));
  arcade.press(Key::right);
  pass_frames(arcade, 3);
  arcade.press(Key::down);
  pass_frames(arcade, 40);
  CHECK(arcade.game().situation().penguin.px == Cell{1, 1} * kCellPx);
}

TEST_CASE("The planner takes over when asked, and a key takes control back", "[iceblox]") {
  Arcade arcade(tick_by_tick(iceblox_level("P......C")));
  arcade.hand_over_to_planner();
  arcade.hand_over_to_planner();
  pass_frames(arcade, 15);
  CHECK(arcade.game().situation().penguin.cell().x == 2);
  CHECK_FALSE(arcade.planned_path().empty());

  arcade.press(Key::up);
  pass_frames(arcade, 40);
  CHECK(arcade.game().situation().penguin.cell().x == 2);
  CHECK(arcade.planned_path().empty());
  CHECK(announced(arcade) ==
        std::vector<std::string>{"The planner is playing. Any arrow stops it.", "You have control."});
}

TEST_CASE("A given level ends the arcade after its banner", "[iceblox]") {
  Arcade arcade(tick_by_tick(iceblox_level("POO")));
  play_to_banner(arcade, Key::right);
  arcade.hand_over_to_planner();
  CHECK(announced(arcade) == std::vector<std::string>{"You got a coin. 1 to go.", "Level 1 cleared!"});
  pass_frames(arcade, kBannerFrames - 1);
  CHECK_FALSE(arcade.is_finished());
  pass_frames(arcade, 1);
  CHECK(arcade.is_finished());
  CHECK(arcade.outcome()["score"] == 400);
}

TEST_CASE("Random levels follow each other, and the score carries over", "[iceblox]") {
  Arcade arcade(tick_by_tick(std::nullopt, Controller::planner));
  play_to_banner(arcade);
  REQUIRE(arcade.game().is_won());
  const int score = arcade.game().situation().score;
  pass_frames(arcade, kBannerFrames);
  CHECK(arcade.stage() == 2);
  CHECK(arcade.game().situation().board == random_level(kPaperRules, 2, 0).board);
  CHECK(arcade.game().situation().score == score);
  CHECK(arcade.message().empty());
  CHECK(arcade.recording().size() == 2);
  CHECK_FALSE(arcade.is_finished());
}

TEST_CASE("A lost game can be played again once its banner has stood", "[iceblox]") {
  Arcade::Options options = tick_by_tick(iceblox_level("flames 1\nP....F\n#####C"));
  options.rules = &kAppletRules;
  Arcade arcade(options);
  play_to_banner(arcade);
  CHECK(announced(arcade) == std::vector<std::string>{"Caught! Lives left: 3", "Caught! Lives left: 2",
                                                      "Caught! Lives left: 1",
                                                      "Game over. Enter plays again."});
  arcade.play_again();
  pass_frames(arcade, kBannerFrames);
  CHECK(arcade.game().is_lost());
  CHECK(arcade.outcome()["losses"].size() == 4);
  CHECK_FALSE(arcade.is_finished());
  arcade.play_again();
  CHECK(arcade.game().situation().lives_lost == 0);
}
