#pragma once

#include <vector>

#include "planner/heuristics/width.h"
#include "planner/lifted/space.h"

namespace skua::lifted {

using heuristics::Width;

/// States are grouped by their unmet goals and their marks, and compared within a group. Only what a step
/// changes is looked at, and is paired only with the facts of tables that have few rows: those tell where an
/// agent is and what it is doing.
class Novelty {
 public:
  explicit Novelty(const Space& space) : space_(space) {}

  /// For the successors of the present state.
  void choose_partners();
  /// Of the state that was last previewed, which then counts as seen.
  Width note_next();

 private:
  bool is_new(std::uint64_t feature);

  const Space& space_;
  std::vector<AtomId> partners_;
  /// A bit for each hash. A collision merely makes a state wait.
  std::vector<bool> is_seen_ = std::vector<bool>(std::size_t{1} << 24);
};

}  // namespace skua::lifted
