#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "planner/dynamics/state.h"
#include "planner/numeric/finder.h"
#include "support/random.h"

namespace skua::numeric {

enum class VisitId : std::uint32_t {};

/// States, each with the way to it. The first is the initial state.
class Visits {
 public:
  explicit Visits(std::size_t words) : words_(words) {}

  VisitId add(const dynamics::Word* state, VisitId parent, std::span<const ground::ActionId> actions);
  const dynamics::Word* state_of(VisitId id) const { return &states_[index(id) * words_]; }
  std::size_t depth_of(VisitId id) const { return visits_[id].depth; }
  Actions way_to(VisitId id) const;
  std::size_t bytes() const;

 private:
  struct Visit {
    VisitId parent;
    std::size_t first_action;
    std::size_t depth;
  };

  std::size_t words_;
  IdVector<VisitId, Visit> visits_;
  std::vector<dynamics::Word> states_;
  Actions actions_;
};

/// For each niche, the best state that has been seen in it, as in MAP-Elites (Mouret and Clune, 2015).
class Archive {
 public:
  /// More is better, and then a shorter way.
  struct Merit {
    double amount;
    std::size_t depth;
  };

  bool would_keep(std::uint64_t niche, Merit merit) const;
  void keep(std::uint64_t niche, Merit merit, VisitId visit, double estimate);
  /// Low estimates are favoured, and then niches that have seldom been drawn. The archive must not be empty.
  VisitId draw(Random& random);
  bool empty() const { return elites_.empty(); }
  std::size_t bytes() const;

 private:
  struct Elite {
    Merit merit{};
    VisitId visit{};
    std::uint32_t draws = 0;
    double level = 0;
    std::size_t place = 0;  ///< In its level.
  };
  struct Level {
    double estimate;
    std::vector<Elite*> elites{};
  };

  std::vector<Level>::iterator level_of(double estimate);

  std::unordered_map<std::uint64_t, Elite> elites_;
  std::vector<Level> levels_;  ///< In order, and none is empty.
};

}  // namespace skua::numeric
