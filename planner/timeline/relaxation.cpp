#include "planner/timeline/relaxation.h"

#include <algorithm>

#include "support/hash.h"

namespace skua::timeline {
namespace {

/// In usual steps.
constexpr double kLastResort = 1000;

}  // namespace

Relaxation::Relaxation(Schedule& schedule, Suppliers& suppliers)
    : schedule_(schedule),
      suppliers_(suppliers),
      task_(schedule.task),
      nodes_(task_.literals.size()),
      rules_(task_.rules.size()) {}

Relaxation::Node& Relaxation::visit(Literal literal) {
  Node& node = nodes_[literal];
  if (node.visit == visit_) return node;
  node.waiting.clear();
  node = {.visit = visit_, .is_lacking = !schedule_.provides(literal), .waiting = std::move(node.waiting)};
  return node;
}

double Relaxation::own_cost(RuleId id) const {
  const Action& action = task_.action_of(id);
  const double usual = task_.usual_price * task_.usual_duration;
  // An event must be waited for, so an action that does the same is better.
  if (action.kind > Action::Kind::durative)
    return task_.rules[id].gives.empty() ? 0 : (weights_->effort + weights_->time) * usual;
  const auto* prices = weights_->prices;
  double cost =
      (prices != nullptr ? usual * (*prices)[task_.rules[id].action] : std::max(action.usual_cost, 0.0)) +
      weights_->effort * (task_.usual_price * action.duration.usual + 0.05 * usual);
  const auto share_for = [&](std::uint64_t salt) {
    return static_cast<double>(mix_hash(weights_->seed, salt) >> 11) * 0x1p-53;
  };
  double extra = weights_->noise > 0 ? share_for(~index(id)) : 0;
  for (const pddl::ObjectId object : action.arguments) {
    if (weights_->noise > 0) extra += share_for(index(object));
    if (std::ranges::find(weights_->shunned, object) != weights_->shunned.end()) cost += kLastResort * usual;
  }
  return cost + weights_->noise * extra *
                    (cost + weights_->time * task_.usual_price * action.duration.usual + 0.1 * usual);
}

/// What the action would lack if it came after the last step of each track, at a guess of the price of
/// supplying it.
double Relaxation::shortfall_cost(RuleId id, double start) {
  const Action& action = task_.action_of(id);
  if (action.parts.empty()) return 0;
  Dynamics& dynamics = schedule_.dynamics;
  const Step step = step_of(task_, task_.rules[id].action);
  double cost = 0;
  for (const Part& part : action.parts) {
    const Subsystem& subsystem = task_.subsystems[part.subsystem];
    const auto charge = [&](ConditionId check, double margin) {
      if (margin >= -Margin::kNoise) return;
      const bool may_come = subsystem.minds_time() || !subsystem.timed.empty() || action.has_choices() ||
                            !suppliers_.of(check).empty();
      const double scale = std::max(1.0, std::abs(task_.formulas[check].bound));
      cost += (may_come ? 0.1 + std::min(1.0, -margin / scale) : kLastResort) * task_.usual_price *
              task_.usual_duration;
    };
    const bool uses_up = !part.invariants.empty() && !part.flows.empty() && !action.has_choices();
    if (part.at[kStart].checks.empty() && !uses_up) continue;
    Track& track = schedule_.track(part.subsystem);
    const double time = std::max(start, track.last_time());
    track.load(subsystem.minds_time() && subsystem.is_linear ? std::optional(time) : std::nullopt);
    dynamics.bind(step);
    for (const ConditionId check : part.at[kStart].checks) charge(check, dynamics.margin(check));
    if (!uses_up) continue;
    const Span span{&part, &step, kNoStep};
    lowest_.assign(part.invariants.size(), HUGE_VAL);
    dynamics.apply(part.at[kStart].changes);
    dynamics.pass(dynamics.time() + step.duration, {&span, 1}, lowest_);
    for (std::size_t i = 0; i < lowest_.size(); ++i) charge(part.invariants[i], lowest_[i]);
  }
  return cost;
}

Relaxation::Label Relaxation::label_of(RuleId id, double price_to_beat) {
  const Action& action = task_.action_of(id);
  Label label{.cost = own_cost(id),

              .rule = id,
              .is_only_connectors = action.is_connector};
  for (const Literal need : task_.rules[id].needs) {
    const Label* before = supporter_of(need);
    if (before == nullptr) continue;
    if (before->price == HUGE_VAL) return {};
    label.cost += before->cost;
    label.time = std::max(label.time, before->time + task_.epsilon);
    label.deadline = std::min(label.deadline, before->deadline);
    label.length = std::max(label.length, before->length);
    label.bulk = std::max(label.bulk, before->bulk);
    label.is_only_connectors &= before->is_only_connectors;
  }
  const double duration = action.duration.usual;
  label.length += duration;
  label.deadline = std::min(label.deadline, action.deadline - label.length);
  const auto price = [&] {
    return label.cost + weights_->time * task_.usual_price * (label.time + duration);
  };
  schedule_.dynamics.work += 4;
  if (price() >= price_to_beat || std::ranges::find(weights_->banned, id) != weights_->banned.end())
    return {};
  if (action.kind <= Action::Kind::durative) {
    // A literal that an action can provide anew may be wanted after its last window.
    bool takes_windows = true;
    const auto counts = [&](const Use& use) {
      const std::optional<Literal> needed = use.needed();
      return needed && !nodes_[*needed].is_lacking &&
             (takes_windows || task_.literals[*needed].achievers.empty());
    };
    double start = schedule_.earliest(action, {label.time}, duration, counts).start;
    if (start == HUGE_VAL) {
      takes_windows = false;
      label.cost += task_.usual_price * task_.usual_duration;
      start = schedule_.earliest(action, {label.time}, duration, counts).start;
    }
    if (start == HUGE_VAL) return {};
    label.time = start;
    label.bulk = duration;
    if (price() >= price_to_beat) return {};
    label.cost += shortfall_cost(id, start);
  }
  label.price = price();
  label.time += duration;
  return label;
}

void Relaxation::relax(RuleId id) {
  const auto is_open = [&](const Node& node) {
    return node.visit == visit_ && node.is_expanded && !node.is_settled;
  };
  double dearest = -HUGE_VAL;
  for (const Literal literal : task_.rules[id].gives) {
    if (is_open(nodes_[literal])) dearest = std::max(dearest, nodes_[literal].label.price);
  }
  if (dearest == -HUGE_VAL) return;
  const Label label = label_of(id, dearest);
  for (const Literal literal : task_.rules[id].gives) {
    Node& node = nodes_[literal];
    if (!is_open(node) || label.price >= node.label.price) continue;
    node.label = label;
    // What it provides while it runs is there from its start.
    if (task_.literals[literal].is_lent) node.label.time -= task_.action_of(id).duration.usual;
    heap_.emplace_back(-label.price, literal);
    std::ranges::push_heap(heap_);
  }
}

void Relaxation::expand(Literal literal, std::vector<Literal>& open, std::vector<RuleId>& ready) {
  for (const RuleId id : task_.literals[literal].achievers) {
    RuleState& rule = rules_[id];
    if (std::exchange(rule.visit, visit_) == visit_) continue;
    rule.lacking = 0;
    for (const Literal need : task_.rules[id].needs) {
      Node& node = visit(need);
      if (!node.is_lacking) continue;
      ++rule.lacking;
      node.waiting.push_back(id);
      if (!std::exchange(node.is_expanded, true)) open.push_back(need);
    }
    if (rule.lacking == 0) ready.push_back(id);
  }
  schedule_.dynamics.work += 3 * task_.literals[literal].achievers.size();
}

void Relaxation::explore(std::span<const RuleId> targets, const Weights& weights,
                         std::span<const Literal> taken, std::span<const Literal> refused) {
  schedule_.poller.tick();
  weights_ = &weights;
  ++visit_;
  for (const Literal literal : taken) visit(literal).is_lacking = false;
  for (const Literal literal : refused) visit(literal).is_lacking = true;
  std::vector<Literal> open;
  for (const RuleId target : targets) {
    for (const Literal need : task_.rules[target].needs) {
      Node& node = visit(need);
      node.is_target = true;
      if (node.is_lacking && !std::exchange(node.is_expanded, true)) open.push_back(need);
    }
  }
  std::size_t unsettled_targets = open.size();
  std::vector<RuleId> ready;
  for (std::size_t i = 0; i < open.size(); ++i) expand(open[i], open, ready);
  heap_.clear();
  for (const RuleId id : ready) relax(id);
  while (unsettled_targets > 0 && !heap_.empty()) {
    std::ranges::pop_heap(heap_);
    Node& node = nodes_[heap_.back().second];
    heap_.pop_back();
    if (std::exchange(node.is_settled, true)) continue;
    if (node.is_target && --unsettled_targets == 0) break;
    for (const RuleId id : node.waiting) {
      if (--rules_[id].lacking == 0) relax(id);
    }
    schedule_.dynamics.work += 4 + node.waiting.size();
  }
}

}  // namespace skua::timeline
