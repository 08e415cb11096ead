#include "planner/heuristics/subgoaling.h"

#include "planner/heuristics/cost_model.h"

namespace skua::heuristics {
namespace {

using Subgoal = SubgoalGraph::Subgoal;
using NetEffect = SubgoalGraph::NetEffect;
using SourceKind = SubgoalGraph::SourceKind;

constexpr float kUnreached = std::numeric_limits<float>::infinity();
/// Sums stop here, so that a huge cost is never mistaken for a dead end.
constexpr float kLargestCost = 1e30F;
/// Not zero, so that a subgoal that needs an event still counts as unmet.
constexpr float kAutomaticCost = 0.125F;

}  // namespace

Subgoaling::Subgoaling(const SubgoalGraph& graph, Mode mode, double delta)
    : graph_(graph),
      mode_(mode),
      delta_(delta),
      machine_(*graph.code, graph.task.layout),
      supports_(graph.nodes.size()),
      quantities_(graph.quantities.size()),
      satisfied_(graph.nodes.size() + 1),
      completed_(graph.nodes.size() + 1),
      times_(graph.nodes.size()),
      node_traced_(graph.nodes.size()),
      quantity_traced_(graph.quantities.size()),
      uses_(graph.sources.size()) {
  blank_.reserve(graph.nodes.size() + graph.quantities.size() + 1);
  for (const Subgoal& node : graph.nodes) {
    blank_.add(node.kind == Subgoal::Kind::all ? NodeState{0, node.children.count}
                                               : NodeState{kUnreached, 0});
  }
  for (std::size_t i = 0; i <= graph.quantities.size(); ++i) blank_.add({kUnreached, 0});
  for (const SubgoalGraph::Source& source : graph.sources)
    source_costs_.add(source.kind == SourceKind::automatic ? kAutomaticCost : 1);
  if (mode == Mode::admissible) prepare_admissible();
}

// No mix of actions or processes closes a gap more cheaply than the best of them, or sooner than all
// processes together.
void Subgoaling::prepare_admissible() {
  const ground::Task& task = graph_.task.source;
  const CostModel costs(task);
  std::ranges::fill(source_costs_, 0);
  least_cost_per_unit_ =
      IdVector<QuantityId, double>(graph_.quantities.size(), costs.never_falls() ? kLargestCost : 0);
  if (!costs.never_falls()) return;
  cost_unit_ = costs.unit();
  for (const ground::ActionId action : task.actions.ids()) {
    source_costs_[static_cast<SourceId>(action)] = static_cast<float>(costs.least_of(action));
  }
  std::map<QuantityId, std::pair<double, double>> flows;
  for (const SourceId source : graph_.sources.ids()) {
    // An action's conditional effects may all apply at once, and so may all processes.
    std::map<QuantityId, double> amounts;
    for (const AchieverId id : graph_.sources[source].achievers) {
      for (const NetEffect& change : graph_.achievers[id].net_effects.in(graph_.net_effects))
        amounts[change.quantity] += change.kind == NetEffect::Kind::constant ? change.amount : kDeadEnd;
    }
    for (const auto& [quantity, amount] : amounts) {
      const bool is_process = graph_.sources[source].kind == SourceKind::process;
      double per_unit = source_costs_[source] / amount;
      if (is_process) {
        auto& [total_rate, cheapest] = flows.try_emplace(quantity, 0, kDeadEnd).first->second;
        total_rate += amount;
        cheapest = std::min(cheapest, costs.least_per_time_under(graph_.sources[source].condition) / amount);
        per_unit = cheapest + costs.least_per_time() / total_rate;
      }
      least_cost_per_unit_[quantity] = std::min(least_cost_per_unit_[quantity], per_unit);
    }
  }
}

Subgoaling::Cutoff Subgoaling::cutoff_of(const Subgoal& node) const {
  Cutoff cutoff{{graph_.truth, graph_.truth, graph_.truth}, 0};
  const Cutoff open{
      {stand_in_for(static_cast<QuantityId>(graph_.quantities.size())), graph_.truth, graph_.truth}, 0};
  if (node.parents.count > 0 || node.enables.count > 1) return open;
  if (node.enables.count == 0) return cutoff;
  const SubgoalGraph::Achiever& achiever = graph_.achievers[graph_.achiever_lists[node.enables.first]];
  if (achiever.facts.count + achiever.net_effects.count > cutoff.targets.size()) return open;
  auto target = std::ranges::copy(achiever.facts.in(graph_.node_lists), cutoff.targets.begin()).out;
  for (const NetEffect& change : achiever.net_effects.in(graph_.net_effects))
    *target++ = stand_in_for(change.quantity);
  cutoff.least_cost = source_costs_[achiever.source];
  if (path_ == nullptr || graph_.sources[achiever.source].kind != SourceKind::action) return cutoff;
  // A little is taken off for rounding.
  constexpr double kSureShareOfDuration = 0.99;
  const ground::Task& task = graph_.task.source;
  const ground::Timing& timing = task.timing_of(task.actions[static_cast<ground::ActionId>(achiever.source)]);
  if (timing.part == ground::Timing::Part::whole && timing.shortest) {
    const double duration = std::fmax(0, task.formulas.constant_value(*timing.shortest).value_or(0));
    cutoff.least_cost += cost_per_time_ * static_cast<float>(kSureShareOfDuration * duration);
  }
  return cutoff;
}

void Subgoaling::start() {
  if (cutoffs_.empty()) {
    cutoffs_.reserve(graph_.nodes.size());
    for (const Subgoal& node : graph_.nodes) cutoffs_.add(cutoff_of(node));
  }
  nodes_ = blank_;
  if (path_ != nullptr) std::ranges::fill(times_, 0);
  heap_.clear();
  NodeId* last = satisfied_.data();
  *last++ = graph_.truth;
  for (const SubgoalGraph::Literal& literal : graph_.literals) {
    *last = literal.node;
    last += machine_.holds(literal.fact) == literal.positive ? 1 : 0;
  }
  for (const QuantityId id : graph_.quantities.ids()) {
    const SubgoalGraph::Quantity& quantity = graph_.quantities[id];
    const double value = quantity.sign * machine_.evaluate(quantity.term);
    auto unmet = static_cast<std::uint32_t>(quantity.thresholds.size());
    while (unmet > 0 && value >= quantity.thresholds[unmet - 1].level)
      *last++ = quantity.thresholds[--unmet].node;
    quantities_[id] = {value, unmet, kUnreached, 0, 0};
    nodes_[stand_in_for(id)].cost = unmet > 0 ? kUnreached : 0;
  }
  const std::span satisfied(satisfied_.data(), last);
  for (const NodeId node : satisfied) nodes_[node].cost = 0;
  for (const NodeId node : satisfied) reach(node);
}

void Subgoaling::improve(NodeId node, float cost, Support support) {
  nodes_[node].cost = cost;
  supports_[node] = support;
  if (path_ != nullptr) times_[node] = offered_time_;
  heap_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | index(node));
  std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
}

// As std::pop_heap, but the lesser child is picked with no branch, which would go wrong half the time.
std::uint64_t Subgoaling::take_cheapest() {
  std::uint64_t* const heap = heap_.data();
  const std::size_t count = heap_.size() - 1;
  const std::uint64_t cheapest = heap[0];
  const std::uint64_t last = heap[count];
  std::size_t hole = 0;
  for (std::size_t child = 1; child < count; child = 2 * hole + 1) {
    child += heap[child + 1] < heap[child] ? 1 : 0;
    if (last <= heap[child]) break;
    heap[std::exchange(hole, child)] = heap[child];
  }
  heap[hole] = last;
  heap_.pop_back();
  return cheapest;
}

// Whether a conjunction is complete is hard to predict, so it is noted with no branch.
inline void Subgoaling::count_down(std::span<const NodeId> conjunctions, float cost, float time) {
  NodeId* last = completed_.data() + completed_count_;
  const bool adds_up = mode_ == Mode::additive;
  const float cost_per_time = cost_per_time_;
  for (const NodeId parent : conjunctions) {
    NodeState state = nodes_[parent];
    // The parts of a conjunction are reached side by side, so only the latest of their times is paid for.
    if (time > 0) {
      state.cost -= cost_per_time * std::min(time, times_[parent]);
      times_[parent] = std::max(time, times_[parent]);
    }
    state.cost = adds_up ? std::min(state.cost + cost, kLargestCost) : std::max(state.cost, cost);
    *last = parent;
    last += --state.waiting_for == 0 ? 1 : 0;
    nodes_[parent] = state;
  }
  completed_count_ = static_cast<std::size_t>(last - completed_.data());
}

inline void Subgoaling::enable(const Subgoal& node, float cost) {
  for (const AchieverId achiever : node.enables.in(graph_.achiever_lists)) apply(achiever, cost);
}

void Subgoaling::reach(NodeId id) {
  const Subgoal& node = graph_.nodes[id];
  const float cost = nodes_[id].cost;
  const float time = path_ != nullptr ? times_[id] : 0;
  const std::span<const NodeId> parents = node.parents.in(graph_.node_lists);
  offered_time_ = time;
  for (const NodeId parent : parents.first(node.disjunctions))
    offer(parent, cost, {static_cast<std::uint32_t>(id), 0});
  const std::size_t first = completed_count_;
  count_down(parents.subspan(node.disjunctions), cost, time);
  for (const NodeId parent : std::span(completed_).subspan(first, completed_count_ - first)) {
    const auto& [targets, least_cost] = cutoffs_[parent];
    const float dearest =
        std::max(std::max(nodes_[targets[0]].cost, nodes_[targets[1]].cost), nodes_[targets[2]].cost);
    if (nodes_[parent].cost + least_cost >= dearest) continue;
    const Subgoal& whole = graph_.nodes[parent];
    whole.parents.count == 0 ? enable(whole, nodes_[parent].cost) : reach(parent);
  }
  completed_count_ = first;
  enable(node, cost);
}

/// Adds the time that the achiever takes to `cost`. False if it comes too late, or could improve nothing.
bool Subgoaling::delay(const SubgoalGraph::Achiever& achiever, float& cost) {
  const float least = cost + source_costs_[achiever.source];
  if (std::ranges::none_of(achiever.facts.in(graph_.node_lists),
                           [&](NodeId fact) { return least < nodes_[fact].cost; }) &&
      std::ranges::none_of(achiever.net_effects.in(graph_.net_effects),
                           [&](const NetEffect& change) { return quantities_[change.quantity].unmet > 0; }))
    return false;
  const float ready = offered_time_ = times_[achiever.condition];
  if (graph_.sources[achiever.source].kind != SourceKind::action) return true;
  const double end = path_->preview(static_cast<ground::ActionId>(achiever.source), ready).end;
  if (std::isinf(end)) return false;
  offered_time_ = std::max(ready, static_cast<float>(end));
  cost += cost_per_time_ * (offered_time_ - ready);
  return true;
}

void Subgoaling::weigh(const IdVector<ground::ActionId, float>& action_costs, float cost_per_time,
                       float cost_per_price) {
  cutoffs_.truncate(0);
  cost_per_price_ = cost_per_price;
  std::ranges::copy(action_costs, source_costs_.begin());
  cost_per_time_ = cost_per_time;
}

void Subgoaling::weigh_by_metric() {
  // What is free must still count, or the search would wander among free actions.
  constexpr double kShareOfTypicalPrice = 0.1;
  const ground::Task& task = graph_.task.source;
  const CostModel costs(task);
  cutoffs_.truncate(0);
  cost_per_price_ = 1;
  IdVector<SourceId, double> prices;
  double total = 0;
  double priced = 0;
  for (const SourceId id : graph_.sources.ids()) {
    const SubgoalGraph::Source& source = graph_.sources[id];
    double price = 0;
    if (source.kind == SourceKind::process)
      price = delta_ * (costs.least_per_time() + costs.least_per_time_under(source.condition));
    // Without time, the clock counts actions.
    if (source.kind == SourceKind::action)
      price = costs.least_of(static_cast<ground::ActionId>(id)) +
              (task.cost && !task.has_time ? costs.least_per_time() : 0);
    total += prices[prices.add(std::max(0.0, price))];
    priced += price > 0 ? 1 : 0;
  }
  const double unit = priced > 0 ? total / priced : graph_.typical_price();
  const double least = unit > 0 ? kShareOfTypicalPrice * unit : 1;
  for (const SourceId id : prices.ids())
    source_costs_[id] = static_cast<float>(prices[id] + least * source_costs_[id]);
}

inline void Subgoaling::apply(AchieverId id, float cost) {
  const SubgoalGraph::Achiever& achiever = graph_.achievers[id];
  if (path_ != nullptr && !delay(achiever, cost)) return;
  const float after = cost + source_costs_[achiever.source] + cost_per_price_ * achiever.price;
  for (const NodeId fact : achiever.facts.in(graph_.node_lists))
    offer(fact, after, {static_cast<std::uint32_t>(id), 1});
  for (const NetEffect& change : achiever.net_effects.in(graph_.net_effects)) {
    if (quantities_[change.quantity].unmet > 0) apply_net_effect(id, change, cost);
  }
}

double Subgoaling::amount_of(const NetEffect& change) {
  if (change.kind == NetEffect::Kind::constant) return change.amount;
  if (change.kind == NetEffect::Kind::reset) return change.amount - quantities_[change.quantity].value;
  return graph_.quantities[change.quantity].sign * machine_.evaluate(change.term);
}

void Subgoaling::apply_net_effect(AchieverId id, const NetEffect& change, float cost) {
  QuantityState& quantity = quantities_[change.quantity];
  const SourceId source = graph_.achievers[id].source;
  double amount = amount_of(change);
  // A change that depends on the state may well grow, so a small one now is not taken at its word.
  if (change.kind == NetEffect::Kind::varying && !(amount >= 1)) amount = 1;
  if (graph_.sources[source].kind == SourceKind::process) {
    amount *= delta_;
    if (cost == 0 && change.kind == NetEffect::Kind::constant) amount = quantity.flow += amount;
  }
  const bool adds_up = change.kind == NetEffect::Kind::constant || change.kind == NetEffect::Kind::varying;
  const float least = mode_ == Mode::additive ? cost + source_costs_[source] : cost;
  if (adds_up) {
    if (cost >= quantity.best_cost && amount <= quantity.best_amount &&
        source_costs_[source] >= quantity.best_price)
      return;
    quantity.best_price = source_costs_[source];
    quantity.best_cost = cost;
    quantity.best_amount = amount;
  }
  for (const auto& [level, node] :
       std::span(graph_.quantities[change.quantity].thresholds).first(quantity.unmet)) {
    if (least >= nodes_[node].cost || (change.kind == NetEffect::Kind::reset && change.amount < level))
      continue;
    const double gap = level - quantity.value;
    const double jumps = amount >= gap || std::isnan(gap) ? 1 : 2;
    const double repeats = adds_up ? std::max(1.0, gap / amount) : jumps;
    const double price = mode_ == Mode::additive ? repeats * source_costs_[source]
                                                 : std::fmax(0, gap * least_cost_per_unit_[change.quantity]);
    offer(node, static_cast<float>(std::min<double>(cost + price, kLargestCost)),
          {static_cast<std::uint32_t>(id), static_cast<float>(std::min<double>(repeats, kLargestCost))});
  }
}

double Subgoaling::estimate(NodeId subgoal, dynamics::StateView state, const Path* path) {
  if ((path == nullptr) != (path_ == nullptr)) cutoffs_.truncate(0);
  path_ = path;
  machine_.load(state.words());
  start();
  const NodeState& goal = nodes_[subgoal];
  while (!heap_.empty()) {
    const std::uint64_t cheapest = take_cheapest();
    const auto cost = std::bit_cast<float>(static_cast<std::uint32_t>(cheapest >> 32));
    const auto node = static_cast<NodeId>(cheapest & UINT32_MAX);
    if (goal.waiting_for == 0 && (graph_.nodes[subgoal].kind == Subgoal::Kind::all || cost >= goal.cost))
      break;
    if (cost == nodes_[node].cost) reach(node);
  }
  // Single precision must not round an admissible estimate up.
  constexpr double kRoundingMargin = 1 - 1e-5;
  if (goal.waiting_for > 0) return kDeadEnd;
  if (mode_ != Mode::admissible) return goal.cost;
  // Rounding up to a cost that a plan can have lets an estimate meet the cost of a plan that is known.
  const double least = goal.cost * kRoundingMargin;
  return cost_unit_ > 0 ? std::ceil(least / cost_unit_) * cost_unit_ : least;
}

void Subgoaling::trace(NodeId id) {
  if (nodes_[id].cost == 0 || node_traced_[id] == traces_) return;
  node_traced_[id] = traces_;
  const Subgoal& node = graph_.nodes[id];
  const Support support = supports_[id];
  if (node.kind == Subgoal::Kind::any) return to_trace_.push_back(NodeId{support.from});
  if (node.kind == Subgoal::Kind::all) {
    for (const NodeId child : node.children.in(graph_.node_lists)) to_trace_.push_back(child);
    return;
  }
  if (node.kind == Subgoal::Kind::threshold) quantity_traced_[node.quantity] = traces_;
  const SubgoalGraph::Achiever& achiever = graph_.achievers[AchieverId{support.from}];
  supported_.emplace_back(id, AchieverId{support.from});
  penalty_ += cost_per_price_ * achiever.price;
  Use& use = uses_[achiever.source];
  if (use.most == 0) used_.push_back(achiever.source);
  const bool is_process = graph_.sources[achiever.source].kind == SourceKind::process;
  const float repeats = is_process ? support.repeats : std::ceil(support.repeats);
  use = {std::max(use.most, repeats), use.most == 0 ? repeats : std::min(use.fewest, repeats)};
  needs_waiting_ |= is_process && nodes_[achiever.condition].cost == 0;
  to_trace_.push_back(achiever.condition);
}

double Subgoaling::trace_plan(NodeId subgoal) {
  ++traces_;
  for (const SourceId source : used_) uses_[source] = {};
  used_.clear();
  supported_.clear();
  needs_waiting_ = false;
  penalty_ = 0;
  for (to_trace_.assign(1, subgoal); !to_trace_.empty();) {
    const NodeId node = to_trace_.back();
    to_trace_.pop_back();
    trace(node);
  }
  double total = penalty_;
  for (const SourceId source : used_) total += uses_[source].most * source_costs_[source];
  return total;
}

double Subgoaling::plan_length() const {
  double length = 0;
  for (const SourceId source : used_)
    length += graph_.sources[source].kind == SourceKind::action ? uses_[source].most : 0;
  return length;
}

bool Subgoaling::is_helpful(ground::ActionId action) {
  return std::ranges::any_of(graph_.sources[static_cast<SourceId>(action)].achievers, [&](AchieverId id) {
    const SubgoalGraph::Achiever& achiever = graph_.achievers[id];
    return std::ranges::any_of(achiever.facts.in(graph_.node_lists),
                               [&](NodeId fact) { return node_traced_[fact] == traces_; }) ||
           std::ranges::any_of(achiever.net_effects.in(graph_.net_effects), [&](const NetEffect& change) {
             return quantity_traced_[change.quantity] == traces_ && !(amount_of(change) <= 0);
           });
  });
}

}  // namespace skua::heuristics
