#pragma once

// What goes into the solver, and what comes out.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "planner/subsolvers/parameters.h"
#include "planner/subsolvers/solution.h"
#include "support/diagnostic.h"

namespace skua::validation {
struct Verdict;
}

namespace skua::solver {

enum class Algorithm { automatic, breadth_first, depth_first, greedy, astar };

/// A fluent that never gets a value, so that whatever reads it is blocked.
struct ValuelessFluent {
  std::string fluent;
  std::string reader;  ///< The name of an operator, or empty for the goal or a constraint.
};

/// How far a search without a plan has got.
struct Impasse {
  pddl::Plan closest;  ///< It has not been validated.
  /// The events that led to dead ends in a sample of the search, with how many. The commonest comes first.
  std::vector<std::pair<std::string, std::size_t>> fatal_events;
  /// Of the model, such as an endless event, if one was met.
  std::optional<Diagnostic> fault = std::nullopt;
};

/// What to look for. A plan is better by its metric; without one, by ending sooner or having fewer actions.
enum class Aim {
  /// Any plan. If the metric is to be maximised, a short further search keeps the best that it meets.
  first,
  /// Ever better plans, until a limit is reached or none is left.
  anytime,
  /// The best plan whose decisions fall where the step allows them. It chooses its own algorithm and
  /// heuristic.
  optimal,
  /// As `first`, but then a task with a metric gets a short spell of improvement, counted in work.
  good,
};

struct Options {
  Algorithm algorithm = Algorithm::automatic;
  /// Empty for the algorithm's own choice. The automatic search uses it beside its own heuristics.
  std::optional<heuristics::EvaluatorSpec> heuristic = std::nullopt;
  pddl::TimeModel time{};
  /// No plan may end later than this.
  std::optional<double> horizon = std::nullopt;
  /// How often the step may be halved when the space runs out. The discrete model never refines.
  int max_refinements = 6;
  /// 0 for one on each core. The plan does not depend on it.
  unsigned threads = 0;
  /// Called on the caller's thread, about ten times a second.
  std::function<void(const Statistics&)> on_progress = nullptr;
  Aim aim = Aim::first;
  /// How many distinct plans to look for, with the aim `first` or `good`.
  std::size_t plans = 1;
  /// Called with each plan that is better than all before it.
  std::function<void(const Solution&, const Statistics&)> on_plan = nullptr;
  /// Ends the aim `anytime` early.
  std::function<bool(const Solution&)> is_good_enough = nullptr;
  /// The search gives up after about this many expansions.
  std::size_t max_expansions = SIZE_MAX;
  /// Whether to fill `Result::valueless`, which takes another grounding.
  bool finds_valueless = false;
  /// Told, in lines of text, of each phase and of each search that begins in it.
  std::function<void(const std::string&)> on_strategy = nullptr;
  /// Stands in for the validator, on any thread.
  std::function<validation::Verdict(const pddl::Plan&)> judge = nullptr;
  /// What the caller has lost in making the task, if it stands for another.
  ground::Losses losses{};
  /// Called at the end of a run without a plan. A limit leaves no time for that, so it is also called along
  /// with `on_progress`, whenever `wants_impasse` says so.
  std::function<void(const Impasse&)> on_impasse = nullptr;
  std::function<bool()> wants_impasse = nullptr;
  Parameters parameters{};
  std::uint64_t seed = 0;
  /// Ends the run once the `relative_gap` is at most this. With it, the aim `good` is taken as `anytime`.
  std::optional<double> gap = std::nullopt;
  /// Told of `Result::bound` if it has changed: before `on_plan`, and along with `on_progress`.
  std::function<void(std::optional<double> bound, bool comes_with_plan)> on_bound = nullptr;
  /// A large task is grounded only if that would fit into this. The budget's limit is what ends a run.
  std::optional<std::size_t> memory_bytes = std::nullopt;
};

enum class Status {
  solved,
  unsolvable,  ///< Proved.
  exhausted,   ///< No plan at the finest step tried; nothing is proved.
  timeout,
  memory,
  interrupted,
};

/// If it is solved, the best plan found. The validator has accepted every plan in it.
struct Result : Solution {
  Status status = Status::exhausted;
  /// No better plan exists.
  bool is_optimal = false;
  /// No better plan has its decisions at the times that the step `statistics.delta` allows.
  bool is_optimal_at_step = false;
  /// No valid plan has a better metric.
  std::optional<double> bound;
  /// Why there may be a plan, or a better one, that the search did not find.
  ground::Losses losses;
  /// The other plans that were asked for, best first.
  std::vector<Solution> alternatives;
  Statistics statistics;
  /// Without a plan: the parts of the goal that held in no state, as PDDL.
  std::vector<std::string> unreached_goals;
  bool are_goals_examined = false;         ///< False if no search got as far as a first state.
  std::vector<ValuelessFluent> valueless;  ///< Without a plan: the first few.
  std::vector<Diagnostic> warnings;
  std::string reason;  ///< If it is unsolvable: what is short, where the proof can tell.
  /// If it is unsolvable: some parts of the goal that no plan reaches together, as PDDL.
  std::vector<std::string> conflicting_goals;
};

}  // namespace skua::solver
