#pragma once

#include <cstdint>
#include <vector>

#include "physics/birds/geometry.h"
#include "physics/birds/object_type.h"

namespace skua::birds {

/// The same for an object throughout one attempt at a level.
enum class SceneId : std::uint32_t {};

struct SceneObject {
  SceneId id{};
  ObjectType type;
  Polygon outline;
  bool operator==(const SceneObject&) const = default;
};

/// All that an agent sees: labelled objects with their outlines, but no velocities and no remaining life. It
/// has one ground and one slingshot. The bird to be shot next is in the slingshot, and the others wait to its
/// left.
struct Scene {
  std::vector<SceneObject> objects;
  bool operator==(const Scene&) const = default;

  std::vector<const SceneObject*> all(Category category) const {
    std::vector<const SceneObject*> found;
    for (const SceneObject& object : objects) {
      if (object.type.category == category) found.push_back(&object);
    }
    return found;
  }
  double ground_y() const { return bounds_of(all(Category::ground).at(0)->outline).high.y; }
  Box slingshot() const { return bounds_of(all(Category::slingshot).at(0)->outline); }
};

}  // namespace skua::birds
