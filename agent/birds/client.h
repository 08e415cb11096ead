#pragma once

#include "agent/birds/play.h"
#include "physics/birds/server/protocol.h"

namespace skua::birds {

struct ClientOptions {
  Dialect dialect = Dialect::phyq;
  /// Empty to tell them from the shapes in each level's first state.
  const Rules* rules = nullptr;
  std::size_t max_levels = SIZE_MAX;
  /// Called when the rules are first known, and again if they change. An agent otherwise lasts from level to
  /// level.
  std::function<std::unique_ptr<Agent>(const Rules&)> make_agent = nullptr;
  std::function<void(const Turn&)> on_turn = nullptr;
  std::function<void(int level, const Rules&, const Outcome&)> on_level = nullptr;
};

/// Plays each level of a Science Birds server once. Throws net::ConnectionError, or InputError for a state
/// that cannot be read.
void play_server(net::Connection& connection, const ClientOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
