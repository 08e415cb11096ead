// The part of a selection that finds what the evidence cannot tell apart.

#include <algorithm>
#include <cmath>

#include "planner/fit/selection.h"

namespace skua::fitting {
namespace {

/// The cosine of the angle between two sets of slopes.
double likeness(const Slopes& first, const Slopes& second) {
  const auto squares = [](const Slopes& slopes) {
    double sum = 0;
    for (const auto& [row, slope] : slopes) sum += slope * slope;
    return sum;
  };
  double product = 0;
  auto other = second.begin();
  for (const auto& [row, slope] : first) {
    while (other != second.end() && other->first < row) ++other;
    if (other != second.end() && other->first == row) product += slope * other->second;
  }
  return product == 0 ? 0 : std::abs(product) / std::sqrt(squares(first) * squares(second));
}

}  // namespace

/// The hypotheses with another unknown in this place, for those whose slopes come near to making up for it.
std::vector<std::pair<std::size_t, Hypothesis>> Selection::exchanges(const Hypothesis& from,
                                                                     std::size_t place) {
  constexpr std::size_t kMostExchanges = 8;
  survey(from);
  const std::size_t own = from.free[place];
  const Unknown& replaced = unknowns_[own];
  const double change = (from.values[own] - replaced.was) / replaced.scale;
  std::vector<std::size_t> free = from.free;
  std::erase(free, own);
  const double alone = estimator_.imitate(from, slopes_[own], jacobian_of(free)).shortfall;
  free = from.free;
  std::vector<std::pair<std::size_t, Estimator::Imitation>> near;
  for (std::size_t other = 0; other < unknowns_.size(); ++other) {
    if (std::ranges::count(from.free, other) > 0 || likeness(slopes_[own], slopes_[other]) == 0) continue;
    free[place] = other;
    Estimator::Imitation imitation = estimator_.imitate(from, slopes_[own], jacobian_of(free));
    if ((imitation.shortfall - alone / 100) * change * change < 25)
      near.emplace_back(other, std::move(imitation));
  }
  std::ranges::stable_sort(near, {}, [](const auto& each) { return each.second.shortfall; });
  near.resize(std::min(near.size(), kMostExchanges));

  std::vector<std::pair<std::size_t, Hypothesis>> found;
  for (const auto& [other, imitation] : near) {
    free[place] = other;
    // Constants mostly meet in sums or in products, and each has its own way to make up for the other.
    Hypothesis sum{free, from.values, from.starts};
    sum.values[own] = replaced.was;
    Hypothesis product = sum;
    for (std::size_t i = 0; i < free.size(); ++i) {
      const double ratio = imitation.moves[i] * unknowns_[free[i]].scale / replaced.scale;
      const double value = from.values[free[i]];
      sum.values[free[i]] += ratio * (from.values[own] - replaced.was);
      const double factor = std::pow(from.values[own] / replaced.was, ratio * from.values[own] / value);
      product.values[free[i]] = std::isfinite(factor) ? value * factor : sum.values[free[i]];
    }
    estimator_.evaluate(sum);
    estimator_.evaluate(product);
    // It may make up for more than one.
    found.emplace_back(other, pruned(estimator_.refine(product.loss.total < sum.loss.total ? product : sum)));
  }
  // A threshold that the model stays clear of has no slopes, and may yet be the cause.
  std::vector<std::size_t> blind = candidates(from, true);
  std::erase_if(blind, [&](std::size_t each) { return std::ranges::count(from.free, each) > 0; });
  if (blind.empty()) return found;
  if (std::optional<Hypothesis> far = scan(without(from, {own}), blind))
    found.emplace_back(far->free.back(), std::move(*far));
  return found;
}

std::vector<std::vector<std::size_t>> Selection::find_rivals(Hypothesis& best) {
  constexpr double kNearTie = 6;  // Odds of 20 to 1.
  std::vector<std::vector<std::size_t>> rivals;
  while (rivals.size() < best.free.size()) {
    std::vector<std::size_t> near;
    std::optional<Hypothesis> better;
    for (auto& [other, exchanged] : exchanges(best, rivals.size())) {
      if (score(exchanged) < score(best) + kNearTie && std::ranges::count(exchanged.free, other) > 0)
        near.push_back(other);
      if (score(exchanged) < score(best) - 0.1) keep_better(better, std::move(exchanged));
    }
    rivals.push_back(std::move(near));
    if (!better) continue;
    best = std::move(*better);
    rivals.clear();
  }
  return rivals;
}

std::vector<std::vector<std::size_t>> Selection::find_twins(const Hypothesis& hypothesis) {
  survey(hypothesis);
  const Evidence& evidence = estimator_.evidence();
  const std::vector<double> weights =
      weights_of(evidence, hypothesis.residuals, hypothesis.loss, Weighting::tails);
  std::vector<Slopes> weighted(unknowns_.size());
  std::vector<std::vector<std::size_t>> sets;
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    if (!unknowns_[i].is_constant || unknowns_[i].is_vouched_for || slopes_[i].empty() ||
        std::ranges::count(hypothesis.free, i) > 0)
      continue;
    for (const auto& [row, slope] : slopes_[i])
      weighted[i].emplace_back(row, slope * std::sqrt(weights[row]));
    const auto same = std::ranges::find_if(sets, [&](const std::vector<std::size_t>& set) {
      const Slopes& first = weighted[set.front()];
      return first.front().first == weighted[i].front().first && likeness(first, weighted[i]) > 1 - 1e-9;
    });
    (same == sets.end() ? sets.emplace_back() : *same).push_back(i);
  }
  std::erase_if(sets, [](const std::vector<std::size_t>& set) { return set.size() < 2; });
  return sets;
}

}  // namespace skua::fitting
