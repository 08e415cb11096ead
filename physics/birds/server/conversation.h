#pragma once

#include <mutex>

#include "physics/birds/server/session.h"

namespace skua::birds {

enum class Role { player, observer };

/// A player's session, which observers may look at between its requests.
struct Seat {
  std::mutex mutex;
  std::optional<Session> session;
};

/// The seats by the ids that their players have given.
class Seats {
 public:
  void enter(int id, const std::shared_ptr<Seat>& seat);
  std::shared_ptr<Seat> find(int id);

 private:
  std::mutex mutex_;
  std::map<int, std::weak_ptr<Seat>> seats_;
};

struct Venue {
  const ServerOptions& options;
  Seats& seats;
  Log log;
  std::function<void()> on_request;
  std::stop_token stop;
};

/// Answers one client's requests until it leaves. Throws net::ConnectionError for a message that is cut off,
/// oversized or unknown.
void converse(net::Connection& connection, Role role, const Venue& venue);

}  // namespace skua::birds
