#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/window/canvas.h"

namespace skua::cli {

inline constexpr int kFramesPerSecond = 30;

/// The first five are in the order of Iceblox's keys.
enum class Button { up, down, left, right, space, p, enter };
enum class Sound { success, failure };

struct Input {
  bool quits = false;
  std::vector<Button> pressed;  ///< Since the last look.
  std::optional<Button> held;   ///< The latest of those that are still down.
  Spot pointer;                 ///< On the canvas.
  bool is_mouse_down = false;
  bool is_clicked = false;  ///< The mouse's button has gone down since the last look.
};

class Window {
 public:
  virtual ~Window() = default;
  virtual Input look() = 0;
  /// Draws a frame, and waits until the next is due.
  virtual void show(const Canvas& canvas) = 0;
  /// Silent if there is no sound device.
  virtual void play(Sound sound) = 0;
};

/// Loads the SDL2 part of skua, which is apart because linking SDL2 would slow the start of every command.
/// Throws std::runtime_error if there is no such part, or no display.
std::unique_ptr<Window> open_window(const std::string& title, Spot size);

}  // namespace skua::cli
