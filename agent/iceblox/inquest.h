#pragma once

// Why a life was lost. It is judged from the game alone, so it holds for a person as for the planner.

#include <optional>
#include <string>

#include "agent/iceblox/recording.h"
#include "support/json.h"

namespace skua::iceblox {

enum class Cause : std::uint8_t { walked_in, lingered, let_in, new_flame, dead_end, surrounded, no_way_out };
inline constexpr auto kCauseNames = std::to_array<std::string_view>(
    {"walked in", "lingered", "let a flame in", "new flame", "dead end", "surrounded", "no way out"});

struct Loss {
  /// The last moment at which a key was safe, as Danger judges it.
  struct WayOut {
    long tick;
    Key key;
    Key pressed;
  };

  long tick;
  Cell cell;
  int flame;
  Cause cause = Cause::no_way_out;
  std::optional<WayOut> way_out{};
};

std::vector<Loss> losses_in(const Round& round);

/// In a sentence or two.
std::string explain(const Loss& loss);
Json to_json(const std::vector<Loss>& losses);

}  // namespace skua::iceblox
