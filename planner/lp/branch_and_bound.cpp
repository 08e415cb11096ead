#include "planner/lp/branch_and_bound.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace skua::lp {
namespace {

constexpr double kWholeTolerance = 1e-6;

/// More than the simplex is off by.
double error_of(double cost) {
  return 1e-6 * (1 + std::abs(cost));
}

constexpr auto kHasHigherBound = [](const auto& one, const auto& other) {
  return std::pair(one.bound, other.path.size()) > std::pair(other.bound, one.path.size());
};

}  // namespace

BranchAndBound::BranchAndBound(MixedProgram program, Aim aim, double cutoff, Work& work)
    : program_(std::move(program)), aim_(aim), best_cost_(cutoff) {
  program_.propagate(work);
  if (program_.is_infeasible) return;
  const Program compacted = compact();
  work += 20 * (program_.columns.size() + program_.rows.size());
  program_.rows = {};
  if (program_.is_infeasible) return;
  if (kept_.empty()) {
    if (fixed_cost_ < cutoff) keep_solution();
    return;
  }
  solver_ = std::make_unique<WarmSolver>(compacted);
  pseudo_costs_.resize(kept_.size());
  current_.emplace();
  is_diving_ = aim == Aim::solutions;
}

Program BranchAndBound::compact() {
  Program compacted;
  IdVector<Column, std::optional<Column>> places;
  std::vector<Term> terms;
  fixed_cost_ = program_.cost.constant;
  for (const Column column : program_.columns.ids()) {
    const Range range = program_.columns[column];
    const double cost = program_.cost.factor_of(column);
    if (range.least == range.most) {
      places.add(std::nullopt);
      fixed_cost_ += cost * range.least;
      continue;
    }
    places.add(compacted.add_column(range.least, range.most, cost));
    kept_.push_back(column);
    costs_.push_back(cost);
    if (cost != 0) terms.push_back({column, cost});
  }
  cost_unit_ = program_.unit_of(terms);
  for (const MixedProgram::Constraint& row : program_.rows) {
    terms.clear();
    double fixed = 0;
    double largest = 0;
    for (const auto& [column, factor] : row.terms) {
      if (const std::optional<Column> place = places[column]) {
        terms.push_back({*place, factor});
        largest = std::max(largest, std::abs(factor));
      } else {
        fixed += factor * program_.columns[column].least;
      }
    }
    if (terms.empty()) {
      program_.constrain(Sum(fixed), row);
      continue;
    }
    for (Term& term : terms) term.factor /= largest;
    compacted.add_row(terms, (row.least - fixed) / largest, (row.most - fixed) / largest);
  }
  return compacted;
}

double BranchAndBound::bound() const {
  double least = std::min(unsolved_bound_, current_ ? current_->bound : HUGE_VAL);
  for (const Node& node : open_) least = std::min(least, node.bound);
  least = std::min(least, best_cost_);
  if (std::isinf(least)) return least;
  least = std::max(least - 2 * error_of(least), program_.range_of(program_.cost).least);
  return cost_unit_ > 0 ? fixed_cost_ + cost_unit_ * std::ceil((least - fixed_cost_) / cost_unit_ - 1e-9)
                        : least;
}

bool BranchAndBound::is_cut_off(double bound) const {
  if (std::isinf(bound) || std::isinf(best_cost_)) return bound >= best_cost_;
  if (cost_unit_ > 0)
    bound = std::max(
        bound, fixed_cost_ + cost_unit_ * std::ceil((bound - error_of(bound) - fixed_cost_) / cost_unit_));
  return bound >= best_cost_ - (best_ ? error_of(best_cost_) : 0);
}

void BranchAndBound::postpone(Node node) {
  open_.push_back(std::move(node));
  if (aim_ == Aim::bound || std::isfinite(best_cost_)) std::ranges::push_heap(open_, kHasHigherBound);
}

void BranchAndBound::take_next() {
  const bool is_heap = aim_ == Aim::bound || std::isfinite(best_cost_);
  is_diving_ = !is_heap;
  while (!current_ && !open_.empty()) {
    if (is_heap) std::ranges::pop_heap(open_, kHasHigherBound);
    if (!is_cut_off(open_.back().bound)) current_ = std::move(open_.back());
    open_.pop_back();
  }
}

void BranchAndBound::learn(const Node& node, double cost) {
  if (node.shift == 0) return;
  const std::size_t way = node.shift > 0 ? 1 : 0;
  for (PseudoCost* known : {&pseudo_costs_[node.path.back().place][way], &mean_pseudo_costs_[way]}) {
    known->total += std::max(0.0, cost - node.bound) / std::abs(node.shift);
    ++known->count;
  }
}

void BranchAndBound::fix_by_reduced_costs(Node& node) {
  if (std::isinf(best_cost_)) return;
  const std::span<const double> values = solver_->values();
  const std::span<const double> reduced = solver_->reduced_costs();
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (least_[i] == most_[i] || program_.columns[kept_[i]].values == Values::real) continue;
    const double end = reduced[i] > 0 ? least_[i] : most_[i];
    if (std::abs(values[i] - end) < kWholeTolerance && is_cut_off(node.bound + std::abs(reduced[i])))
      node.path.push_back({i, {end, end}});
  }
}

std::optional<std::size_t> BranchAndBound::choose_column() const {
  const std::span<const double> values = solver_->values();
  const auto estimate = [&](std::size_t place, std::size_t way) {
    const PseudoCost& known =
        pseudo_costs_[place][way].count > 0 ? pseudo_costs_[place][way] : mean_pseudo_costs_[way];
    return 1e-6 + (known.count > 0 ? known.total / known.count : 1);
  };
  std::optional<std::size_t> chosen;
  std::pair highest(false, 0.0);
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    const double part = values[i] - std::floor(values[i]);
    if (std::min(part, 1 - part) < kWholeTolerance || program_.columns[kept_[i]].values == Values::real)
      continue;
    const std::pair score(program_.columns[kept_[i]].leads,
                          is_diving_ ? part : part * estimate(i, 0) * (1 - part) * estimate(i, 1));
    if (score <= highest) continue;
    highest = score;
    chosen = i;
  }
  return chosen;
}

void BranchAndBound::branch(Node node, std::size_t place) {
  const double value = solver_->values()[place];
  Node up = node;
  up.path.push_back({place, {std::ceil(value), most_[place]}});
  up.shift = std::ceil(value) - value;
  node.path.push_back({place, {least_[place], std::floor(value)}});
  node.shift = std::floor(value) - value;
  postpone(std::move(node));
  if (aim_ == Aim::bound) return postpone(std::move(up));
  current_ = std::move(up);
  is_diving_ = true;
}

void BranchAndBound::keep_solution() {
  IdVector<Column, double>& values = best_.emplace();
  for (const MixedProgram::Variable& column : program_.columns) values.add(column.least);
  for (std::size_t i = 0; i < kept_.size(); ++i) values[kept_[i]] = solver_->values()[i];
  best_cost_ = program_.cost.at(values);
  std::ranges::make_heap(open_, kHasHigherBound);
}

void BranchAndBound::step(Work& work) {
  assert(current_ && "a closed search has no node left");
  least_.clear();
  most_.clear();
  for (const Column column : kept_) {
    least_.push_back(program_.columns[column].least);
    most_.push_back(program_.columns[column].most);
  }
  for (const auto& [place, range] : current_->path)
    std::tie(least_[place], most_[place]) = std::pair(range.least, range.most);
  const WarmSolver::Outcome outcome = solver_->solve(least_, most_, work);
  if (outcome == WarmSolver::Outcome::unfinished) return;
  Node node = *std::exchange(current_, std::nullopt);
  if (outcome == WarmSolver::Outcome::failed) unsolved_bound_ = std::min(unsolved_bound_, node.bound);
  if (outcome != WarmSolver::Outcome::optimal) return take_next();

  const double cost =
      std::inner_product(costs_.begin(), costs_.end(), solver_->values().begin(), fixed_cost_);
  learn(node, cost);
  node.bound = cost;
  if (is_cut_off(cost)) return take_next();
  if (const std::optional<std::size_t> place = choose_column()) {
    fix_by_reduced_costs(node);
    branch(std::move(node), *place);
  } else {
    keep_solution();
  }
  if (!current_) take_next();
}

}  // namespace skua::lp
