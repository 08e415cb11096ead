#pragma once

#include <vector>

#include "physics/birds/camera.h"
#include "physics/birds/kind.h"
#include "support/source_file.h"

namespace skua::birds {

/// A block, a pig, TNT, a platform, or a kind from the catalogue.
struct Placement {
  ObjectType type;
  Point position;
  double rotation_deg = 0;
  Point scale{1, 1};  ///< Only what cannot move has one.
  KindPtr kind = nullptr;
  VectorFormula
      path{};  ///< Of a platform: how far it is from its position, by the time since the level began.
  bool operator==(const Placement&) const = default;

  Pose pose() const { return {position, to_radians(rotation_deg)}; }
  /// Before it is placed.
  Polygon outline(const Rules& rules) const;
  BodyRules body(const Rules& rules) const;
};

struct Level {
  int width = 1;  ///< In lengths of ground.
  std::vector<BirdKind> birds;
  Point slingshot;
  std::vector<Placement> objects;
  std::optional<Camera> camera = std::nullopt;
  bool has_score = false;               ///< The original game's levels have no <Score>.
  bool is_named_as_novphy = false;      ///< Its file is called like type010203.xml.
  std::vector<VectorFormula> forces{};  ///< Accelerations on birds.
  bool operator==(const Level&) const = default;
};

/// Reads a Science Birds level file. Throws InputError.
Level read_level(const SourceFile& file);
/// In a form that the real game loads.
std::string write_level(const Level& level);

struct Inference {
  const Rules* rules;
  bool is_sure;  ///< Otherwise only the level's header speaks for them.
};

/// The rule set that the level was made for: by its kinds, by the sizes at which its objects rest on each
/// other, or else by its header.
Inference weigh_rules(const Level& level);
inline const Rules& infer_rules(const Level& level) {
  return *weigh_rules(level).rules;
}

}  // namespace skua::birds
