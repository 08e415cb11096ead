#pragma once

// What an agent takes to govern a bird's flight. It is all in terms of what can be seen.

#include "physics/birds/level.h"
#include "physics/birds/scene.h"
#include "support/json.h"

namespace skua::birds {

/// What a force acts on, besides birds.
enum class Reach : std::uint8_t { moving_blocks, nothing_else, everything, blocks_but_repels_its_like };
inline constexpr std::size_t kReaches = 4;

/// A force that goes with a kind of object, or with a place.
struct Field {
  enum class Form : std::uint8_t { within_object, around_object, towards_object, at_place };

  Form form = Form::within_object;
  ObjectType source{};
  /// From the source's centre, or from the origin for a place. For an attraction, `high.x` is its radius.
  Box extent{};
  Point push{};
  double pull = 0;  ///< At a distance of 1.
  int power = 1;    ///< Of the distance, by which the pull grows.
  /// Of several objects that look like the source of an attraction, it is the one that lies most nearly so
  /// from a pig.
  Point from_pig{};
  Reach reach = Reach::moving_blocks;
};

/// A field as it lies in one scene.
struct Influence {
  Field field;
  Box region;
  SceneId source{};

  bool attracts() const { return field.form == Field::Form::towards_object; }
  /// On a round body. `centre` is where the source is now.
  std::optional<Point> force_on(Point position, double radius_u, Point centre) const;
  /// A kind that gives a world this force.
  KindPtr as_kind() const;
};

struct Theory {
  double gravity = 1;  ///< A factor, which is negative if things fall upwards.
  double launch = 1;
  std::vector<Field> fields{};

  std::vector<Influence> influences_in(const Scene& scene) const;
};

/// What a player is told of the normal game.
Theory told_theory(const Rules& rules);

/// From the pig that is first in the scene, or else from the origin.
Point offset_from_pig(const Scene& scene, Point place);

std::string describe(const Field& field);
Json to_json(const Field& field);
/// Throws a JSON exception or std::invalid_argument.
Field field_from(const Json& object);

}  // namespace skua::birds
