#include "planner/heuristics/agenda.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/random.h"

namespace skua::heuristics {

using NodeKind = SubgoalGraph::Subgoal::Kind;

/// A quantity that operators change can be put right at once, so its gap matters less than that of a flow.
constexpr double kShareOfRepeats = 0.25;

AgendaMaker::AgendaMaker(const SubgoalGraph& graph, const RateEstimates& rate_estimates, double delta)
    : graph_(graph),
      rate_estimates_(rate_estimates),
      subgoaling_(graph, Subgoaling::Mode::additive, delta),
      expiries_(graph.nodes.size()),
      node_seen_(graph.nodes.size()),
      source_seen_(graph.sources.size()) {
  find_expiries();
  weigh_goals(0);
}

void AgendaMaker::find_expiries() {
  const ground::Task& task = graph_.task.source;
  std::map<std::pair<ground::FactId, bool>, double> ends;
  const auto for_each_change = [](const ground::Operator& op, const auto& visit) {
    for (const ground::Effect& effect : op.effects) {
      for (const ground::FactId fact : effect.removes) visit(fact, false);
      for (const ground::FactId fact : effect.adds) visit(fact, true);
    }
  };
  for (const ground::TimedOperator& timed : task.timed) {
    for_each_change(timed, [&](ground::FactId fact, bool value) {
      ends.erase({fact, value});
      ends.try_emplace({fact, !value}, timed.time);
    });
  }
  const auto restore = [&](ground::FactId fact, bool value) { ends.erase({fact, value}); };
  for (const ground::Operator& action : task.actions) for_each_change(action, restore);
  for (const ground::Operator& event : task.events) for_each_change(event, restore);
  for (const auto& [fact, positive, node] : graph_.literals) {
    if (const auto end = ends.find({fact, positive}); end != ends.end()) expiries_[node].time = end->second;
  }
  // A part always comes before the whole.
  for (const NodeId id : graph_.nodes.ids()) {
    const SubgoalGraph::Subgoal& node = graph_.nodes[id];
    Expiry& expiry = expiries_[id];
    if (node.kind == NodeKind::threshold && graph_.quantities[node.quantity].sign < 0 &&
        rate_estimates_.clock_rate(node.quantity) > 0)
      expiry.clock_limit = id;
    if (node.kind != NodeKind::all) continue;
    for (const NodeId child : node.children.in(graph_.node_lists)) {
      expiry.time = std::min(expiry.time, expiries_[child].time);
      if (!expiry.clock_limit) expiry.clock_limit = expiries_[child].clock_limit;
    }
  }
}

void AgendaMaker::weigh_goals(std::uint64_t seed) {
  constexpr double kLightestPower = -3;
  const SubgoalGraph::Subgoal& goal = graph_.nodes[graph_.goal];
  goals_.clear();
  if (goal.kind != NodeKind::all || seed == 0) return goals_.assign(1, {1, graph_.goal});
  Random random(seed);
  for (const NodeId part : goal.children.in(graph_.node_lists))
    goals_.emplace_back(std::exp2(random.between(kLightestPower, 1)), part);
  std::ranges::sort(goals_);
}

double AgendaMaker::time_of(NodeId threshold) const {
  const QuantityId clock = graph_.nodes[threshold].quantity;
  return now_ + graph_.quantities[clock].sign *
                    (rate_estimates_.level_of(threshold) - rate_estimates_.value_of(clock)) /
                    rate_estimates_.clock_rate(clock);
}

double AgendaMaker::deadline_of(NodeId node) const {
  const auto& [time, clock_limit] = expiries_[node];
  return clock_limit ? std::min(time, time_of(*clock_limit)) : time;
}

/// The achiever of one of these unreached facts that sets the threshold's quantity, so that its present value
/// says nothing: filling a reactor starts its reaction afresh.
std::optional<AchieverId> AgendaMaker::resetter_among(std::span<const NodeId> facts, NodeId threshold) const {
  for (const NodeId fact : facts) {
    const AchieverId achiever = subgoaling_.achiever_of(fact);
    for (const SubgoalGraph::NetEffect& change :
         graph_.achievers[achiever].net_effects.in(graph_.net_effects)) {
      if (change.kind == SubgoalGraph::NetEffect::Kind::reset &&
          change.quantity == graph_.nodes[threshold].quantity)
        return achiever;
    }
  }
  return std::nullopt;
}

void AgendaMaker::visit_conjunction(const Need& need) {
  const std::span<const NodeId> parts = graph_.nodes[need.node].children.in(graph_.node_lists);
  std::vector<NodeId> unreached;
  std::ranges::copy_if(parts, std::back_inserter(unreached), [&](NodeId part) {
    return graph_.nodes[part].kind == NodeKind::fact && subgoaling_.cost_of(part) != 0;
  });
  for (const NodeId part : parts) {
    const std::optional<AchieverId> resetter =
        graph_.nodes[part].kind == NodeKind::threshold ? resetter_among(unreached, part) : std::nullopt;
    if (resetter) {
      agenda_.waits.push_back({part, *resetter, true, need.weight, need.deadline});
    } else if (subgoaling_.cost_of(part) > 0) {
      needs_.push_back({part, need.weight, need.deadline});
    }
  }
}

void AgendaMaker::visit(Need need) {
  if (subgoaling_.cost_of(need.node) == 0 || std::exchange(node_seen_[need.node], made_) == made_) return;
  work_ += 3;
  const SubgoalGraph::Subgoal& node = graph_.nodes[need.node];
  if (node.kind == NodeKind::any)
    return needs_.push_back({subgoaling_.cheapest_child_of(need.node), need.weight, need.deadline});
  if (node.kind == NodeKind::all) {
    need.deadline = std::min(need.deadline, deadline_of(need.node));
    return visit_conjunction(need);
  }
  const AchieverId achiever = subgoaling_.achiever_of(need.node);
  const SourceId source = graph_.achievers[achiever].source;
  const bool is_flow = graph_.sources[source].kind == SubgoalGraph::SourceKind::process;
  if (!is_flow && std::exchange(source_seen_[source], made_) != made_) {
    agenda_.operators.push_back(source);
    agenda_.weighted_operators += need.weight;
  }
  if (is_flow && rate_estimates_.clock_rate(node.quantity) > 0) {
    agenda_.not_before = std::max(agenda_.not_before, time_of(need.node));
  } else if (node.kind == NodeKind::threshold) {
    agenda_.waits.push_back(
        {need.node, achiever, false, is_flow ? need.weight : kShareOfRepeats * need.weight, need.deadline});
  }
  needs_.push_back({graph_.achievers[achiever].condition, need.weight, need.deadline});
}

Agenda AgendaMaker::make(dynamics::StateView state, double now) {
  work_ += 20 + (graph_.nodes.size() + graph_.achievers.size() + graph_.net_effects.size()) * 5 / 4;
  agenda_ = {};
  agenda_.is_dead_end = subgoaling_.estimate(state) == kDeadEnd;
  if (agenda_.is_dead_end) return agenda_;
  ++made_;
  now_ = now;
  for (const auto& [weight, part] : goals_) needs_.push_back({part, weight, deadline_of(graph_.goal)});
  while (!needs_.empty()) {
    const Need need = needs_.back();
    needs_.pop_back();
    visit(need);
  }
  return std::move(agenda_);
}

}  // namespace skua::heuristics
