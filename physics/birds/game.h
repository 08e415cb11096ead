#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "physics/birds/world.h"

namespace skua::birds {

struct Shot {
  double angle_deg = 0;                        ///< Above the horizontal.
  std::optional<double> tap_s = std::nullopt;  ///< After release.
  double power = 1;                            ///< The share of a full pull.
  /// Take the next shot this long after this one, or as soon as there is a bird, without waiting for things
  /// to stop.
  std::optional<double> next_after_s = std::nullopt;
  bool operator==(const Shot&) const = default;
};

/// One attempt at a level. It can be copied, as a World can. A stop request throws Stopped.
class Game {
 public:
  /// Called after each step.
  using Spectator = std::function<void(const Game&)>;

  /// Lets the level settle, since objects may start inside each other.
  Game(const Level& level, const Rules& rules, std::stop_token stop = {});
  /// Goes on from a world as it is.
  explicit Game(World world, std::stop_token stop = {}) : world_(std::move(world)), stop_(std::move(stop)) {}

  /// Plays the shot out, until the next one is due or the game is over. There must be a bird left. `taps_now`
  /// is asked before each step, for a player who watches the flight. Returns the shot as it was played.
  Shot shoot(Shot shot, const Spectator& spectator = nullptr,
             const std::function<bool()>& taps_now = nullptr);

  // The same, a step at a time.
  /// Waits for a bird to reach the slingshot, and lets it go.
  void release(const Shot& shot);
  void step();
  /// Whether the world is stable, or has been given long enough.
  bool is_resting() const { return world_.is_stable() || world_.time_s() >= give_up_s_; }
  void run_to_rest();

  bool is_won() const { return world_.pigs_left() == 0; }
  bool is_over() const { return is_won() || (world_.birds_left() == 0 && is_resting()); }
  /// With the bonus for unused birds, once the level is won.
  int score() const;
  const World& world() const { return world_; }
  World take_world() && { return std::move(world_); }

 private:
  bool is_due(double time_s) const { return world_.time_s() >= time_s - world_.rules().world.step_s / 2; }

  World world_;
  std::stop_token stop_;
  std::optional<double> tap_at_s_;
  double give_up_s_ = 0;
};

/// What happens to a level before the first shot.
struct Settling {
  int pigs_lost = 0;
  int others_lost = 0;
  int displaced = 0;  ///< Objects that end more than about their own size from where they began.

  bool stands() const { return pigs_lost + others_lost + displaced == 0; }
};

Settling settling_of(const Level& level, const Rules& rules, const std::stop_token& stop = {});

}  // namespace skua::birds
