#pragma once

// Someone else's agent, as a command that speaks the game's protocol.

#include "agent/birds/replay.h"
#include "physics/birds/server/server.h"

namespace skua::birds {

struct Guest {
  std::string command;  ///< `{port}` and `{observer_port}` in it are replaced.
  /// The longest that it may take to start, and from one shot to the next.
  Seconds patience{120};
  bool wants_replays = false;
};

struct PlayedGame {
  Outcome outcome;
  Replay replay;
  double chance_of_change = 0;  ///< The highest that it reported.
  std::string words;
};

/// Serves the levels on a free loopback port, starts the command, and ends it once it has played each. The
/// first attempt at a level counts. Throws std::runtime_error if the command ends or stalls before that.
std::vector<PlayedGame> host(const Guest& guest, ServerOptions options, const std::stop_token& stop);

}  // namespace skua::birds
