#pragma once

#include <string>

#include "agent/iceblox/recording.h"

namespace skua::iceblox {

/// One self-contained HTML page that plays the rounds back, with the plans and the cause of each lost life.
/// `level` is the path of the level's file, or empty for the random levels of `seed`.
std::string replay_page(const Recording& recording, const std::string& level, std::uint64_t seed);

}  // namespace skua::iceblox
