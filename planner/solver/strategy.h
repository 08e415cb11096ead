#pragma once

// What to run for a task is decided here and, before that, in temporal_strategy.h. A strategy is a plain
// value, which the solver carries out.

#include <string>
#include <vector>

#include "planner/search/stage.h"
#include "planner/solver/solver.h"

namespace skua::solver {

/// What the choice of a strategy depends on.
struct Features {
  Features(const pddl::Task& lifted, const ground::Task& task, bool never_falls);

  std::size_t actions;
  std::size_t formulas;
  bool has_time;
  bool has_processes;
  bool has_events;
  /// Something changes as time passes, so the step may decide whether a plan is found.
  bool time_matters;
  bool cost_never_falls;
  bool has_metric;
  bool is_maximised;
};

struct Phase {
  search::Stage stage;
  /// It goes on after as many plans have been found as were asked for, and the best are kept.
  bool runs_to_end = false;
  /// Once it has taken a while, sweeps of the beam take turns with it.
  bool has_sweeps = false;
};

struct Strategy {
  /// Whether to ask first if the interval relaxation proves the goal unreachable.
  bool tries_refutation = true;
  /// Whether only the first of several interchangeable objects is tried.
  bool prunes_symmetries = true;
  /// Run in order, until the plans that were asked for are found or one has seen every state.
  std::vector<Phase> finding{};
  /// Run once there is a plan, to find better ones.
  std::vector<Phase> improving{};
  /// Whether the methods in planner/improve take turns with those phases, in rounds. Otherwise each phase
  /// runs to its end.
  bool has_improver = false;
  /// With an improver, whether the rounds go on for as long as there may be a better plan.
  bool has_endless_rounds = false;
  /// Whether plans are validated only after the search, and then only those that are picked.
  bool validates_afterwards = false;
  /// Whether a run that ends by itself has shown that no plan is better.
  bool proves_best = false;
  /// Whether a plan that was found before a limit counts as an answer.
  bool answers_early = true;
  /// Whether to search on for a plan whose goal outlasts the timed effects, if the first does not.
  bool wants_lasting_goal = true;
};

Strategy choose_strategy(const Features& features, const Options& options);

/// The features and the strategy in lines of text.
std::string describe(const Features& features, const Strategy& strategy);

}  // namespace skua::solver
