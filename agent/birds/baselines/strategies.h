#pragma once

// The strategies of DataLab and Eagle's Wing, rebuilt from their published descriptions and constants.

#include <span>

#include "agent/birds/survey.h"

namespace skua::birds {

class Strategies {
 public:
  struct Proposal {
    Shot shot;
    double utility = 0;
    Point target;
    Point first_obstacle;  ///< The target, if nothing is in the way.
    bool is_at_tnt = false;
  };
  using Best = std::optional<Proposal>;

  /// Both agents measure in pixels.
  static constexpr double kPxPerU = 21.333;

  Strategies(const Scene& scene, const Rules& rules);

  Best destroy_pigs() const;
  Best blow_up_tnt() const;
  Best roll_round_blocks() const;
  Best wreck_building() const;
  /// Only Eagle's Wing has this one.
  Best penetrate(bool is_first_shot) const;

  const Survey survey;
  const std::vector<BirdKind> birds;

 private:
  using Item = Survey::Item;

  /// An arc to a target, with no platform in the way.
  struct Approach {
    Proposal proposal;
    std::vector<const Item*> blocks_in_way;
    int pigs_on_path = 0;
    double cost = 0;
  };

  BirdKind bird() const { return birds.front(); }
  std::vector<Approach> approaches(const Item& target, Point point) const;
  bool suits_present_bird(const Approach& approach) const;
  double blast_value(const Item& tnt) const;
  std::vector<std::vector<const Item*>> buildings() const;
  double wrecking_value(const Item& target, const Box& building, std::span<const Item* const> blocks) const;
};

}  // namespace skua::birds
