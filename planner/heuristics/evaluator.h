#pragma once

// An evaluator tells a search how promising a state is, and may say which moves to try first. Heuristics,
// novelty and a user's own function are all evaluators, and the search treats them alike.

#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "planner/dynamics/move.h"
#include "planner/dynamics/state.h"
#include "support/budget.h"
#include "support/type_cache.h"

namespace skua::dynamics {
struct CompiledTask;
}

namespace skua::heuristics {

/// The estimate of a state from which the goal cannot be reached. The search drops such a state.
inline constexpr double kDeadEnd = std::numeric_limits<double>::infinity();
/// The estimate of a state that looks like a dead end but is not proved one, so that it is searched last.
inline constexpr double kHopeless = 1e9;

/// What a system that schedules its moves knows of the way to a state, beyond the state itself.
class Path {
 public:
  struct Times {
    double start;
    double end;  ///< When the action's effects are there.
  };

  /// When the action would happen if its conditions held from `ready` on. Infinite if its windows have
  /// closed.
  virtual Times preview(ground::ActionId action, double ready) const = 0;
  /// Whether the fact was true at some point of the way.
  virtual bool has_held(ground::FactId fact) const = 0;

 protected:
  ~Path() = default;
};

/// Lets an evaluator walk on from the state that it has estimated.
class Walker {
 public:
  /// False, with nothing changed, if the action cannot be taken now.
  virtual bool take(ground::ActionId action) = 0;
  virtual dynamics::StateView state() const = 0;
  /// The search wants no more steps.
  virtual bool is_done() const = 0;

 protected:
  ~Walker() = default;
};

/// The state that is being evaluated.
struct Node {
  dynamics::StateView state;
  /// Evaluators that share work know by this whether another has done it for this state. 0 matches no state.
  std::uint64_t serial = 0;
  /// What the evaluators that are listed before this one have said of the state.
  std::span<const double> estimates{};
  const Path* path = nullptr;  ///< If the driver has one at hand.
};

struct Candidate {
  dynamics::Move move;
  bool is_preferred = false;
};

/// Each thread has its own instance.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// Lower is better.
  virtual double estimate(const Node& node) = 0;
  /// Marks the promising moves of the state that was estimated last. It may add moves that repeat an action.
  virtual void prefer(std::vector<Candidate>& /*moves*/) {}
  /// Carries out as much as it can of a plan that it has for the state that was estimated last.
  virtual void look_ahead(Walker& /*walker*/) {}
  /// Walks towards a state in which the action can be taken. Returns the work that this took.
  virtual std::size_t approach(ground::ActionId /*action*/, Walker& /*walker*/) { return 0; }
  /// Asks it to weigh its choices differently from now on, so that a restart does not repeat itself.
  virtual void vary(std::uint64_t /*seed*/) {}
  /// Roughly how many steps one estimate takes, where that grows with the task.
  virtual std::size_t work() const { return 0; }
};

/// What an evaluator is made for. The task and the budget outlive the evaluator.
struct Context {
  const ground::Task& ground;
  const dynamics::CompiledTask& task;
  double delta;
  const Budget& budget;
  /// Tables that never change, built once for all the threads of a search.
  std::shared_ptr<TypeCache> search_cache = std::make_shared<TypeCache>();
  /// Working memory that the evaluators of one thread share.
  std::shared_ptr<TypeCache> thread_cache = std::make_shared<TypeCache>();
};

inline constexpr std::size_t kAlwaysEager = SIZE_MAX;

/// How to make an evaluator, and what a search may assume of it.
struct EvaluatorSpec {
  std::string name;
  std::function<std::unique_ptr<Evaluator>(const Context& context)> make;
  /// A lazy search evaluates the successors of a state at once if their number times the work of an estimate
  /// is at most this. Otherwise they inherit their parent's estimate until their turn comes.
  std::size_t eager_work = 20'000;
  /// The estimate depends on the states that came before. One instance then sees every expanded state in
  /// order, so that the plan is the same on any number of threads.
  bool has_history = false;
  /// If not, a search in which it has dropped a state proves nothing.
  bool proves_dead_ends = true;
  /// The estimate is a number of steps of time, from which a search can guess how long a plan will last.
  bool counts_steps = false;
  /// It never exceeds the cost that is left, if that never falls.
  bool is_admissible = false;
  /// What tells it from others of its name, in words.
  std::string setting{};
};

/// For an evaluator whose constructor takes the context.
template <class Kind>
std::unique_ptr<Evaluator> make(const Context& context) {
  return std::make_unique<Kind>(context);
}

}  // namespace skua::heuristics
