#include "planner/heuristics/wait_heuristic.h"

#include <algorithm>
#include <cmath>

#include "planner/heuristics/linear.h"

namespace skua::heuristics {
namespace {

/// It is small, so that an action which must later be undone is still worth its gain in time.
constexpr double kEffortOfOperator = 0.02;
/// With this many units of time to spare, a deadline makes a wait neither more nor less urgent.
constexpr double kEasySlack = 8;
/// A wait whose deadline is so far off that it weighs less than this is not even measured.
constexpr double kLeastUrgency = 0.002;

double shaped(Weighting::Shape shape, double units) {
  constexpr double kHalfway = 4;
  constexpr double kCeiling = 8;
  if (shape == Weighting::Shape::linear) return units / kEasySlack;
  return shape == Weighting::Shape::logarithmic ? std::log1p(units) : kCeiling * units / (units + kHalfway);
}

}  // namespace

WaitHeuristic::WaitHeuristic(const Context& context)
    : graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
      rate_estimates_(*graph_),
      agenda_maker_(*graph_, rate_estimates_, context.delta),
      costs_(graph_->sources.size()) {
  compile_costs();
}

void WaitHeuristic::compile_costs() {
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

void WaitHeuristic::set_weighting(const Weighting& weighting) {
  weighting_ = weighting;
  agenda_maker_.weigh_goals(weighting.seed);
  agendas_.clear();
}

const Agenda& WaitHeuristic::agenda_for(dynamics::StateView state, double now) {
  constexpr std::size_t kMostAgendas = 4096;
  if (agendas_.size() == kMostAgendas) agendas_.clear();
  const auto [known, is_new] = agendas_.try_emplace(rate_estimates_.load(state));
  if (is_new) known->second = agenda_maker_.make(state, now);
  return known->second;
}

void WaitHeuristic::add_wait(const Agenda::Wait& wait, double now, View& view) {
  const auto urgency = [&](double slack) {
    const double ratio = kEasySlack / (1 + std::max(0.0, slack) / weighting_.unit_of_time);
    return wait.deadline == kDeadEnd || weighting_.urgency == 0
               ? 1
               : ratio * (weighting_.urgency > 1 ? ratio : 1);
  };
  if (urgency(wait.deadline - now) < kLeastUrgency) return;
  const double time = wait.follows_reset
                          ? rate_estimates_.wait_after(wait.achiever, wait.threshold, weighting_.trust)
                          : rate_estimates_.wait_for(wait.threshold, wait.achiever, weighting_.trust);
  const double units = time / weighting_.unit_of_time;
  view.effort += wait.weight * urgency(wait.deadline - now - time) * shaped(weighting_.shape, units);
  view.longest_wait = std::max(view.longest_wait, std::min(time, wait.deadline - now));
  view.time_left = std::min(view.time_left, wait.deadline - now);
}

WaitHeuristic::View WaitHeuristic::look(dynamics::StateView state) {
  const std::optional<ground::FluentId> clock = graph_->task.source.clock;
  const double now = clock ? state.value(*clock) : 0;
  const Agenda& agenda = agenda_for(state, now);
  if (agenda.is_dead_end) return {.effort = kDeadEnd};
  work_ += 10 + agenda.waits.size() + agenda.operators.size() / 2;
  // All states of one time have waited equally long for a clock, so clocks add no effort.
  View view{.effort = kEffortOfOperator * agenda.weighted_operators,
            .longest_wait = std::max(0.0, agenda.not_before - now),
            .operators = agenda.operators.size()};
  for (const Agenda::Wait& wait : agenda.waits) add_wait(wait, now, view);
  if (!machine_) return view;
  machine_->load(state.words());
  for (const SourceId source : agenda.operators) {
    if (const std::optional<dynamics::Term>& cost = costs_[source])
      view.cost += std::fmax(0, machine_->evaluate(*cost));
  }
  return view;
}

}  // namespace skua::heuristics
