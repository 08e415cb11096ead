#include "planner/heuristics/outlook.h"

#include <algorithm>
#include <cmath>

#include "planner/heuristics/linear.h"
#include "support/random.h"

namespace skua::heuristics {
namespace {

using NodeKind = SubgoalGraph::Subgoal::Kind;

/// It is small, so that an action which must later be undone is still worth its gain in time.
constexpr double kEffortOfAction = 0.02;
/// With this many units of time to spare, a deadline makes a wait neither more nor less urgent.
constexpr double kEasySlack = 8;

}  // namespace

Outlook::Outlook(const Context& context)
    : graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
      subgoaling_(*graph_, Subgoaling::Mode::additive, context.delta),
      gauges_(*graph_),
      expiries_(graph_->nodes.size()),
      costs_(graph_->sources.size()),
      node_seen_(graph_->nodes.size()),
      source_seen_(graph_->sources.size()) {
  find_expiries();
  compile_costs();
  set_taste({});
}

void Outlook::find_expiries() {
  const ground::Task& task = graph_->task.source;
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
  for (const auto& [fact, positive, node] : graph_->literals) {
    if (const auto end = ends.find({fact, positive}); end != ends.end()) expiries_[node].time = end->second;
  }
  // A part always comes before the whole.
  for (const NodeId id : graph_->nodes.ids()) {
    const SubgoalGraph::Subgoal& node = graph_->nodes[id];
    Expiry& expiry = expiries_[id];
    if (node.kind == NodeKind::threshold && graph_->quantities[node.quantity].sign < 0 &&
        gauges_.clock_rate(node.quantity) > 0)
      expiry.clock_limit = id;
    if (node.kind != NodeKind::all) continue;
    for (const NodeId child : node.children.in(graph_->node_lists)) {
      expiry.time = std::min(expiry.time, expiries_[child].time);
      if (!expiry.clock_limit) expiry.clock_limit = expiries_[child].clock_limit;
    }
  }
}

void Outlook::compile_costs() {
  const ground::Task& task = graph_->task.source;
  const std::optional<Weights> weights = task.cost ? linear_weights(task.formulas, *task.cost) : std::nullopt;
  if (!weights) return;
  formulas_ = task.formulas;
  std::vector<ground::ExpressionId> changes;
  const auto add = [&](const ground::Operator& op) {
    const auto always = std::ranges::find(op.effects, ground::kTrue, &ground::Effect::condition);
    changes.push_back(always == op.effects.end() ? formulas_.constant(0)
                                                 : net_change(formulas_, *weights, always->updates));
  };
  for (const ground::Operator& action : task.actions) add(action);
  for (const ground::Operator& event : task.events) add(event);
  code_ = std::make_unique<dynamics::Code>(formulas_, graph_->task.layout);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (formulas_.constant_value(changes[i]) != 0)
      costs_[static_cast<SourceId>(i)] = code_->compile(changes[i]);
  }
  machine_.emplace(*code_, graph_->task.layout);
}

void Outlook::set_taste(const Taste& taste) {
  constexpr double kLightestPower = -3;
  taste_ = taste;
  agenda_.clear();
  const SubgoalGraph::Subgoal& goal = graph_->nodes[graph_->goal];
  if (goal.kind != NodeKind::all || taste.seed == 0) return agenda_.assign(1, {1, graph_->goal});
  Random random(taste.seed);
  for (const NodeId part : goal.children.in(graph_->node_lists))
    agenda_.emplace_back(std::exp2(random.between(kLightestPower, 1)), part);
  std::ranges::sort(agenda_);
}

double Outlook::time_left_for(NodeId node) {
  const auto& [time, clock_limit] = expiries_[node];
  if (!clock_limit) return time - now_;
  const QuantityId clock = graph_->nodes[*clock_limit].quantity;
  return std::min(time - now_,
                  (gauges_.value_of(clock) - gauges_.level_of(*clock_limit)) / gauges_.clock_rate(clock));
}

void Outlook::add_wait(double wait, const Need& need) {
  const double units = wait / taste_.unit_of_time;
  double effort = taste_.is_concave ? std::log1p(units) : units / kEasySlack;
  if (need.time_left < kDeadEnd && taste_.urgency > 0) {
    const double slack = (need.time_left - wait) / taste_.unit_of_time;
    effort = effort * std::pow(kEasySlack / (1 + std::max(0.0, slack)), taste_.urgency);
  }
  view_.effort += need.weight * effort;
  view_.longest_wait = std::max(view_.longest_wait, wait);
}

void Outlook::add_source(SourceId source, double repeats, double weight) {
  if (std::exchange(source_seen_[source], looks_) == looks_) return;
  view_.effort += weight * kEffortOfAction * (repeats > 1 ? 1 + std::log(repeats) : 1);
  if (const std::optional<dynamics::Term>& cost = costs_[source]; cost && machine_)
    view_.cost += std::fmax(0, machine_->evaluate(*cost));
}

/// The achiever of a fact among `parts` that sets the threshold's quantity, so that its present value says
/// nothing: filling a reactor starts its reaction afresh.
std::optional<AchieverId> Outlook::resetter_among(std::span<const NodeId> parts, NodeId threshold) const {
  for (const NodeId part : parts) {
    if (graph_->nodes[part].kind != NodeKind::fact || subgoaling_.cost_of(part) == 0) continue;
    const AchieverId achiever = subgoaling_.achiever_of(part).first;
    for (const SubgoalGraph::NetEffect& change :
         graph_->achievers[achiever].net_effects.in(graph_->net_effects)) {
      if (change.kind == SubgoalGraph::NetEffect::Kind::reset &&
          change.quantity == graph_->nodes[threshold].quantity)
        return achiever;
    }
  }
  return std::nullopt;
}

void Outlook::visit_conjunction(const Need& need) {
  const std::span<const NodeId> parts = graph_->nodes[need.node].children.in(graph_->node_lists);
  for (const NodeId part : parts) {
    const std::optional<AchieverId> resetter =
        graph_->nodes[part].kind == NodeKind::threshold ? resetter_among(parts, part) : std::nullopt;
    if (resetter) {
      add_wait(gauges_.wait_after(*resetter, part, taste_.trust), need);
    } else if (subgoaling_.cost_of(part) > 0) {
      needs_.push_back({part, need.weight, need.time_left});
    }
  }
}

void Outlook::visit(Need need) {
  if (subgoaling_.cost_of(need.node) == 0 || std::exchange(node_seen_[need.node], looks_) == looks_) return;
  work_ += 3;
  const SubgoalGraph::Subgoal& node = graph_->nodes[need.node];
  if (node.kind == NodeKind::any)
    return needs_.push_back({subgoaling_.cheapest_child_of(need.node), need.weight, need.time_left});
  if (node.kind == NodeKind::all) {
    need.time_left = std::min(need.time_left, time_left_for(need.node));
    return visit_conjunction(need);
  }
  const auto [achiever, repeats] = subgoaling_.achiever_of(need.node);
  const SourceId source = graph_->achievers[achiever].source;
  if (graph_->sources[source].kind != SubgoalGraph::SourceKind::process) {
    add_source(source, repeats, need.weight);
  } else if (const double rate = gauges_.clock_rate(node.quantity); rate > 0) {
    // All states of one time have waited equally long.
    view_.longest_wait =
        std::max(view_.longest_wait, (gauges_.level_of(need.node) - gauges_.value_of(node.quantity)) / rate);
  } else {
    add_wait(gauges_.wait_for(need.node, achiever, taste_.trust), need);
    view_.time_left = std::min(view_.time_left, need.time_left);
  }
  needs_.push_back({graph_->achievers[achiever].condition, need.weight, need.time_left});
}

Outlook::View Outlook::look(dynamics::StateView state) {
  work_ += 10 + (graph_->nodes.size() + graph_->achievers.size() + graph_->net_effects.size()) * 2 / 3;
  if (subgoaling_.estimate(state) == kDeadEnd) return {.effort = kDeadEnd};
  ++looks_;
  view_ = {};
  const std::optional<ground::FluentId> clock = graph_->task.source.clock;
  now_ = clock ? state.value(*clock) : 0;
  gauges_.load(state);
  if (machine_) machine_->load(state.words());
  for (const auto& [weight, part] : agenda_) needs_.push_back({part, weight, time_left_for(graph_->goal)});
  while (!needs_.empty()) {
    const Need need = needs_.back();
    needs_.pop_back();
    visit(need);
  }
  return view_;
}

}  // namespace skua::heuristics
