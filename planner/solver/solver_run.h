#pragma once

#include "planner/ground/symmetry.h"
#include "planner/solver/prepared.h"
#include "planner/solver/temporal_strategy.h"
#include "planner/solver/turns.h"

namespace skua::solver {

inline constexpr double kFinestDelta = 1e-6;

/// Carries out a strategy: it searches, validates, and halves the step when the search runs out of states.
class Solver {
 public:
  Solver(const pddl::Task& task, const Prepared* given, Options options, const Budget& budget, Result& result)
      : task_(task),
        prepared_(given),
        is_replan_(given != nullptr),
        options_(std::move(options)),
        budget_(budget),
        result_(result),
        plans_(task, options_, budget, result.statistics) {}

  void run();

 private:
  using Loss = ground::Loss;
  using Ending = search::Ending;

  const ground::Task& grounded() const { return prepared_->ground; }
  heuristics::Context context() const;
  std::size_t work_left() const;
  void find_first_plans();
  /// False if the rest is left to the hybrid system: the strategy has no rounds, or has run out of states.
  bool follow(const TemporalStrategy& strategy);
  std::size_t expansions_for(double effort) const;
  Ending run_temporal_phase(const TemporalPhase& temporal, double scale);
  /// Returns whether the hybrid system has found a plan, or ended by itself.
  bool try_hybrid_system(double effort);
  void ground_as(ground::Encoding encoding);
  void prepare();
  void find_plans();
  Stand stand();
  void improve_plans();
  void find_lasting_plan();
  /// A search of another task, for about this many expansions, which count as this one's.
  std::optional<pddl::Plan> try_beside(const pddl::Task& other, std::size_t expansions);
  /// For a run that has ended by itself with no plan.
  void look_for_closest_plan();
  std::unique_ptr<search::TransitionSystem> make_system() const;
  /// With exact keys a finite space may become endless, so the work is bounded.
  void search_with_exact_keys();
  /// The only place where a task is called unsolvable, or a plan optimal.
  void draw_conclusions();
  void count_search_time();
  void report_progress();
  /// A search with clocks starts an action only when it gets round to it, which is often later than need be.
  void add_rescheduled(const pddl::Plan& plan);
  search::Client client_for(const Phase& phase);
  Ending run_phase(const Phase& phase);
  /// Each search starts afresh, so only the last one says what may have been lost.
  void take_stock(search::SearchSpace& space, Ending ending);

  const pddl::Task& task_;
  const Prepared* prepared_;
  bool is_replan_;  ///< The caller has grounded the task, and keeps that for many calls.
  Options options_;
  const Budget& budget_;
  Result& result_;
  PlanCollection plans_;
  std::optional<Prepared> own_;
  ground::Encoding encoding_ = ground::Encoding::clocks;
  std::shared_ptr<TypeCache> search_cache_ = std::make_shared<TypeCache>();  ///< For the present grounding.
  Strategy strategy_;
  std::optional<SweepTurns> sweeps_;
  bool depends_on_step_ = false;
  ground::Symmetries symmetries_;
  std::optional<Diagnostic> fault_;
  search::Keys keys_ = search::Keys::rounded;
  Stopwatch stopwatch_;
  std::function<void()> report_impasse_;  ///< Set while a search runs.
};

}  // namespace skua::solver
