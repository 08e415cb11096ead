#pragma once

// What hits and blasts do to bodies, and what that pays.

#include <deque>

#include "physics/birds/bodies.h"

namespace skua::birds {

/// The consequences of one step or tap. It lives only as long as they take to work out.
class Damage {
 public:
  Damage(const Rules& rules, Bodies& bodies, long step) : rules_(rules), bodies_(bodies), step_(step) {}

  void deal(const std::vector<Hit>& hits);
  void kill(Entity& entity);
  void explode(Entity& source, const Blast& blast);
  /// Sets off the blasts, and those that they cause, and clears the dead away.
  void finish();

  int points = 0;
  std::vector<Circle> blasts;

 private:
  void suffer(Entity& victim, const Entity& other, Point velocity_of_other);
  void hurt(Entity& victim, double damage);

  const Rules& rules_;
  Bodies& bodies_;
  long step_;
  std::deque<std::pair<Point, Blast>> fuses_;
  std::vector<Entity*> dead_;
};

}  // namespace skua::birds
