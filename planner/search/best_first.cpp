#include <cmath>

#include "planner/search/algorithms.h"
#include "planner/search/open_list.h"

namespace skua::search {
namespace {

/// One heuristic for each thread, made when the thread first needs it.
class Estimator {
 public:
  Estimator(SearchSpace& space, const heuristics::HeuristicFactory& factory)
      : space_(space), factory_(factory), team_(space.threads()), heuristics_(space.threads()) {}

  /// Visits each state that is no dead end, in order, with its estimate.
  template <class Visit>
  void estimate(const std::vector<StateId>& states, const Visit& visit) {
    values_.resize(states.size());
    team_.run(states.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
      std::unique_ptr<heuristics::Heuristic>& heuristic = heuristics_[thread];
      if (!heuristic) heuristic = factory_(space_.context);
      for (std::size_t i = first; i < last; ++i) {
        if (i % kStatesBetweenChecks == 0) space_.context.budget.check();
        values_[i] = heuristic->estimate(space_.view(states[i]));
      }
    });
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (values_[i] < heuristics::kDeadEnd) visit(states[i], values_[i]);
    }
  }

 private:
  static constexpr std::size_t kStatesBetweenChecks = 8;
  SearchSpace& space_;
  const heuristics::HeuristicFactory& factory_;
  Team team_;
  std::vector<std::unique_ptr<heuristics::Heuristic>> heuristics_;
  std::vector<double> values_;
};

class AStar {
 public:
  AStar(SearchSpace& space, const heuristics::HeuristicFactory& heuristic, const CostPolicy& policy)
      : space_(space), estimator_(space, heuristic), policy_(policy) {}

  Next run() {
    nodes_.push_back({cost_of(space_.store[kInitialState], 0), false, false});
    fresh_ = {kInitialState};
    while (true) {
      estimator_.estimate(fresh_, [&](StateId id, double estimate) {
        open_.push({policy_.cost_weight * nodes_[index(id)].cost + estimate, estimate, id});
      });
      fresh_.clear();
      space_.checkpoint(open_.bytes() + nodes_.size() * sizeof(Node));
      if (open_.empty()) return Next::go_on;
      if (take_batch() == Next::stop) return Next::stop;
      space_.expand(batch_, [&](const SearchSpace::Successor& successor) {
        add(successor);
        return Next::go_on;
      });
    }
  }

 private:
  struct Node {
    double cost;
    bool is_goal;
    bool is_superseded;
  };
  struct Entry {
    double total;
    double estimate;
    StateId id;
    auto operator<=>(const Entry&) const = default;
  };

  double cost_of(const Word* state, double steps) {
    dynamics::Simulator& simulator = space_.at(state);
    if (const std::optional<double> metric = simulator.cost(); metric && !std::isnan(*metric)) return *metric;
    return space_.task.source.has_time ? simulator.time() : steps;
  }

  bool is_too_dear(double cost) const {
    return policy_.bound != nullptr && cost >= *policy_.bound - space_.task.source.cost_tolerance;
  }

  Next take_batch() {
    batch_.clear();
    while (!open_.empty() && batch_.size() < space_.batch_size()) {
      // A goal counts only once everything cheaper has been expanded.
      if (nodes_[index(open_.peek().id)].is_goal && !batch_.empty()) break;
      const StateId id = open_.pop().id;
      if (nodes_[index(id)].is_superseded || is_too_dear(nodes_[index(id)].cost)) continue;
      if (nodes_[index(id)].is_goal && space_.offer(id) == Next::stop) return Next::stop;
      batch_.push_back(id);
    }
    return Next::go_on;
  }

  void add(const SearchSpace::Successor& successor) {
    const double cost = cost_of(successor.state, nodes_[index(successor.parent)].cost + 1);
    if (is_too_dear(cost)) return;
    auto [id, is_new] = space_.insert(successor);
    if (!is_new) {
      if (cost >= nodes_[index(id)].cost - space_.task.source.cost_tolerance) return;
      nodes_[index(id)].is_superseded = true;
      id = space_.store.supersede(successor.state, successor.hash, successor.parent, successor.move);
    }
    nodes_.push_back({cost, successor.is_goal, false});
    fresh_.push_back(id);
  }

  SearchSpace& space_;
  Estimator estimator_;
  CostPolicy policy_;
  OpenList<Entry> open_;
  std::deque<Node> nodes_;
  std::vector<StateId> batch_;
  std::vector<StateId> fresh_;
};

}  // namespace

Next greedy_best_first(SearchSpace& space, const heuristics::HeuristicFactory& heuristic) {
  Estimator estimator(space, heuristic);
  OpenList<std::pair<double, StateId>> open;
  std::vector<StateId> batch;
  for (std::vector<StateId> fresh{kInitialState};;) {
    estimator.estimate(fresh, [&](StateId id, double estimate) { open.push({estimate, id}); });
    space.checkpoint(open.bytes());
    if (open.empty()) return Next::go_on;
    fresh.clear();
    batch.clear();
    while (!open.empty() && batch.size() < space.batch_size()) batch.push_back(open.pop().second);
    const Next outcome = space.expand(batch, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space.insert(successor);
      if (is_new) fresh.push_back(id);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return outcome;
  }
}

Next astar(SearchSpace& space, const heuristics::HeuristicFactory& heuristic, const CostPolicy& policy) {
  return AStar(space, heuristic, policy).run();
}

}  // namespace skua::search
