#pragma once

#include "physics/birds/server/session.h"

namespace skua::birds {

/// Answers one client's requests until it leaves. Throws net::ConnectionError for a message that is cut off,
/// oversized or unknown.
void converse(net::Connection& connection, const ServerOptions& options, const Log& log,
              const std::stop_token& stop);

}  // namespace skua::birds
