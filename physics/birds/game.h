#pragma once

#include <optional>
#include <stop_token>

#include "physics/birds/world.h"

namespace skua::birds {

struct Shot {
  double angle_deg = 0;                        ///< Above the horizontal.
  std::optional<double> tap_s = std::nullopt;  ///< After release.
  bool operator==(const Shot&) const = default;
};

/// One attempt at a level, a whole shot at a time. A stop request throws Stopped.
class Game {
 public:
  /// Lets the level settle, since objects may start inside each other.
  Game(const Level& level, const Rules& rules, std::stop_token stop = {});

  /// Plays the shot out, until the world is stable. The game must not be over.
  void shoot(const Shot& shot);

  bool is_won() const { return world_.pigs_left() == 0; }
  bool is_over() const { return is_won() || world_.birds_left() == 0; }
  /// With the bonus for unused birds, once the level is won.
  int score() const;
  const World& world() const { return world_; }

 private:
  void run(double longest_s, std::optional<double> tap_s);

  const Rules* rules_;
  World world_;
  std::stop_token stop_;
};

}  // namespace skua::birds
