#pragma once

#include <vector>

#include "physics/birds/camera.h"
#include "physics/birds/rules.h"
#include "support/source_file.h"

namespace skua::birds {

/// A block, a pig, TNT or a platform.
struct Placement {
  ObjectType type;
  Point position;
  double rotation_deg = 0;
  Point scale{1, 1};  ///< Only platforms have one.
  bool operator==(const Placement&) const = default;

  Pose pose() const { return {position, to_radians(rotation_deg)}; }
  /// Before it is placed.
  Polygon outline(const Rules& rules) const;
};

struct Level {
  int width = 1;  ///< In lengths of ground.
  std::vector<BirdKind> birds;
  Point slingshot;
  std::vector<Placement> objects;
  std::optional<Camera> camera = std::nullopt;
  bool has_score = false;  ///< The original game's levels have no <Score>.
  bool operator==(const Level&) const = default;
};

/// Reads a Science Birds level file. Throws InputError.
Level read_level(const SourceFile& file);
/// In a form that the real game loads.
std::string write_level(const Level& level);

/// The rule set that the level was made for: by the sizes at which its blocks touch, or else by its header.
const Rules& infer_rules(const Level& level);

}  // namespace skua::birds
