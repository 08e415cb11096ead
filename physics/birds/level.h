#pragma once

#include <vector>

#include "physics/birds/geometry.h"
#include "physics/birds/object_type.h"
#include "support/source_file.h"

namespace skua::birds {

/// A block, a pig, TNT or a platform.
struct Placement {
  ObjectType type;
  Point position;
  double rotation_deg = 0;
  Point scale{1, 1};  ///< Only platforms have one.
  bool operator==(const Placement&) const = default;
};

struct Level {
  int width = 1;  ///< In lengths of ground.
  std::vector<BirdKind> birds;
  Point slingshot;
  std::vector<Placement> objects;
  bool operator==(const Level&) const = default;
};

inline constexpr std::size_t kMaxLevelObjects = 20'000;

/// Reads a Science Birds level file. Throws InputError.
Level read_level(const SourceFile& file);

}  // namespace skua::birds
