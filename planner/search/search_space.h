#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/evaluation.h"
#include "planner/search/stage.h"
#include "planner/search/statistics.h"
#include "planner/search/transition_system.h"
#include "support/parallel.h"

namespace skua::search {

/// What a search does once a plan has been judged.
enum class Next { stop, go_on };

/// Whoever runs a search, and gets its plans.
struct Client {
  /// Asked first, with the metric to be minimised, so that a plan is built only if it is wanted.
  std::function<bool(std::optional<double> metric)> wants;
  std::function<Next(const pddl::Plan&, std::span<const Edge> path, std::optional<double> metric)> take;
  /// The cost that a new plan must beat. It may fall during the search.
  const double& bound;
  unsigned threads;  ///< 0 for one on each core.
  Keys keys;
};

/// What every driver needs: the states found so far, each thread's cursor and evaluators, and the way to the
/// client. A driver adds only the order of the work.
class SearchSpace {
 public:
  struct Successor {
    const Word* state;
    Edge edge;
    std::uint32_t hash;
    bool is_goal;
  };

  SearchSpace(const TransitionSystem& system, const heuristics::Context& setting, const Stage& planned,
              Statistics& statistics, Client client);
  SearchSpace(const SearchSpace&) = delete;
  SearchSpace& operator=(const SearchSpace&) = delete;
  ~SearchSpace();

  /// Stores the initial state. False if it is a dead end.
  bool start();

  /// Makes the successors of `states` in parallel, then visits them in a fixed order until `visit` says to
  /// stop.
  template <class Visit>
  Next expand(std::span<const StateId> states, const Visit& visit) {
    generate(states);
    constexpr std::size_t kPrefetchDistance = 16;
    for (std::size_t i = 0; i < successors_.size(); ++i) {
      if (i + 2 * kPrefetchDistance < successors_.size())
        store.prefetch(successors_[i + 2 * kPrefetchDistance].hash);
      if (i + kPrefetchDistance < successors_.size())
        store.prefetch_match(successors_[i + kPrefetchDistance].hash);
      if (visit(successors_[i]) == Next::stop) {
        // The rest of the batch is not counted, so that the count does not depend on the batch's size.
        statistics_.expanded -=
            static_cast<std::size_t>(states.end() - std::ranges::find(states, successors_[i].edge.parent)) -
            1;
        return Next::stop;
      }
    }
    return Next::go_on;
  }

  StateStore::Insertion insert(const Successor& successor) {
    return store.insert(successor.state, successor.hash, successor.edge.parent, successor.edge.move);
  }

  /// Evaluates stored states in parallel, then visits in order each that is no dead end, with its estimates.
  void evaluate(std::span<const StateId> states,
                const std::function<void(StateId, std::span<const double>)>& visit);
  /// Adds the estimates of the evaluators with a history, which must see states in a fixed order.
  void evaluate_in_order(StateId id, std::span<double> estimates);

  /// Hands the client the plan that leads to a goal state, which is a stored one or one move beyond it.
  Next offer(StateId id, std::optional<Move> last_move = std::nullopt);
  Next offer_if_goal(const Successor& successor) {
    return successor.is_goal ? offer(successor.edge.parent, successor.edge.move) : Next::go_on;
  }
  /// Whether no plan through a state of this cost can be wanted.
  bool is_too_dear(double cost) const {
    return stage.prunes_by_cost && cost >= client_.bound - task.source.cost_tolerance;
  }

  void count_expansion() { ++statistics_.expanded; }
  std::size_t expansions() const { return statistics_.expanded - expanded_before_; }
  /// Whether the stage has used up its allowance, by the last count.
  bool is_spent() const {
    return expansions() >= stage.max_expansions || statistics_.work - work_before_ >= stage.max_work;
  }
  /// Brings the statistics up to date. `open_bytes` is the size of the driver's own lists.
  void count_states(std::size_t open_bytes = 0);

  /// Thread 0 is the driver's own.
  Cursor& cursor(std::size_t thread = 0);
  Evaluation& evaluation(std::size_t thread);
  /// It lasts until the same thread asks for another.
  dynamics::StateView view(StateId id, std::size_t thread = 0);
  std::size_t threads() const { return workers_.size(); }
  /// How many states a best-first search takes at once. It grows with the expansions since `counted_from`,
  /// whatever the number of threads.
  std::size_t batch_size(std::size_t counted_from = 0) const;
  std::optional<dynamics::ModelFault> fault() const;
  /// The ways in which the states so far may fall short of all that a plan can reach.
  ground::Losses losses() const;

  const heuristics::Context context;
  const dynamics::CompiledTask& task;
  const Stage& stage;
  StateStore store;
  /// For each evaluator, whether any thread may ask it at any time.
  std::vector<bool> is_stateless;

 private:
  class Worker;
  /// Where the successors of one state of a batch are.
  struct Share {
    std::uint32_t worker;
    std::uint32_t first;
    std::uint32_t last;
  };

  Worker& worker(std::size_t thread);
  void generate(std::span<const StateId> states);

  const TransitionSystem& system_;
  Statistics& statistics_;
  std::size_t expanded_before_;
  std::size_t stored_before_;
  Work work_before_;
  Client client_;
  std::vector<std::unique_ptr<Worker>> workers_;
  ParallelLoop generating_;
  ParallelLoop evaluating_;
  std::vector<bool> has_history_;
  std::vector<Share> shares_;
  std::vector<Successor> successors_;
  std::vector<double> estimates_;
};

}  // namespace skua::search
