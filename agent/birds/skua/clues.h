#pragma once

// The numbers from which the critic judges whether a plan kills a pig. They describe the pig's surroundings
// and the plan's course relative to the pig, so they say nothing of which level it is in.

#include "agent/birds/skua/course.h"
#include "agent/birds/skua/proposals.h"
#include "agent/birds/skua/structure.h"

namespace skua::birds {

struct Clue {
  std::string_view name;
  double value;
};

/// Always with the same names in the same order. The critic must be trained again if a meaning changes.
using Clues = std::vector<Clue>;

class ClueFinder {
 public:
  /// The survey and the rules must outlive it. The roughness is that of the outlines.
  ClueFinder(const Survey& survey, const Rules& rules, double roughness);

  /// For each pig, in the scene's order.
  std::vector<Clues> clues_of(const Proposal& proposal, BirdKind bird) const;
  double worth_of(std::size_t pig) const { return pigs_[pig].worth; }
  const Course::Fate& fate_of(std::size_t pig, const Course& course) const {
    return course.fates[survey_.place_of(pigs_[pig].item)];
  }

 private:
  /// How a block stands to a pig.
  struct Bearing {
    std::size_t block;
    Point offset_u;   ///< From the pig.
    double openness;  ///< 1 with nothing between them.
    double carried;   ///< The share of the pig's weight that reaches it.
    double mass;
    double fall_chance = 0;
  };

  struct Pig {
    const Survey::Item* item;
    double worth;
    std::vector<Bearing> bearings;
    Clues surroundings{};
  };

  std::vector<Bearing> bearings_of(const Survey::Item& pig) const;
  void add_surroundings(Clues& clues, const Pig& pig) const;
  void add_room(Clues& clues, const Pig& pig) const;
  void add_way_to_pig(Clues& clues, const Pig& pig, const Course& course) const;
  void add_collapse(Clues& clues, const Pig& pig, const Course& course) const;
  void add_moved_blocks(Clues& clues, const Pig& pig, const Course& course) const;
  void add_first_hit(Clues& clues, const Pig& pig, const Course& course) const;

  const Rules& rules_;
  const Survey& survey_;
  Structure structure_;
  std::vector<Pig> pigs_;
};

}  // namespace skua::birds
