#pragma once

// All that the searches for the best plan know of a task: estimates that never overrate, and moves and states
// that they may pass over. It starts with LM-cut alone, since the rest takes longer than a small task does.

#include <array>

#include "planner/optimal/landmark_cut.h"
#include "planner/optimal/orbits.h"
#include "planner/optimal/pattern_databases.h"
#include "planner/optimal/potentials.h"
#include "planner/optimal/stubborn_sets.h"

namespace skua::optimal {

/// How much a search spends on a state before it expands it.
enum class Care : std::uint8_t {
  quick,     ///< Tables and potentials, and seldom a linear program.
  thorough,  ///< Also LM-cut, and linear programs for as long as they help.
};

class Guide {
 public:
  /// The task must be one that StepTask can hold, and outlive it. Its work is added to `work`. No analysis
  /// and no estimate takes much more than `effort`.
  Guide(const dynamics::CompiledTask& task, Work effort, const Budget& budget, Work& work);

  const StepTask& task() const { return task_; }
  /// Finds mutexes, symmetries and the like. The keys of states then change.
  void prepare(const Sample& start);
  /// After `prepare`, spends about `effort` on better quick estimates for these states.
  void learn(const std::vector<Sample>& samples, Work effort);
  /// It changes whenever a quick estimate may have risen.
  std::uint32_t version() const { return version_; }

  // The estimates are for reachable states, and infinite for a dead end.
  double quick_estimate(StateView state);
  /// At least `known`, which is the best estimate so far.
  double careful_estimate(StateView state, Care care, double known);

  /// Drops from the actions that apply in a state some that no best plan needs next.
  void prune(StateView state, bool is_goal, std::vector<ActionId>& actions);
  bool has_symmetries() const { return orbits_.generator_count() > 0; }
  void minimise(dynamics::Word* key) { orbits_.minimise(key, work_); }
  /// What it has found, in words.
  std::string describe() const;

 private:
  bool solves_program(StateView state, Care care, double known);

  Work effort_;
  const Budget& budget_;
  Work& work_;
  StepTask task_;
  dynamics::Simulator simulator_;
  std::optional<LandmarkCut> cuts_;
  Mutexes mutexes_;
  Orbits orbits_;
  std::optional<PatternDatabases> databases_;
  std::optional<Potentials> potentials_;
  std::optional<StubbornSets> stubborn_sets_;
  std::uint32_t version_ = 0;
  std::array<Work, 2> next_program_at_{};  ///< For each kind of care.
  std::size_t failed_programs_ = 0;        ///< In a row.
  std::size_t prunings_ = 0;
  std::size_t moves_before_ = 0;
  std::size_t moves_after_ = 0;
};

}  // namespace skua::optimal
