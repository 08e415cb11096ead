#pragma once

// Which subsolvers run, with which shares, for which features of a task. An aim is a row of phases. All
// begin alike, and a phase only adds to the pool, so an aim that asks for more never ends with less.

#include "planner/lifted/census.h"
#include "planner/solver/options.h"
#include "planner/solver/pool.h"

namespace skua::solver {

struct Entry {
  /// It joins when the entries before it have nothing left to do.
  static constexpr Work kNextTier = Work{1} << 50;

  std::string_view name;
  std::function<std::unique_ptr<Subsolver>(const Setting&)> make;
  double share = 1;
  /// It joins after this much of the phase's work, or sooner if no other has anything to do.
  Work delay = 0;
  /// Until it has had this much work, it need not wait for its share, and a spell waits for it.
  Work trial = 0;
  /// A second one with another seed is worth as much as twice the work, since it starts again and again.
  bool has_twin = false;
};

/// It ends when its work is spent, its subsolvers have nothing to do, a search has run out, or it has the
/// plans that it wants.
struct Phase {
  std::string_view name;
  model::Goal goal = model::Goal::whole;
  /// 0 to end at its first plan, 1 to look for ever better ones, and more to end when the pool has so many.
  std::size_t plans_wanted = 1;
  Work allowance = Allowance::kEndless;
  std::vector<Entry> entries{};
  std::string features{};  ///< In words.
  double cost_tolerance = pddl::kTolerance;
  /// A search that runs out without a proof ends the phase only after this much work, since a plan may lie
  /// off its grid.
  Work grace = 0;
  /// If it is set, the phase ends early once the gap is narrow, or after this much work if the latter half
  /// has gained nothing.
  std::optional<Work> spell = std::nullopt;
  /// Asked between batches, with the work of the phase and the run so far, whether the next phase is due.
  std::function<bool(Work, const Statistics&)> gives_way = nullptr;
  /// The subsolvers that it shares with the phase before go on where they were.
  bool resumes = false;

  /// It improves until a limit or a proof ends the run, so no subsolver is hurried at the others' expense.
  bool is_open_ended() const { return resumes && plans_wanted == 1; }
};

/// What a phase is chosen by.
struct Situation {
  model::Model& model;
  const Options& options;
  const Pool& pool;
  const Statistics& so_far;
  const Budget& budget;
  lifted::Census* census = nullptr;  ///< Null if the model was grounded before the run.
};

/// Empty if the phase has nothing to do. It may ground the task.
using PhaseChoice = std::optional<Phase> (*)(const Situation&);

std::vector<PhaseChoice> phases_for(Aim aim);

}  // namespace skua::solver
