#pragma once

// Search without grounding: successors by joins, relaxed plans by Datalog, and width.

#include <memory>
#include <vector>

#include "planner/pddl/plan.h"
#include "support/budget.h"
#include "support/work.h"

namespace skua::lifted {

/// Whether a task that needs no lowering has nothing but actions, durative actions without continuous
/// effects, and derived predicates.
bool can_search(const pddl::Task& task);

/// For each conjunct of the goal of such a task, whether a coarse relaxation reaches it.
std::vector<bool> find_reachable_goals(const pddl::Task& task, const Budget& budget);

/// Whether each relaxed plan is carried out as far as it can be, and in which order of the goals. The dearest
/// go first to get the pick of what is scarce, and that order is kept from the initial state on.
enum class Walk { none, nearest_first, dearest_first, at_random };

/// One search from the initial state.
struct Round {
  /// Each state gets a relaxed plan. Otherwise only the first does, and the search goes by width.
  bool is_guided = true;
  Walk walk = Walk::nearest_first;
  double most_atoms = 0;                             ///< Of one relaxation.
  std::optional<std::uint64_t> seed = std::nullopt;  ///< For breaking ties at random.
  /// The cost and the length of a plan to beat. The search is then weighted A* or, with time, spreads the
  /// work among the agents.
  std::optional<std::pair<double, std::size_t>> rival = std::nullopt;
  double weight = 1;
  std::optional<double> horizon = std::nullopt;
};

enum class Progress { searching, found, exhausted };

struct Tally {
  Work work = 0;
  Work gained_at = 0;  ///< The work when the round last came nearer to the goal.
  std::size_t expanded = 0;
  std::size_t stored = 0;
  std::size_t bytes = 0;
};

class Planner {
 public:
  /// Null if a schema has too many variables. The task and the budget must outlive it.
  static std::unique_ptr<Planner> of(const pddl::Task& task, const Budget& budget);
  virtual ~Planner() = default;

  virtual void begin(const Round& round) = 0;
  /// Expands one state. It may go on after a plan.
  virtual Progress step() = 0;
  /// The plan just found, without its needless steps, one step after another.
  virtual pddl::Plan take_plan(double epsilon) = 0;
  /// Gives each step of a sequence the earliest time at which it follows those that it interferes with.
  virtual std::optional<pddl::Plan> schedule_early(const pddl::Plan& sequence, double epsilon) const = 0;
  /// Whether the round, once it is exhausted, has seen every state from which the goal might be reached.
  virtual bool is_complete() const = 0;
  /// If the relaxation cannot reach the goal at all: for each of its conjuncts, whether it can.
  virtual std::optional<std::vector<bool>> reachable_goals() const = 0;
  virtual Tally tally() const = 0;
};

}  // namespace skua::lifted
