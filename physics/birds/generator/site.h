#pragma once

#include "physics/birds/generator/generator.h"
#include "support/random.h"

namespace skua::birds {

/// A place where a pig or TNT could stand.
struct Spot {
  Point floor;
  double width_u;
  double height_u;
  bool is_sheltered;
};

/// Puts structures into a level, at the sizes of a rule set, and notes the free spots in them.
class Site {
 public:
  Site(Level& level, const Rules& rules, Difficulty difficulty, Random& random)
      : level_(level), rules_(rules), difficulty_(difficulty), random_(random) {}

  /// Builds something on the floor of `plot`, within its width and height. Returns the height of its top.
  double build(const Box& plot);
  void add_platform(const Box& box);
  /// A slope that rises from left to right, along the top of the platform.
  void add_ramp(Point foot, Point top);
  /// Returns the height of its top.
  double stand(const ObjectType& type, Point floor, bool upright = false);
  Box size_of(const ObjectType& type, bool upright = false) const;

  std::vector<Spot> spots;

 private:
  struct Column {
    BlockShape shape;
    bool upright;
    int count;
  };

  ObjectType block(BlockShape shape) const { return {Category::block, shape, material_}; }
  void choose_material();
  double stack(const Column& column, Point floor);
  double build_storey(BlockShape beam, int bays, Point floor, double ceiling_y);
  double build_house(const Box& plot);
  double build_pyramid(const Box& plot);
  double build_yard(const Box& plot);
  double crown(Point floor, double width_u, double ceiling_y);

  Level& level_;
  const Rules& rules_;
  Difficulty difficulty_;
  Random& random_;
  Material material_ = Material::wood;
};

}  // namespace skua::birds
