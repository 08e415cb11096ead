#pragma once

// Objects and forces beyond those of the usual game. Each file in kinds/ adds its own to the catalogue, and
// the reader, the writer, the world and the views need no change for it.

#include <functional>
#include <map>
#include <memory>

#include "physics/birds/rules.h"

namespace skua::birds {

/// A body that a force may act on.
struct Subject {
  const ObjectType& type;
  const BodyRules& body;
  Point position;
  Point velocity;
  const Polygon& outline;
  /// It has hit the source of the force, and has not been out of its reach since.
  bool has_hit_source;
  double flight_s;  ///< Since a bird was launched, and 0 for anything else.

  /// `region` is convex, and runs counter-clockwise.
  bool reaches(const Polygon& region) const {
    return bounds_of(outline).overlaps(bounds_of(region)) &&
           separation(region, convex_hull(outline)).gap_u < 0;
  }
  bool is_moving() const {
    constexpr double kSlowestUPerS = 0.1;
    return velocity.length() > kSlowestUPerS;
  }
  bool is_bird_or_block() const {
    return type.category == Category::bird || type.category == Category::block;
  }
};

/// The object that a force comes from.
struct Emitter {
  Pose pose;
  Polygon outline;

  Point turned(Point vector) const { return placed({vector}, {{}, pose.angle_rad}).front(); }
};

/// Asked in every step for every body that can move. Empty if the body is out of its reach.
using Force = std::function<std::optional<Point>(const Subject&, const Emitter&)>;

struct Kind {
  std::string_view element = "Novelty";  ///< Its tag in a level file.
  std::string_view name{};               ///< Its `type` there.
  ObjectType type{Category::haze};       ///< All that a player sees of it.
  /// Of what cannot move, before the level scales it. A haze without one is not seen.
  Polygon outline{};
  /// Changes the body that `type` has under the rules.
  std::function<void(BodyRules&, const Rules&)> adapt = nullptr;
  std::function<Force(const Rules&)> make_force = nullptr;
  /// It is neither seen nor felt until this many birds are gone.
  int waits_for_birds = 0;
  /// Things fall upwards, so a task needs a ceiling.
  bool needs_ceiling = false;
};

using KindPtr = std::shared_ptr<const Kind>;

struct Catalogue {
  void add(Kind kind) { kinds.push_back(std::make_shared<const Kind>(std::move(kind))); }

  std::vector<KindPtr> kinds;
  /// The usual value of each number that Rules::settings may change.
  std::map<std::string, double> settings;
};

const Catalogue& catalogue();

}  // namespace skua::birds
