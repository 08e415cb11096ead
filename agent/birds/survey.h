#pragma once

#include "agent/birds/aiming.h"

namespace skua::birds {

/// A scene as convex shapes, with what touches what.
class Survey {
 public:
  /// A block, a pig, TNT or a platform.
  struct Item {
    SceneId id{};
    ObjectType type;
    Polygon hull;
    Box box;
    std::vector<const Item*> neighbours{};  ///< All that touch it.
    std::vector<const Item*> supports{};    ///< Those that it rests on.
    bool is_on_ground = false;

    bool is(Category category) const { return type.category == category; }
    bool is_round() const { return is(Category::block) && type.shape >= BlockShape::circle; }
    Point centre() const { return box.centre(); }
  };

  struct Encounter {
    const Item* item;
    Point place;
    double time_s;
  };

  /// Objects touch if they are closer than `contact_gap_u`. With 0, contacts are not worked out.
  Survey(const Scene& scene, const Rules& rules, double contact_gap_u);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  std::vector<const Item*> all(Category category) const;
  std::size_t place_of(const Item* item) const { return static_cast<std::size_t>(item - items.data()); }
  /// What an unhindered flight passes within `radius_u` of, in order, until it reaches the ground.
  std::vector<Encounter> along(const Shot& shot, double radius_u) const;

  const Ballistics ballistics;
  const double ground_y;
  std::vector<Item> items;
};

/// What a pig's death is worth: 1 if it is in the open, and more the harder it is to reach.
double pig_worth(const Survey& survey, const Survey::Item& pig, const Rules& rules);

}  // namespace skua::birds
