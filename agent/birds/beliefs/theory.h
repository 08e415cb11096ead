#pragma once

// What an agent takes to govern a bird's flight. It is all in terms of what can be seen.

#include <memory>

#include "agent/birds/beliefs/frame.h"
#include "physics/birds/level.h"

namespace skua::birds {

class Laws;

/// What a force acts on, besides birds.
enum class Reach : std::uint8_t { moving_blocks, nothing_else, everything, blocks_but_repels_its_like };
inline constexpr std::size_t kReaches = 4;

struct Theory {
  double gravity = 1;  ///< A factor, which is negative if things fall upwards.
  double launch = 1;
  std::shared_ptr<const Laws> laws = nullptr;  ///< Forces that it has found.
  Reach reach = Reach::nothing_else;
  Frame frame{};  ///< In which the laws are written. They say nothing of a game that is mirrored otherwise.
};

/// A push within a box, of which a player is told.
struct Gust {
  Box region;
  Point push;
};

/// An object that a law may refer to.
struct Landmark {
  ObjectType type;
  Box box;
  SceneId id{};
};

/// What in a scene bears on a flight, in the frame of the models.
struct Influences {
  std::vector<Gust> gusts{};
  std::vector<Landmark> landmarks{};
  /// The middle of the platforms, or else the first pig. It moves with the rest when a task is shifted.
  Point site{};
  const Laws* laws = nullptr;
};

/// With no laws.
Influences influences_in(const Scene& scene, const Rules& told, Frame frame = {});

/// The kind of an object whose force a player is told of, or null.
KindPtr told_kind(const ObjectType& type, const Rules& told);

}  // namespace skua::birds
