#pragma once

#include <functional>
#include <vector>

#include "physics/birds/game.h"
#include "physics/birds/server/course.h"

namespace skua::birds {

struct ServedLevel {
  std::string name;
  Level level;
  const Rules* rules = nullptr;
  bool is_novel = false;
};

/// Follows one client's games.
class Witness {
 public:
  virtual ~Witness() = default;
  /// `level` is a place in the server's list.
  virtual void begin(std::size_t level, const Game& game) = 0;
  /// Before the bird leaves.
  virtual void shot(const Shot& shot, const Game& game) = 0;
  virtual void step(const Game& game) = 0;
  /// The game is over, or the client has left it.
  virtual void end(const Game& game) = 0;
  virtual void novelty(double chance, std::string_view words) = 0;
};

struct ServerOptions {
  std::vector<ServedLevel> levels;
  Dialect dialect = Dialect::phyq;
  /// Dev mode names objects and gives their life. Normal mode gives only colours, and always adds noise.
  bool is_dev_mode = true;
  std::uint64_t seed = 0;
  /// Called from any thread, but never from two at once.
  std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};
  bool is_always_noisy = false;
  /// Its training set is all the levels, unless it says otherwise.
  Evaluation evaluation{};
  /// Called for each client, on its thread.
  std::function<std::unique_ptr<Witness>()> make_witness = nullptr;
};

/// Beyond this, a newcomer takes the place of one that has never spoken, or else of the one that has been
/// silent longest.
inline constexpr std::size_t kMaxClients = 64;

/// Gives each client a game of its own, on a thread of its own, until a stop request. A bad message ends only
/// its connection. Those that come through `observers`, which may be null, watch the game of the client with
/// the same id.
void serve(net::Listener& listener, net::Listener* observers, ServerOptions options,
           const std::stop_token& stop);

}  // namespace skua::birds
