#include "planner/optimal/landmark_cut.h"

#include <cassert>

namespace skua::optimal {

LandmarkCut::LandmarkCut(const StepTask& task, const Budget& budget, Work& work)
    : task_(task),
      work_(work),
      poller_(budget),
      graph_(task, budget, work),
      least_times_(task.steps.size(), HUGE_VAL),
      heights_(graph_.node_count),
      times_(graph_.edges.size(), 1),
      zoned_in_(graph_.node_count) {
  for (const Step& step : task.steps) full_costs_.add(step.least_cost);
  full_costs_.add(0);
  for (const Rule rule : graph_.payers.ids())
    blank_supports_.add({0, {}, static_cast<std::uint32_t>(graph_.conditions[rule].size())});
}

inline void LandmarkCut::lower(Node node, double height) {
  // An edge that is absent and free gives NaN, which fails this test too.
  if (!(height < heights_[node])) return;
  heights_[node] = height;
  height == level_ ? on_level_.push_back(node) : queue_.emplace(height, node);
}

inline void LandmarkCut::fire(Rule rule) {
  const double cost = costs_[graph_.payers[rule]];
  const double height = supports_[rule].height;
  const std::span<const Edge> edges = graph_.edges_from[rule];
  for (const Edge edge : edges) lower(graph_.edges[edge].node, height + times_[edge] * cost);
  visits_ += 2 + edges.size();
}

template <class Visit>
void LandmarkCut::drain(const Visit& visit) {
  constexpr std::size_t kVisitsPerPop = 12;
  while (!on_level_.empty() || !queue_.empty()) {
    if (on_level_.empty()) {
      const auto [height, node] = queue_.top();
      queue_.pop();
      visits_ += kVisitsPerPop;
      level_ = height;
      if (height == heights_[node]) visit(node);
    } else {
      const Node node = on_level_.back();
      on_level_.pop_back();
      visit(node);
    }
  }
  level_ = 0;
}

void LandmarkCut::weigh(const RelaxedGraph::Target& target, double value) {
  // Very many repetitions are counted as fewer, so that sums keep their precision.
  constexpr double kMostTimes = 1e9;
  const double deficit = target.threshold.least - value;
  for (const auto& [edge, gain] : target.edges) {
    // Only a new record brings the threshold nearer.
    const double amount = std::min(gain.amount, gain.ceiling - value);
    if (!std::isfinite(value)) {
      times_[edge] = 1;
    } else {
      times_[edge] = amount > 0 ? std::clamp(deficit / amount, 1.0, kMostTimes) : HUGE_VAL;
    }
  }
  visits_ += 2 * target.edges.size();
}

void LandmarkCut::begin(StateView state) {
  costs_ = full_costs_;
  supports_ = blank_supports_;
  std::ranges::fill(heights_, HUGE_VAL);
  lower(RelaxedGraph::kAlways, 0);
  for (const auto& [literal, node] : graph_.literals) {
    if (holds(literal, state)) lower(node, 0);
  }
  for (const RelaxedGraph::Target& target : graph_.targets) {
    const double value = target.threshold.term_in(state, task_.source.formulas);
    value >= target.threshold.least ? lower(target.node, 0) : weigh(target, value);
  }
  visits_ += supports_.size() + 2 * graph_.literals.size() + 4 * graph_.targets.size();
}

void LandmarkCut::reach(Node node) {
  const std::span<const Rule> readers = graph_.readers[node];
  visits_ += 2 + readers.size();
  for (const Rule rule : readers) {
    Support& support = supports_[rule];
    if (--support.unmet > 0) continue;
    support = {heights_[node], node, 0};
    fire(rule);
  }
}

void LandmarkCut::reconsider(Node node) {
  const std::span<const Rule> readers = graph_.readers[node];
  visits_ += 2 + readers.size();
  for (const Rule rule : readers) {
    Support& support = supports_[rule];
    if (support.dearest != node || support.unmet > 0) continue;
    const double before = std::exchange(support.height, heights_[node]);
    for (const Node condition : graph_.conditions[rule]) {
      if (heights_[condition] > support.height) support = {heights_[condition], condition, 0};
    }
    visits_ += 2 + graph_.conditions[rule].size();
    if (support.height < before) fire(rule);
  }
}

// Every edge into the zone is taken, without a search for those that the state reaches from outside it. That
// is a landmark too, and far quicker to find.
void LandmarkCut::find_cut() {
  ++round_;
  cut_.clear();
  zone_.assign(1, RelaxedGraph::kGoal);
  zoned_in_[RelaxedGraph::kGoal] = round_;
  for (std::size_t i = 0; i < zone_.size(); ++i) {
    assert(heights_[zone_[i]] > 0 && "nothing in the goal zone holds in the state");
    const std::span<const Edge> edges = graph_.edges_to[zone_[i]];
    visits_ += 2 + 3 * edges.size();
    for (const Edge edge : edges) {
      const Rule rule = graph_.edges[edge].rule;
      const Support& support = supports_[rule];
      if (support.unmet > 0 || zoned_in_[support.dearest] == round_ || times_[edge] == HUGE_VAL) continue;
      if (costs_[graph_.payers[rule]] > 0) {
        cut_.push_back(edge);
      } else {
        zoned_in_[support.dearest] = round_;
        zone_.push_back(support.dearest);
      }
    }
  }
  std::erase_if(cut_,
                [&](Edge edge) { return zoned_in_[supports_[graph_.edges[edge].rule].dearest] == round_; });
}

double LandmarkCut::pay_for_cut() {
  constexpr double kRounding = 1e-12;
  assert(!cut_.empty() && "some edge leads into the goal zone");
  double worth = HUGE_VAL;
  payers_.clear();
  for (const Edge edge : cut_) {
    const ActionId payer = graph_.payers[graph_.edges[edge].rule];
    if (least_times_[payer] == HUGE_VAL) payers_.push_back(payer);
    least_times_[payer] = std::min(least_times_[payer], times_[edge]);
    worth = std::min(worth, times_[edge] * costs_[payer]);
  }
  for (const ActionId payer : payers_) {
    const double left = costs_[payer] - worth / std::exchange(least_times_[payer], HUGE_VAL);
    costs_[payer] = left > kRounding * full_costs_[payer] ? left : 0;
    for (const Rule rule : graph_.rules_of[payer]) {
      if (supports_[rule].unmet == 0) fire(rule);
    }
  }
  visits_ += 6 * cut_.size();
  return worth;
}

double LandmarkCut::estimate(StateView state, Work most_work) {
  constexpr std::size_t kVisitsPerWork = 4;
  visits_ = 0;
  begin(state);
  drain([&](Node node) { reach(node); });
  double sum = heights_[RelaxedGraph::kGoal] == HUGE_VAL ? HUGE_VAL : 0;
  while (sum < HUGE_VAL && heights_[RelaxedGraph::kGoal] > 0 && visits_ / kVisitsPerWork < most_work) {
    poller_.tick();
    find_cut();
    sum += pay_for_cut();
    drain([&](Node node) { reconsider(node); });
  }
  work_ += 1 + visits_ / kVisitsPerWork;
  return sum;
}

}  // namespace skua::optimal
