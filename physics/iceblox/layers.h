#pragma once

// A situation as numbers, for agents that learn.

#include <vector>

#include "physics/iceblox/game.h"

namespace skua::iceblox {

inline constexpr auto kLayerNames = std::to_array<std::string_view>(
    {"rock", "ice", "coin", "cracks", "penguin", "faced", "flame", "sliding"});

/// One grid for each layer, top row first. A cell holds a count: `faced` marks the cell before the penguin,
/// and what moves is in the cell that it is on its way to.
std::vector<std::uint8_t> draw_layers(const Situation& now);

}  // namespace skua::iceblox
