#pragma once

#include <memory>

#include "physics/birds/level.h"
#include "physics/birds/rules.h"
#include "physics/birds/scene.h"

namespace skua::birds {

/// A level in motion: bodies, damage, explosions and score, one fixed step at a time. The same calls give the
/// same state, to the bit. The rules must outlive it.
class World {
 public:
  World(const Level& level, const Rules& rules);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Shoots the next bird at full power. There must be one.
  void launch(double angle_deg);
  /// Uses the power of the bird last launched, if it still can.
  void tap();
  void step();

  /// Whether nothing moves and every bird that was shot is gone.
  bool is_stable() const;
  double time_s() const;
  /// For damage and destruction so far.
  int score() const;
  int pigs_left() const;
  int birds_left() const;
  Scene scene() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace skua::birds
