#include "physics/birds/rules.h"

#include <stdexcept>

#include <box2d/b2_settings.h>

#include "support/strong_id.h"

namespace skua::birds {

Collider Collider::from(const Polygon& outline) {
  constexpr double kSmallestPieceU2 = 1e-4;  // Box2D asserts on slivers.
  Collider collider{convex_pieces(outline, b2_maxPolygonVertices)};
  std::erase_if(collider.pieces, [](const Polygon& piece) { return signed_area(piece) < kSmallestPieceU2; });
  return collider;
}

BodyRules Rules::body_of(const ObjectType& type) const {
  switch (type.category) {
    case Category::pig:
      return pigs[index(type.pig)];
    case Category::bird:
      return birds[index(type.bird)].body;
    case Category::tnt:
      return tnt;
    case Category::egg:
      return egg;
    case Category::block:
      break;
    default:
      throw std::invalid_argument(type.label() + " cannot move");
  }
  BodyRules block = blocks[index(type.shape)];
  block.surface = materials[index(type.material)].surface;
  block.mass *= materials[index(type.material)].mass_factor;
  return block;
}

double Rules::bird_gravity_u_per_s2(BirdKind bird) const {
  return world.gravity_u_per_s2 * birds[index(bird)].body.gravity_scale;
}

}  // namespace skua::birds
