#include "planner/optimal/potentials.h"

#include <map>

namespace skua::optimal {
namespace {

constexpr std::size_t kMostEntries = 100'000;

}  // namespace

Potentials::Potentials(const StepTask& task, Work effort, const Budget& budget, Work& work)
    : task_(task), work_(work) {
  std::vector<Threshold> thresholds = task.goal.thresholds;
  for (const FluentId fluent : IdRange<FluentId>(task.source.deciding_fluents)) {
    const Interval range = task.numbers.range_of(fluent);
    thresholds.push_back({.weights = {{fluent, 1}}, .least = range.low});
    thresholds.push_back({.weights = {{fluent, -1}}, .least = -range.high});
  }
  BudgetPoller poller(budget);
  for (const Threshold& threshold : thresholds) {
    poller.tick();
    if (entries_ <= kMostEntries) add_balance(threshold);
  }
  if (balances_.empty()) return;
  add_literal_balances();
  // The simplex method takes about a pivot for each row, and a pivot passes over the rows and the columns.
  const std::size_t lines = task.steps.size() + 2 * balances_.size();
  suits_task_ = entries_ <= kMostEntries && balances_.size() * lines / 2 <= effort;
  work_ += 10 * entries_;
}

void Potentials::add_balance(const Threshold& threshold) {
  const auto may_lack_value = [&](const auto& entry) {
    return std::isnan(task_.source.fluents[entry.first].initially);
  };
  if (threshold.nonlinear || !std::isfinite(threshold.least) ||
      std::ranges::any_of(threshold.weights, may_lack_value))
    return;
  Balance balance{std::nullopt, threshold, {}};
  for (const ActionId id : task_.steps_bearing_on(threshold)) {
    const double gain = gain_of(task_.steps[id].changes, threshold).amount;
    if (!std::isfinite(gain)) return;
    if (gain != 0) balance.gains.emplace_back(id, gain);
  }
  entries_ += balance.gains.size();
  balances_.push_back(std::move(balance));
}

void Potentials::add_literal_balances() {
  IdVector<Literal, std::vector<std::pair<ActionId, double>>> gains(task_.literal_count());
  for (const ActionId id : task_.steps.ids()) {
    const Step& step = task_.steps[id];
    if (step.is_useless) continue;
    for (const Literal literal : step.may_set) gains[literal].emplace_back(id, 1);
    for (const Literal literal : step.sets) {
      gains[literal].emplace_back(id, 1);
      if (step.needs.has(negation_of(literal))) gains[negation_of(literal)].emplace_back(id, -1);
    }
  }
  for (const Literal literal : gains.ids()) {
    const bool is_goal = task_.goal.has(literal);
    const auto is_loss = [](const auto& entry) { return entry.second < 0; };
    if (!is_goal && !(is_positive(literal) && std::ranges::any_of(gains[literal], is_loss))) continue;
    entries_ += gains[literal].size();
    balances_.push_back({literal, {.weights = {}, .least = is_goal ? 1.0 : 0.0}, std::move(gains[literal])});
  }
}

std::optional<std::vector<double>> Potentials::prices_for(StateView state) {
  // A balance may be missed at a high price, so that a dead end too has a dual.
  constexpr double kPriceOfMissing = 1e4;
  lp::Program program;
  double dearest = 1;
  for (const Step& step : task_.steps) {
    program.add_column(0, HUGE_VAL, step.least_cost);
    dearest = std::max(dearest, step.least_cost);
  }
  std::vector<lp::Term> terms;
  for (const Balance& balance : balances_) {
    terms.assign(1, {program.add_column(0, HUGE_VAL, kPriceOfMissing * dearest), 1});
    for (const auto& [step, gain] : balance.gains) terms.push_back({static_cast<lp::Column>(step), gain});
    const double present = balance.literal ? static_cast<double>(holds(*balance.literal, state))
                                           : balance.threshold.term_in(state, task_.source.formulas);
    program.add_row(terms, balance.threshold.least - present);
  }
  work_ += 5 * entries_;
  const std::optional<lp::Solution> solution = solver_.solve(program, work_);
  if (!solution) return std::nullopt;
  constexpr double kNoise = 1e-10;
  std::vector<double> prices;
  for (const double dual : solution->duals) prices.push_back(dual > kNoise ? dual : 0);
  return make_admissible(prices) ? std::optional(std::move(prices)) : std::nullopt;
}

bool Potentials::make_admissible(std::vector<double>& prices) const {
  constexpr double kRounding = 1e-14;
  IdVector<ActionId, double> earned(task_.steps.size());
  for (std::size_t i = 0; i < balances_.size(); ++i) {
    for (const auto& [step, gain] : balances_[i].gains)
      earned[step] += prices[i] * (gain - kRounding * std::abs(gain));
  }
  double scale = 1;
  for (const ActionId id : earned.ids()) {
    if (earned[id] > task_.steps[id].least_cost)
      scale = std::min(scale, task_.steps[id].least_cost / earned[id]);
  }
  for (double& price : prices) price *= scale;
  return scale > 0;
}

double Potentials::Potential::in(StateView state) const {
  constexpr double kRounding = 1e-13;
  double sum = constant;
  double magnitude = std::abs(constant);
  for (const auto& [literal, price] : literals) sum -= holds(literal, state) ? price : 0;
  for (const auto& [fluent, price] : fluents) {
    sum -= price * state.value(fluent);
    magnitude += std::abs(price * state.value(fluent));
  }
  return sum - kRounding * magnitude;
}

bool Potentials::learn(StateView state, double known) {
  constexpr std::size_t kMostKept = 24;
  const std::optional<std::vector<double>> prices = prices_for(state);
  if (!prices) return false;
  Potential potential;
  potential.used_at = ++estimates_;
  std::map<FluentId, double> fluents;
  for (std::size_t i = 0; i < balances_.size(); ++i) {
    const double price = (*prices)[i];
    if (price == 0) continue;
    const Balance& balance = balances_[i];
    potential.constant += price * balance.threshold.least;
    if (balance.literal) potential.literals.emplace_back(*balance.literal, price);
    for (const auto& [fluent, weight] : balance.threshold.weights) fluents[fluent] += price * weight;
  }
  potential.fluents.assign(fluents.begin(), fluents.end());
  if (task_.rounded_up(potential.in(state)) <= known + task_.source.cost_tolerance) return false;
  if (potentials_.size() == kMostKept)
    potentials_.erase(std::ranges::min_element(potentials_, {}, &Potential::used_at));
  potentials_.push_back(std::move(potential));
  return true;
}

double Potentials::estimate(StateView state) {
  double best = 0;
  Potential* highest = nullptr;
  for (Potential& each : potentials_) {
    work_ += 1 + (each.literals.size() + each.fluents.size()) / 5;
    if (const double value = each.in(state); value > best) {
      best = value;
      highest = &each;
    }
  }
  if (highest != nullptr) highest->used_at = ++estimates_;
  return best;
}

}  // namespace skua::optimal
