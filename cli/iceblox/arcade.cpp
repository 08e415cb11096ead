// Iceblox at the keyboard: who has control, the messages, and the run of levels.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "agent/iceblox/agent.h"
#include "cli/console.h"
#include "cli/iceblox/commands.h"
#include "cli/iceblox/view.h"
#include "cli/window/window.h"

namespace skua::cli {
namespace {

using iceblox::Key;

constexpr int kFramesPerTick = kFramesPerSecond / iceblox::kTicksPerSecond;
constexpr int kFramesOfBanner = 2 * kFramesPerSecond;
constexpr const char* kHelp = "Arrows move. Space pushes. P: planner";

class Arcade {
 public:
  explicit Arcade(const IcebloxArguments& arguments)
      : arguments_(arguments),
        rules_(arguments.chosen_rules()),
        speed_(arguments.speed > 0 ? arguments.speed : (rules_.flames_chase ? 1 : 2)),
        stage_(arguments.stage),
        game_(arguments.first_level(), rules_, stage_, arguments.seed),
        before_(game_.situation()),
        is_planner_playing_(arguments.is_auto),
        window_(open_window("Iceblox", picture().size)) {}

  void run(const std::stop_token& stop) {
    for (Input input; !(input = window_->look()).quits;) {
      throw_if_requested(stop);
      take(input);
      if (!game_.is_over()) {
        for (frames_ += speed_; frames_ >= kFramesPerTick && !game_.is_over(); frames_ -= kFramesPerTick)
          tick(input);
      } else if (++banner_frames_ >= kFramesOfBanner && !go_on(input)) {
        return;
      }
      window_->show(picture());
    }
  }

  Json outcome() const {
    const iceblox::Situation& now = game_.situation();
    return {{"won", game_.is_won()},
            {"score", now.score},
            {"coins", now.coins},
            {"lives_lost", now.lives_lost},
            {"stage", stage_},
            {"plans", agent_.tally().plans},
            {"penguin", {now.penguin.cell().x, now.penguin.cell().y}}};
  }

 private:
  Canvas picture() const {
    const std::vector<Cell> path = is_planner_playing_ && !game_.is_over()
                                       ? agent_.planned_path(game_.situation())
                                       : std::vector<Cell>();
    return draw(IcebloxView{before_, game_.situation(), game_.is_over() ? 1 : 1.0 * frames_ / kFramesPerTick,
                            stage_, is_planner_playing_, path, message_, game_.is_over()});
  }

  void say(std::string message, std::optional<Sound> sound = std::nullopt) {
    if (message == message_) return;
    message_ = std::move(message);
    print_message(message_ + '\n');
    if (sound) window_->play(*sound);
  }

  void take(const Input& input) {
    for (const Button button : input.pressed) {
      if (button <= Button::space) pressed_ = static_cast<Key>(button);
      if (button > Button::p || is_planner_playing_ == (button == Button::p) || game_.is_over()) continue;
      is_planner_playing_ = button == Button::p;
      agent_.reset();
      say(is_planner_playing_ ? "The planner is playing. Any arrow stops it." : "You have control.");
    }
  }

  void tick(const Input& input) {
    const iceblox::Situation& now = game_.situation();
    before_ = now;
    const std::size_t failures = agent_.tally().failures;
    // A tap between two cells is kept until the penguin can act on it.
    const Key held = input.held && *input.held <= Button::space ? static_cast<Key>(*input.held) : Key::none;
    const Key own = now.takes_keys() || now.dead_ticks > 0
                        ? std::exchange(pressed_, std::nullopt).value_or(held)
                        : Key::none;
    game_.tick(is_planner_playing_ ? agent_.choose_key(now) : own);
    if (game_.is_won()) {
      say(fmt::format("Level {} cleared!", stage_), Sound::success);
    } else if (now.lives_lost > before_.lives_lost) {
      say(game_.is_lost() ? "Game over. Enter plays again."
                          : fmt::format("Caught! Lives left: {}", 1 + iceblox::kSpareLives - now.lives_lost),
          Sound::failure);
    } else if (now.coins > before_.coins) {
      say(fmt::format("{} a coin. {} to go.", is_planner_playing_ ? "The plan got" : "You got",
                      now.coins_left()),
          Sound::success);
    } else if (agent_.tally().failures > failures) {
      say("The planner found no plan.", Sound::failure);
    }
  }

  /// False if there is nothing more to play.
  bool go_on(const Input& input) {
    if (game_.is_won() && !arguments_.level.empty()) return false;
    if (game_.is_won()) {
      const iceblox::Situation end = game_.situation();
      ++stage_;
      game_ = {iceblox::random_level(rules_, stage_, arguments_.seed),
               rules_,
               stage_,
               arguments_.seed,
               end.score,
               end.lives_lost};
    } else if (std::ranges::count(input.pressed, Button::enter) > 0) {
      stage_ = arguments_.stage;
      game_ = {arguments_.first_level(), rules_, stage_, arguments_.seed};
    } else {
      return true;
    }
    before_ = game_.situation();
    agent_.reset();
    pressed_.reset();
    banner_frames_ = frames_ = 0;
    message_ = kHelp;
    return true;
  }

  const IcebloxArguments& arguments_;
  const iceblox::Rules& rules_;
  int speed_;
  int stage_;
  iceblox::Game game_;
  iceblox::Situation before_;
  iceblox::Agent agent_{loop::Pace::real_time};
  bool is_planner_playing_;
  std::optional<Key> pressed_;
  std::string message_ = kHelp;
  int frames_ = 0;
  int banner_frames_ = 0;
  std::unique_ptr<Window> window_;
};

}  // namespace

ExitStatus play_iceblox_in_window(const IcebloxArguments& arguments, const std::stop_token& stop) {
  Arcade arcade(arguments);
  arcade.run(stop);
  if (arguments.json) print_json(arcade.outcome());
  return ExitStatus::success;
}

}  // namespace skua::cli
