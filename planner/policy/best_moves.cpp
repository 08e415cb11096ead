#include "planner/policy/best_moves.h"

#include <queue>
#include <tuple>

namespace skua::policy {
namespace {

class BackwardSweep {
 public:
  BackwardSweep(const StateGraph& graph, bool by_metric, const Budget& budget)
      : ways(graph.store.size()), graph_(graph), by_metric_(by_metric), poller_(budget) {
    for (const StateId goal : graph.goals) ways[index(goal)].cost = 0;
  }

  void run_dijkstra() {
    using Entry = std::tuple<double, std::uint32_t, StateId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto push = [&](StateId id) { open.emplace(ways[index(id)].cost, ways[index(id)].moves, id); };
    for (const StateId goal : graph_.goals) relax_into(goal, push);
    while (!open.empty()) {
      const auto [cost, moves, id] = open.top();
      open.pop();
      if (cost == ways[index(id)].cost && moves == ways[index(id)].moves) relax_into(id, push);
    }
  }

  /// For costs that may be negative. False if a circle gains, or the work gives reason to think so.
  bool run_bellman_ford() {
    constexpr std::size_t kMostVisitsPerState = 200;
    std::deque<StateId> open(graph_.goals.begin(), graph_.goals.end());
    std::vector<bool> is_open(ways.size());
    for (std::size_t visits = 0; !open.empty(); open.pop_front()) {
      const StateId id = open.front();
      if (ways[index(id)].moves >= ways.size() || ++visits > kMostVisitsPerState * ways.size()) return false;
      is_open[index(id)] = false;
      relax_into(id, [&](StateId parent) {
        if (!is_open[index(parent)]) open.push_back(parent);
        is_open[index(parent)] = true;
      });
    }
    return true;
  }

  std::vector<Way> ways;

 private:
  template <class OnBetter>
  void relax_into(StateId id, const OnBetter& on_better) {
    // Costs are kept in single precision, so the same way in another order may differ by this share.
    constexpr double kRounding = 2e-7;
    poller_.tick();
    const Way from_child = ways[index(id)];
    graph_.for_each_edge_into(id, [&](StateId parent, const StateGraph::Label& label) {
      const double step = by_metric_ ? label.cost : label.time;
      const Way way{from_child.cost + step, from_child.moves + 1, label.move};
      Way& known = ways[index(parent)];
      const double tolerance = kRounding * (std::abs(from_child.cost) + std::abs(step));
      if (way.cost >= known.cost - tolerance &&
          (way.cost > known.cost + tolerance || way.moves >= known.moves))
        return;
      known = way;
      on_better(parent);
    });
  }

  const StateGraph& graph_;
  bool by_metric_;
  BudgetPoller poller_;
};

}  // namespace

std::optional<std::vector<Way>> find_best_ways(const StateGraph& graph, bool by_metric,
                                               const Budget& budget) {
  if (by_metric && graph.has_undefined_cost) return std::nullopt;
  budget.check_room_for(graph.store.size() * sizeof(Way));
  BackwardSweep sweep(graph, by_metric, budget);
  if (!by_metric || !graph.has_negative_cost) {
    sweep.run_dijkstra();
  } else if (!sweep.run_bellman_ford()) {
    return std::nullopt;
  }
  return std::move(sweep.ways);
}

}  // namespace skua::policy
