#pragma once

// A game is kept as its start and its keys, since those give the same game again.

#include "agent/iceblox/intent.h"

namespace skua::iceblox {

struct Round {
  struct Tick {
    Key key;
    Intent intent{};
  };

  Game start;
  int stage;
  std::vector<Tick> ticks{};
};

/// The levels in the order in which they were played, under one rule set and on boards of one size.
using Recording = std::vector<Round>;

}  // namespace skua::iceblox
