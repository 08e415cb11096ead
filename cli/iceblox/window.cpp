// Joins the Iceblox arcade to a window: buttons go in; pictures, messages and sounds come out.

#include "cli/window/window.h"

#include <nlohmann/json.hpp>

#include "agent/iceblox/arcade.h"
#include "cli/console.h"
#include "cli/iceblox/commands.h"
#include "cli/iceblox/view.h"

namespace skua::cli {
namespace {

using iceblox::Arcade;
using iceblox::Controller;
using iceblox::Key;

Arcade::Options arcade_options(const IcebloxArguments& arguments) {
  Arcade::Options options{.rules = &arguments.chosen_rules(),
                          .first_stage = arguments.stage,
                          .seed = arguments.seed,
                          .frames_per_second = kFramesPerSecond,
                          .controller = arguments.is_auto ? Controller::planner : Controller::player};
  if (!arguments.level.empty()) options.level = arguments.first_level();
  if (arguments.speed > 0) options.speed = arguments.speed;
  return options;
}

Key key_of(std::optional<Button> button) {
  return button && *button <= Button::space ? static_cast<Key>(*button) : Key::none;
}

void press(Arcade& arcade, Button button) {
  if (button == Button::p) {
    arcade.hand_over_to_planner();
  } else if (button == Button::enter) {
    arcade.play_again();
  } else {
    arcade.press(key_of(button));
  }
}

Canvas picture_of(const Arcade& arcade) {
  const std::string message =
      arcade.message().empty() ? "Arrows move. Space pushes. P: planner" : arcade.message();
  return draw(IcebloxView{arcade.previous(), arcade.game().situation(), arcade.share_of_tick(),
                          arcade.stage(), arcade.controller() == Controller::planner, arcade.planned_path(),
                          message, arcade.game().is_over()});
}

}  // namespace

ExitStatus play_iceblox_in_window(const IcebloxArguments& arguments, const std::stop_token& stop) {
  using Tone = iceblox::Announcement::Tone;
  Arcade arcade(arcade_options(arguments));
  const std::unique_ptr<Window> window = open_window("Iceblox", picture_of(arcade).size);
  for (Input input; !arcade.is_finished() && !(input = window->look()).quits && !stop.stop_requested();) {
    for (const Button button : input.pressed) press(arcade, button);
    arcade.advance(key_of(input.held));
    for (const auto& [text, tone] : arcade.take_announcements()) {
      print_message(text + '\n');
      if (tone != Tone::neutral) window->play(tone == Tone::success ? Sound::success : Sound::failure);
    }
    window->show(picture_of(arcade));
  }
  // A game by hand cannot be played again, so even Ctrl-C keeps it.
  arguments.write_replay(arcade.recording());
  throw_if_requested(stop);
  if (arguments.json) print_json(arcade.outcome());
  return ExitStatus::success;
}

}  // namespace skua::cli
