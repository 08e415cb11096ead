#pragma once

#include <string>

#include "cli/window/canvas.h"
#include "physics/iceblox/game.h"

namespace skua::cli {

struct IcebloxView {
  const iceblox::Situation& before;
  const iceblox::Situation& now;
  double share_of_tick;  ///< How far things are drawn on their way from `before` to `now`.
  int stage;
  bool is_planner_playing;
  const std::vector<Cell>& path;
  const std::string& message;
  bool is_banner;  ///< The message stands over the board.
};

Canvas draw(const IcebloxView& view);

}  // namespace skua::cli
