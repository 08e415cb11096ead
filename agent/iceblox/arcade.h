#pragma once

// Iceblox as a person plays it: who has control, what is announced, and the run of levels. It knows no
// window, and its only clock is the count of frames.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/iceblox/agent.h"
#include "agent/iceblox/recording.h"
#include "physics/iceblox/game.h"
#include "support/json.h"

namespace skua::iceblox {

enum class Controller { player, planner };

struct Announcement {
  enum class Tone { neutral, success, failure };
  std::string text;
  Tone tone = Tone::neutral;
};

class Arcade {
 public:
  struct Options {
    const Rules* rules = &kPaperRules;
    /// The only level to play. Without one, random levels follow each other until the lives run out.
    std::optional<Level> level{};
    int first_stage = 1;
    std::uint64_t seed = 0;
    int frames_per_second = kTicksPerSecond;
    /// How many times as fast as the rules say. Without it, the rule set's usual speed.
    std::optional<int> speed{};
    Controller controller = Controller::player;
    loop::Pace pace = loop::Pace::real_time;
  };

  explicit Arcade(Options options);

  /// The player has pressed a key, which also takes control back from the planner.
  void press(Key key);
  void hand_over_to_planner();
  /// Starts again from the first stage, if the game is lost and its banner has stood for its time.
  void play_again();
  /// Lets one frame pass, during which the player holds this key down.
  void advance(Key held);

  /// The only level has been cleared, so there is nothing more to play.
  bool is_finished() const { return game_.is_won() && options_.level && is_banner_done(); }
  const Game& game() const { return game_; }
  /// The situation one tick ago, and the share of a tick that has passed since, for drawing smooth motion.
  const Situation& previous() const { return previous_; }
  double share_of_tick() const;
  int stage() const { return stage_; }
  Controller controller() const { return controller_; }
  /// Empty unless the planner is playing.
  std::vector<Cell> planned_path() const;
  /// The latest announcement of this level. It is empty until there is one.
  const std::string& message() const { return message_; }
  /// Those made since the last call.
  std::vector<Announcement> take_announcements();
  /// Its `losses` are those of the level that was played last.
  Json outcome() const;
  const Recording& recording() const { return recording_; }

 private:
  Game first_game() const;
  void start(Game game, int stage);
  void give_control(Controller controller);
  Key players_key(Key held);
  void tick(Key held);
  void announce(std::string text, Announcement::Tone tone);
  bool is_banner_done() const;
  int frames_per_tick() const { return options_.frames_per_second / kTicksPerSecond; }

  Options options_;
  int stage_;
  Game game_;
  Situation previous_;
  Recording recording_;
  Agent agent_;
  Controller controller_;
  std::optional<Key> pressed_;
  std::string message_;
  std::vector<Announcement> announcements_;
  int frames_since_tick_ = 0;  ///< Each frame counts as many times as the speed says.
  int banner_frames_ = 0;      ///< For how long the level has been over.
};

}  // namespace skua::iceblox
