#pragma once

// How a blow spreads through a scene: what carries what, and what would fall where.

#include "agent/birds/survey.h"

namespace skua::birds {

class Structure {
 public:
  struct Link {
    const Survey::Item* from;
    const Survey::Item* to;
    double strength;  ///< From 0 to 1.
  };

  Structure(const Survey& survey, const Rules& rules);

  /// Its mass, with a part of what it carries.
  double heft(const Survey::Item& item) const;
  /// The level momentum that topples it half the time.
  double stability(const Survey::Item& item) const;

  /// The share of a shove that passes to a neighbour.
  std::vector<Link> jostles;
  /// From an object to a support, with the chance that it falls when that does.
  std::vector<Link> dependences;
  /// From a block to what it may land on when it falls.
  std::vector<Link> falls;

 private:
  std::size_t place_of(const Survey::Item& item) const;
  void add_loads();
  void add_neighbours(const Survey::Item& item);
  void add_falls_on(const Survey::Item& victim);
  bool is_shielded(Point from, Point to) const;

  const Survey& survey_;
  const Rules& rules_;
  std::vector<double> masses_;
  std::vector<double> loads_;
};

/// The blocks that stand between the slingshot and a pig, on a path that no platform bars.
std::vector<const Survey::Item*> cover_in(const Survey& survey, double bird_radius_u);

}  // namespace skua::birds
