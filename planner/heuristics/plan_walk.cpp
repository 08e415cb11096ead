#include "planner/heuristics/plan_walk.h"

#include <algorithm>

namespace skua::heuristics {

PlanWalk::PlanWalk(const SubgoalGraph& graph)
    : graph_(graph),
      task_(graph.task.source),
      machine_(graph.task.code, graph.task.layout),
      terms_(*graph.code, graph.task.layout),
      literals_(graph.nodes.size()),
      adders_(graph.nodes.size()),
      needs_(task_.facts.size()),
      ready_needs_(task_.facts.size()) {
  for (const SubgoalGraph::Literal& literal : graph.literals) literals_[literal.node] = literal;
  for (const SubgoalGraph::Achiever& achiever : graph.achievers) {
    if (graph.sources[achiever.source].kind != SubgoalGraph::SourceKind::action) continue;
    for (const NodeId fact : achiever.facts.in(graph.node_lists))
      adders_[fact].push_back(static_cast<ground::ActionId>(achiever.source));
  }
}

void PlanWalk::gather(const Subgoaling& relaxation) {
  std::vector<std::pair<NodeId, AchieverId>> supported = relaxation.supported();
  std::ranges::sort(supported, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
  items_.clear();
  for (const auto& [node, id] : supported) {
    const SubgoalGraph::Achiever& achiever = graph_.achievers[id];
    if (graph_.sources[achiever.source].kind != SubgoalGraph::SourceKind::action) continue;
    const auto action = static_cast<ground::ActionId>(achiever.source);
    if (items_.empty() || items_.back().action != action)
      items_.push_back({action, relaxation.cost_of(node), relaxation.most_repeats(achiever.source), {}});
    items_.back().subgoals.push_back(node);
  }
  std::ranges::stable_sort(items_, {}, &Item::cost);
  for (const Item& item : items_) count_needs(item, needs_, 1);
}

bool PlanWalk::holds(NodeId node) {
  if (const auto& literal = literals_[node]) return machine_.holds(literal->fact) == literal->positive;
  const SubgoalGraph::Quantity& quantity = graph_.quantities[graph_.nodes[node].quantity];
  terms_.load(machine_.words());
  return quantity.sign * terms_.evaluate(quantity.term) >=
         std::ranges::find(quantity.thresholds, node, &SubgoalGraph::Threshold::node)->level;
}

bool PlanWalk::is_useful(const Item& item) {
  return !std::ranges::all_of(item.subgoals, [&](NodeId node) { return holds(node); });
}

void PlanWalk::count_needs(const Item& item, std::vector<int>& counts, int change) const {
  const auto count = [&](const ground::Condition& part) {
    if (part.kind == ground::Condition::Kind::literal && part.positive) counts[index(part.fact)] += change;
  };
  const ground::Condition& precondition = task_.formulas[task_.actions[item.action].precondition];
  count(precondition);
  if (precondition.kind != ground::Condition::Kind::all) return;
  for (const ground::ConditionId child : precondition.children) count(task_.formulas[child]);
}

/// How many conditions of the other ready items it would delete, and how many of all the others.
std::pair<int, int> PlanWalk::harm_of(const Item& item) {
  const std::vector<ground::Effect>& effects = task_.actions[item.action].effects;
  if (effects.empty() || effects.front().removes.empty()) return {0, 0};
  count_needs(item, needs_, -1);
  count_needs(item, ready_needs_, -1);
  std::pair<int, int> harm;
  for (const ground::FactId fact : effects.front().removes) {
    harm.first += ready_needs_[index(fact)];
    harm.second += needs_[index(fact)];
  }
  count_needs(item, needs_, 1);
  count_needs(item, ready_needs_, 1);
  return harm;
}

bool PlanWalk::take(ground::ActionId action, Walker& walker) {
  if (walker.is_done() || !machine_.holds(graph_.task.actions[action].guard) || !walker.take(action))
    return false;
  machine_.load(walker.state().words());
  return true;
}

bool PlanWalk::take(Item& item, Walker& walker) {
  const bool is_taken = is_useful(item) && take(item.action, walker);
  item.repeats = is_taken ? item.repeats - 1 : item.repeats;
  return is_taken;
}

bool PlanWalk::take_ready(Walker& walker) {
  std::erase_if(items_, [&](Item& item) {
    item.is_ready = machine_.holds(graph_.task.actions[item.action].guard);
    const bool is_over = item.repeats <= 0 || (item.is_ready && !is_useful(item));
    if (is_over) count_needs(item, needs_, -1);
    return is_over;
  });
  std::vector<std::pair<std::pair<int, int>, Item*>> ready;
  for (Item& item : items_) {
    if (item.is_ready) count_needs(*ready.emplace_back(std::pair(0, 0), &item).second, ready_needs_, 1);
  }
  for (auto& [harm, item] : ready) harm = harm_of(*item);
  for (const auto& entry : ready) count_needs(*entry.second, ready_needs_, -1);
  std::ranges::sort(ready);
  bool has_moved = false;
  for (const auto& [harm, item] : ready) {
    // One harmful action changes what the others would harm, so the choice is then made afresh.
    const bool is_harmless = harm == std::pair(0, 0);
    if (has_moved && !is_harmless) break;
    has_moved |= take(*item, walker);
  }
  return has_moved;
}

bool PlanWalk::repair(const Subgoaling& relaxation, Walker& walker) {
  std::vector<std::pair<double, ground::ActionId>> options;
  for (Item& item : items_) {
    options.clear();
    for (const NodeId node : item.subgoals) {
      if (!literals_[node] || holds(node)) continue;
      for (const ground::ActionId action : adders_[node]) {
        if (action == item.action || !machine_.holds(graph_.task.actions[action].guard)) continue;
        const std::vector<AchieverId>& parts = graph_.sources[static_cast<SourceId>(action)].achievers;
        options.emplace_back(relaxation.cost_of(graph_.achievers[parts.front()].condition), action);
      }
    }
    std::ranges::sort(options);
    if (std::ranges::any_of(options, [&](const auto& option) { return take(option.second, walker); })) {
      item.repeats = 0;
      return true;
    }
  }
  return false;
}

void PlanWalk::take_items(const Subgoaling& relaxation, Walker& walker) {
  gather(relaxation);
  while (!walker.is_done() && (take_ready(walker) || repair(relaxation, walker))) {
  }
  for (const Item& item : items_) count_needs(item, needs_, -1);
}

void PlanWalk::run(const Subgoaling& relaxation, Walker& walker) {
  machine_.load(walker.state().words());
  take_items(relaxation, walker);
}

/// Whether all that the traced plan takes from the estimated state still holds.
bool PlanWalk::is_intact(const Subgoaling& relaxation) {
  const auto has_lasted = [&](NodeId node) {
    return !literals_[node] || relaxation.cost_of(node) > 0 || holds(node);
  };
  return std::ranges::all_of(relaxation.supported(), [&](const std::pair<NodeId, AchieverId>& entry) {
    const NodeId condition = graph_.achievers[entry.second].condition;
    return has_lasted(condition) &&
           std::ranges::all_of(graph_.nodes[condition].children.in(graph_.node_lists), has_lasted);
  });
}

void PlanWalk::run_by_goal(Subgoaling& relaxation, Walker& walker) {
  const SubgoalGraph::Subgoal& goal = graph_.nodes[graph_.goal];
  if (goal.kind != SubgoalGraph::Subgoal::Kind::all) return run(relaxation, walker);
  machine_.load(walker.state().words());
  std::vector<std::pair<float, NodeId>> parts;
  for (const NodeId part : goal.children.in(graph_.node_lists)) {
    if (relaxation.cost_of(part) > 0) parts.emplace_back(relaxation.cost_of(part), part);
  }
  std::ranges::sort(parts);
  for (const auto& [cost, part] : parts) {
    if (walker.is_done()) break;
    relaxation.trace_plan(part);
    if (is_intact(relaxation)) take_items(relaxation, walker);
  }
}

}  // namespace skua::heuristics
