#pragma once

#include <stop_token>

#include "agent/iceblox/inquest.h"
#include "agent/loop/executive.h"

namespace skua::iceblox {

struct Outcome {
  Round round;
  Game end;
  std::vector<Loss> losses{};
  loop::Tally tally{};
};

/// Lets the agent play a level without a window. It gives up after an hour of game time. A stop request
/// throws Stopped.
Outcome play_headless(const Game& start, int stage, const std::stop_token& stop = {});

Json to_json(const Outcome& outcome);

}  // namespace skua::iceblox
