#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/planner.h"
#include "planner/search/state_store.h"
#include "planner/search/symmetry_filter.h"
#include "planner/search/team.h"

namespace skua::search {

/// What a search does once a plan has been judged.
enum class Next { stop, go_on };

/// Thrown when a search has made as many expansions as it was allowed.
struct OutOfWork : std::exception {};

/// The states of one task at one step, and the threads that make them. Algorithms only choose the order.
class SearchSpace {
 public:
  /// Who gets the plans. `wants` is asked first, with the metric to be minimised, so that a plan is built
  /// only if needed.
  struct Client {
    std::function<bool(std::optional<double> cost)> wants;
    std::function<Next(const pddl::Plan&, std::optional<double> cost)> take;
  };

  struct Successor {
    const Word* state;
    StateId parent;
    Move move;
    std::uint32_t hash;
    bool is_goal;
  };

  SearchSpace(const heuristics::Context& setting, const ground::Symmetries& known_symmetries,
              const Options& options, Keys keys, Statistics& statistics, Client client);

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
        // Count as one state at a time would have.
        statistics_.expanded -=
            static_cast<std::size_t>(states.end() - std::ranges::find(states, successors_[i].parent)) - 1;
        return Next::stop;
      }
    }
    return Next::go_on;
  }

  StateStore::Insertion insert(const Successor& successor) {
    return store.insert(successor.state, successor.hash, successor.parent, successor.move);
  }

  /// Hands the client the plan that leads to a goal state, which is a stored one or one move beyond it.
  Next offer(StateId id, std::optional<Move> last_move = std::nullopt);
  Next offer_if_goal(const Successor& successor) {
    return successor.is_goal ? offer(successor.parent, successor.move) : Next::go_on;
  }
  void count_expansion() { ++statistics_.expanded; }
  std::size_t expansions() const { return statistics_.expanded - expanded_before_; }
  /// Checks the budget and reports progress. `open_bytes` is the size of the algorithm's own lists.
  void checkpoint(std::size_t open_bytes = 0);
  /// Brings the statistics up to date.
  void count_states(std::size_t open_bytes = 0);

  /// The calling thread's simulator, with the state loaded.
  dynamics::Simulator& at(const Word* state);
  dynamics::Simulator& at(StateId id) { return at(store[id]); }
  dynamics::Simulator& simulator(std::size_t thread) { return worker(thread).simulator; }
  dynamics::StateView view(StateId id) const { return {task.layout, store[id]}; }
  std::size_t threads() const { return workers_.size(); }
  /// How many states a best-first search takes at once. It grows with the expansions since `counted_from`,
  /// whatever the number of threads.
  std::size_t batch_size(std::size_t counted_from = 0) const;
  std::optional<dynamics::ModelFault> fault() const;
  /// The ways in which the states so far may fall short of all that a plan can reach.
  ground::Losses losses() const;

  const heuristics::Context context;
  const dynamics::CompiledTask& task;
  const ground::Symmetries& symmetries;
  StateStore store;

 private:
  /// Apart in memory, so that threads do not share cache lines.
  struct alignas(128) Worker {
    Worker(const SearchSpace& space, const Options& options)
        : simulator(space.task, options.time, options.horizon, space.context.budget),
          poller(space.context.budget),
          symmetry(space.symmetries) {}
    dynamics::Simulator simulator;
    BudgetPoller poller;
    SymmetryFilter symmetry;
    std::vector<ground::ActionId> actions;
    std::vector<Word> words;
    std::size_t words_used = 0;
    std::vector<Successor> successors;
  };
  struct Share {
    std::uint32_t worker;
    std::uint32_t first;
    std::uint32_t last;
  };

  Worker& worker(std::size_t thread);
  void append_steps(StateId from, Move move, std::map<ground::ActivityId, std::size_t>& started,
                    pddl::Plan& plan);
  void generate(std::span<const StateId> states);
  void make_room(Worker& worker) const;
  void generate_from(StateId parent, Worker& worker) const;

  const Options& options_;
  Statistics& statistics_;
  std::size_t expanded_before_;
  std::size_t stored_before_;
  Client client_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Team team_;
  std::vector<Share> shares_;
  std::vector<Successor> successors_;
  Seconds next_progress_;
};

}  // namespace skua::search
