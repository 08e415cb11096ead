#include "planner/heuristics/rate_estimates.h"

#include <algorithm>
#include <cmath>

#include "planner/heuristics/linear.h"
#include "support/hash.h"

namespace skua::heuristics {

RateEstimates::RateEstimates(const SubgoalGraph& graph)
    : graph_(graph),
      machine_(*graph.code, graph.task.layout),
      after_reset_(machine_),
      dynamics_(graph.task.code, graph.task.layout),
      motions_(graph.quantities.size()),
      levels_(graph.nodes.size()),
      rates_(graph.task.layout.words) {
  for (const QuantityId id : graph.quantities.ids()) {
    const SubgoalGraph::Quantity& quantity = graph.quantities[id];
    for (const auto& [level, node] : quantity.thresholds) levels_[node] = level;
    Motion& motion = motions_[id];
    motion.fluents = graph.formulas.fluents_in(quantity.expression);
    std::optional<Weights> weights = linear_weights(graph.formulas, quantity.expression);
    motion.is_linear = weights.has_value();
    for (const ground::FluentId fluent : motion.fluents)
      motion.slopes.push_back(weights ? quantity.sign * (*weights)[fluent] : 0);
  }
  for (const SubgoalGraph::Achiever& achiever : graph.achievers) {
    if (graph.sources[achiever.source].kind != SubgoalGraph::SourceKind::process) continue;
    for (const SubgoalGraph::NetEffect& flow : achiever.net_effects.in(graph.net_effects))
      motions_[flow.quantity].flows.push_back(&flow);
  }
  find_clocks();
}

void RateEstimates::find_clocks() {
  const ground::Task& task = graph_.task.source;
  IdVector<ground::FluentId, double> rates(task.fluents.size());
  for (const ground::Process& process : task.processes) {
    for (const auto& [target, value] : process.rates) {
      const double rate = task.formulas.constant_value(value).value_or(-1);
      // What runs only under a condition may be a tank as well as a clock, unless its rate is that of time.
      const bool ticks = rate == 1 || (rate > 0 && process.condition == ground::kTrue);
      rates[target] = ticks && (rates[target] == 0 || rates[target] == rate) ? rate : -1;
    }
  }
  ground::Task::for_each_operator(task, [&](const ground::Operator& op) {
    for (const ground::Effect& effect : op.effects) {
      for (const ground::NumericEffect& update : effect.updates) rates[update.target] = -1;
    }
  });
  // A clock runs from the start.
  graph_.task.write_initial_values(dynamics_.words());
  load({graph_.task.layout, dynamics_.words()});
  for (const QuantityId id : motions_.ids()) {
    const ground::Expression& term = graph_.formulas[graph_.quantities[id].expression];
    if (term.kind == ground::Expression::Kind::fluent &&
        rates_[index(graph_.code->register_of(term.fluent))] > 0)
      motions_[id].clock_rate = std::max(0.0, rates[term.fluent]);
  }
}

std::uint64_t RateEstimates::load(dynamics::StateView state) {
  const dynamics::CompiledTask& task = graph_.task;
  machine_.load(state.words());
  dynamics_.load(machine_.words());
  std::ranges::fill(rates_, 0);
  work_ += task.layout.words / 2 + task.processes.size() / 2;
  task.process_index.any_holding(dynamics_, [&](std::uint32_t id) {
    const dynamics::CompiledProcess& process = task.processes[ground::ProcessId{id}];
    dynamics_.run(process.program);
    ++work_;
    for (const auto& [target, rate] : process.rates.in(task.rates)) rates_[index(target)] += dynamics_[rate];
    return false;
  });
  std::uint64_t pattern = RangeHash{}(std::span(state.words(), task.layout.fact_words));
  for (const QuantityId id : motions_.ids()) {
    const double value = motions_[id].value = value_in(machine_, id);
    const std::vector<SubgoalGraph::Threshold>& thresholds = graph_.quantities[id].thresholds;
    const auto met =
        std::ranges::partition_point(thresholds, [&](const auto& each) { return !(value >= each.level); });
    pattern = mix_hash(pattern, static_cast<std::uint64_t>(met - thresholds.begin()));
  }
  work_ += motions_.size();
  return pattern;
}

double RateEstimates::value_in(dynamics::Machine& machine, QuantityId quantity) const {
  return graph_.quantities[quantity].sign * machine.evaluate(graph_.quantities[quantity].term);
}

double RateEstimates::rate_by(dynamics::Machine& machine, const SubgoalGraph::NetEffect& flow) const {
  return flow.kind == SubgoalGraph::NetEffect::Kind::constant
             ? flow.amount
             : graph_.quantities[flow.quantity].sign * machine.evaluate(flow.term);
}

double RateEstimates::measure_slopes(dynamics::Machine& machine, QuantityId quantity) {
  constexpr double kRelativeNudge = 1e-6;
  Motion& motion = motions_[quantity];
  const double value = motion.is_linear ? 0 : value_in(machine, quantity);
  double squares = 0;
  for (std::size_t i = 0; i < motion.fluents.size(); ++i) {
    if (!motion.is_linear) {
      const dynamics::Register place = graph_.code->register_of(motion.fluents[i]);
      const double before = machine[place];
      const double nudge = kRelativeNudge * (1 + std::abs(before));
      machine.set(place, before + nudge);
      motion.slopes[i] = (value_in(machine, quantity) - value) / nudge;
      machine.set(place, before);
    }
    squares += motion.slopes[i] * motion.slopes[i];
  }
  return squares > 0 ? std::sqrt(squares) : 1;
}

double RateEstimates::wait_at(QuantityId quantity, double distance, double speed, double trust) {
  // What stands still or moves away now will have to turn round, which takes long but not for ever.
  constexpr double kLeastShareOfUsual = 0.01;
  Motion& motion = motions_[quantity];
  if (std::isfinite(speed)) motion.fastest_speed = std::max(motion.fastest_speed, std::abs(speed));
  if (motion.usual_speed == 0) motion.usual_speed = motion.fastest_speed;
  const double usual = motion.usual_speed > 0 ? motion.usual_speed : 1;
  const double share = std::fmax(speed / usual, kLeastShareOfUsual);
  const double wait = distance / usual / (trust == 0 ? 1 : std::pow(share, trust));
  return std::isfinite(wait) ? std::max(0.0, wait) : 0;
}

double RateEstimates::wait_for(NodeId threshold, AchieverId achiever, double trust) {
  const QuantityId quantity = graph_.nodes[threshold].quantity;
  const double steepness = measure_slopes(machine_, quantity);
  const Motion& motion = motions_[quantity];
  double rate = 0;
  for (std::size_t i = 0; i < motion.fluents.size(); ++i)
    rate += motion.slopes[i] * rates_[index(graph_.code->register_of(motion.fluents[i]))];
  for (const SubgoalGraph::NetEffect& flow : graph_.achievers[achiever].net_effects.in(graph_.net_effects)) {
    if (flow.quantity == quantity && rate <= 0 && motion.is_linear) rate = rate_by(machine_, flow);
  }
  work_ += 8;
  return wait_at(quantity, (levels_[threshold] - value_of(quantity)) / steepness, rate / steepness, trust);
}

double RateEstimates::wait_after(AchieverId resetter, NodeId threshold, double trust) {
  after_reset_.load(machine_.words());
  for (const SubgoalGraph::NetEffect& reset : graph_.achievers[resetter].net_effects.in(graph_.net_effects)) {
    const SubgoalGraph::Quantity& set = graph_.quantities[reset.quantity];
    if (reset.kind == SubgoalGraph::NetEffect::Kind::reset)
      after_reset_.set(set.term.result, set.sign * reset.amount);
  }
  const QuantityId quantity = graph_.nodes[threshold].quantity;
  double rate = 0;
  for (const SubgoalGraph::NetEffect* flow : motions_[quantity].flows)
    rate = std::fmax(rate, rate_by(after_reset_, *flow));
  work_ += 8 + graph_.task.layout.words / 8;
  return motions_[quantity].flows.empty()
             ? 0
             : wait_at(quantity, levels_[threshold] - value_in(after_reset_, quantity), rate, trust);
}

void RateEstimates::calibrate() {
  for (Motion& motion : motions_) motion.usual_speed = motion.fastest_speed;
}

}  // namespace skua::heuristics
