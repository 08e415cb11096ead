#include "planner/fit/selection.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/ranges.h"

namespace skua::fitting {
namespace {

/// Of the candidates that look best, so many are fitted in earnest.
constexpr std::size_t kFinalists = 3;

bool is_free_in(const Hypothesis& hypothesis, std::size_t unknown) {
  return std::ranges::count(hypothesis.free, unknown) > 0;
}

Hypothesis with_free(Hypothesis hypothesis, std::size_t unknown) {
  if (!is_free_in(hypothesis, unknown)) hypothesis.free.push_back(unknown);
  return hypothesis;
}

}  // namespace

double Selection::score(const Hypothesis& hypothesis) const {
  double sum = hypothesis.loss.total + hypothesis.tuning;
  for (const std::size_t i : hypothesis.free) {
    // Among changes that fit alike, a small one is likelier.
    const double change = 2 * (hypothesis.values[i] - unknowns_[i].was) / unknowns_[i].scale;
    sum += unknowns_[i].penalty + 2 * std::log1p(change * change);
  }
  return sum;
}

void Selection::survey(const Hypothesis& hypothesis) {
  if (surveyed_ && surveyed_->values == hypothesis.values && surveyed_->starts == hypothesis.starts) return;
  surveyed_.reset();
  slopes_.clear();
  for (std::size_t i = 0; i < unknowns_.size(); ++i) slopes_.push_back(estimator_.slopes_of(hypothesis, i));
  append(slopes_, estimator_.slopes_of_starts(hypothesis));
  surveyed_ = Hypothesis{.values = hypothesis.values, .starts = hypothesis.starts};
}

Jacobian Selection::jacobian_of(const std::vector<std::size_t>& free) const {
  Jacobian jacobian;
  for (const std::size_t unknown : free) jacobian.push_back(&slopes_[unknown]);
  for (std::size_t i = unknowns_.size(); i < slopes_.size(); ++i) jacobian.push_back(&slopes_[i]);
  return jacobian;
}

bool Selection::is_blind(const Hypothesis& hypothesis, std::size_t unknown) {
  survey(hypothesis);
  return slopes_[unknown].empty();
}

bool Selection::is_sensitive(const Hypothesis& hypothesis) {
  constexpr double kSteep = 2000;
  survey(hypothesis);
  const std::vector<Series>& all = estimator_.evidence().series;
  const auto is_steep = [&](const std::pair<std::size_t, double>& slope) {
    return std::abs(slope.second) >
           kSteep * std::ranges::upper_bound(all, slope.first, {}, &Series::last)->range;
  };
  return std::ranges::any_of(slopes_,
                             [&](const Slopes& each) { return std::ranges::count_if(each, is_steep) > 2; });
}

bool Selection::is_suspect(const Hypothesis& hypothesis) const {
  return count_suspect(estimator_.evidence(), hypothesis.residuals, hypothesis.loss) > 0;
}

void Selection::keep_better(std::optional<Hypothesis>& best, std::optional<Hypothesis> other) const {
  if (other && (!best || score(*other) < score(*best))) best = std::move(other);
}

/// Durations alone speak for a change only if several steps agree on it far better than delays would.
bool Selection::blames_delays(const Hypothesis& before, const Hypothesis& after, std::size_t unknown) const {
  const Evidence& evidence = estimator_.evidence();
  double gain_in_readings = 0;
  double shift = 0;
  double squares = 0;
  std::vector<double> left;
  for (std::size_t k = 0; k < evidence.series.size(); ++k) {
    const Series& series = evidence.series[k];
    if (series.kind != Series::Kind::durations) {
      gain_in_readings += before.loss.costs[k] - after.loss.costs[k];
      continue;
    }
    for (const auto& [row, slope] : slopes_[unknown]) {
      if (row < series.first || row >= series.last) continue;
      shift += std::abs(before.residuals[row] - after.residuals[row]);
      squares += after.residuals[row] * after.residuals[row];
      left.push_back(std::abs(after.residuals[row]));
    }
  }
  if (left.empty() || gain_in_readings > unknowns_[unknown].penalty) return false;
  if (left.size() == 1) return true;
  const auto count = static_cast<double>(left.size());
  shift /= count;
  return std::sqrt(squares / (count - 1)) > shift / 4 && quantile(left, 0.6) > shift / 20;
}

std::optional<Hypothesis> Selection::follow_slopes(const Hypothesis& from) {
  constexpr std::size_t kMostTried = 4 * kFinalists;
  survey(from);
  std::vector<std::pair<double, std::size_t>> gains;
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    if (is_free_in(from, i) || slopes_[i].empty()) continue;
    std::vector<std::size_t> free = from.free;
    free.push_back(i);
    gains.emplace_back(from.loss.total - estimator_.promised_loss(from, jacobian_of(free)), i);
  }
  std::ranges::stable_sort(gains, std::greater(), &std::pair<double, std::size_t>::first);
  gains.resize(std::min(gains.size(), kMostTried));
  std::optional<Hypothesis> best;
  std::size_t finalists = 0;
  for (const auto& [gain, unknown] : gains) {
    if (finalists == kFinalists || (gain < 2 && !is_suspect(from))) break;
    const Hypothesis freed = with_free(from, unknown);
    Hypothesis next = estimator_.refine(freed, jacobian_of(freed.free));
    if (blames_delays(from, next, unknown)) continue;
    keep_better(best, std::move(next));
    ++finalists;
  }
  return best;
}

/// For a threshold whose only effect comes in jumps.
Hypothesis Selection::close_in(Hypothesis hypothesis, std::size_t unknown) const {
  constexpr int kHalvings = 10;
  double step = unknowns_[unknown].scale / 10;
  for (int halvings = 0; halvings < kHalvings; ++halvings, step /= 2) {
    for (const double way : {-1, 1}) {
      Hypothesis next = hypothesis;
      next.values[unknown] += way * step;
      estimator_.evaluate(next);
      if (next.loss.total < hypothesis.loss.total) hypothesis = std::move(next);
    }
  }
  return hypothesis;
}

std::vector<std::size_t> Selection::candidates(const Hypothesis& from, bool are_blind) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    if (is_blind(from, i) == are_blind) found.push_back(i);
  }
  return found;
}

/// Slopes do not show an event that the model never comes to, or a better valley further off.
std::optional<Hypothesis> Selection::scan(const Hypothesis& from, const std::vector<std::size_t>& unknowns) {
  constexpr std::array kChanges = {-0.8, 1.2, -0.5, 0.6, -0.35, 0.35, -0.2, 0.2, -0.1, 0.1};
  std::vector<std::pair<std::size_t, Hypothesis>> found;
  for (const std::size_t i : unknowns) {
    std::optional<Hypothesis> least;
    for (const double change : kChanges) {
      if (!least && change == kChanges[2]) break;  // Not even the extremes matter.
      Hypothesis next = with_free({from.free, from.values, from.starts}, i);
      next.values[i] = unknowns_[i].was + change * unknowns_[i].scale;
      estimator_.evaluate(next);
      const bool has_effect = std::abs(next.loss.total - from.loss.total) > 1e-3;
      if (has_effect && (!least || next.loss.total < least->loss.total)) least = std::move(next);
    }
    if (least) found.emplace_back(i, std::move(*least));
  }
  std::ranges::stable_sort(found, {}, [](const auto& each) { return each.second.loss.total; });
  found.resize(std::min(found.size(), kFinalists));
  std::optional<Hypothesis> best;
  for (auto& [unknown, start] : found) {
    if (estimator_.slopes_of(start, unknown).empty()) start = close_in(std::move(start), unknown);
    Hypothesis next = estimator_.refine(std::move(start));
    if (!blames_delays(from, next, unknown)) keep_better(best, std::move(next));
  }
  return best;
}

std::optional<Hypothesis> Selection::grow(const Hypothesis& from, double score_to_beat) {
  std::optional<Hypothesis> next = follow_slopes(from);
  const auto is_better = [&] { return next && score(*next) < score_to_beat; };
  if (!is_suspect(from) || (is_better() && !is_suspect(*next))) return next;
  keep_better(next, scan(from, candidates(from, true)));
  if (!is_better() && !estimator_.is_plain()) keep_better(next, scan(from, candidates(from, false)));
  return next;
}

Hypothesis Selection::without(Hypothesis hypothesis, const std::vector<std::size_t>& fixed) const {
  for (const std::size_t unknown : fixed) {
    hypothesis.values[unknown] = unknowns_[unknown].was;
    std::erase(hypothesis.free, unknown);
  }
  return estimator_.refine(std::move(hypothesis));
}

Hypothesis Selection::pruned(Hypothesis hypothesis) const {
  constexpr double kBeyondDoubt = 8;  // In errors.
  for (std::size_t place = 0; place < hypothesis.free.size(); ++place) {
    const std::size_t unknown = hypothesis.free[place];
    if (std::abs(hypothesis.values[unknown] - unknowns_[unknown].was) >
        kBeyondDoubt * hypothesis.errors[place])
      continue;
    Hypothesis fewer = without(hypothesis, {unknown});
    if (score(fewer) < score(hypothesis)) return pruned(std::move(fewer));
  }
  return hypothesis;
}

void Selection::search(Hypothesis& best) {
  // One of two changes may not pay until the other is found too.
  constexpr int kMostMisses = 2;
  constexpr double kPromisingGain = 7;
  // Where the structure is wrong, every further unknown helps a little.
  const int most_in_vain = estimator_.is_plain() ? 8 : 3;
  const auto suspects_of = [&](const Hypothesis& hypothesis) {
    return count_suspect(estimator_.evidence(), hypothesis.residuals, hypothesis.loss);
  };
  best = pruned(estimator_.refine(best));
  Hypothesis current = best;
  for (int misses = 0, in_vain = 0; misses <= kMostMisses && in_vain <= most_in_vain;) {
    const double score_to_beat = score(best) - 1;
    std::optional<Hypothesis> next = grow(current, score_to_beat);
    if (!next) return;
    const double gain = current.loss.total - next->loss.total;
    const std::size_t suspects = suspects_of(current);
    in_vain = suspects > 0 && suspects_of(*next) >= suspects ? in_vain + 1 : 0;
    current = std::move(*next);
    if (Hypothesis fewer = current.free.size() > 1 ? pruned(current) : current;
        score(fewer) < score_to_beat) {
      best = current = std::move(fewer);
      misses = 0;
    } else if (gain > kPromisingGain || (suspects > 0 && misses == 0)) {
      ++misses;
    } else {
      return;
    }
  }
}

/// The part of the gain that is left once residuals which resemble their neighbours count less, and the noise
/// is taken where the change has its effect.
double Selection::trust_in(const Hypothesis& before, const Hypothesis& after) const {
  const Evidence& evidence = estimator_.evidence();
  double gain = 0;
  double trusted = 0;
  for (std::size_t k = 0; k < evidence.series.size(); ++k) {
    const Series& series = evidence.series[k];
    const double noise = after.loss.noise[k];
    double effect = 0;
    double scatter = 0;
    bool is_rounding = true;
    for (std::size_t i = series.first; i < series.last; ++i) {
      const double change = before.residuals[i] - after.residuals[i];
      const double z = std::min(std::abs(after.residuals[i]) / noise, kOutlying - 1);
      effect += change * change;
      scatter += change * change * z * z;
      is_rounding = is_rounding && std::abs(before.residuals[i]) <= 1.001 * series.rounding;
    }
    const double own_gain = before.loss.costs[k] - after.loss.costs[k];
    if (own_gain <= 0 || effect == 0) continue;
    gain += own_gain;
    if (!is_rounding)
      trusted += own_gain * pattern_of(evidence, series, after.residuals, noise).independence /
                 std::max(1.0, scatter / effect);
  }
  return gain > 0 ? trusted / gain : 0;
}

/// What is left of the gain over a hypothesis with fewer free unknowns, once their penalties are paid.
double Selection::margin_over(const Hypothesis& fewer, const Hypothesis& best) const {
  constexpr double kTinyChange = 0.002;  // As another method of integration would seem to make.
  double penalty = 0;
  bool is_tiny = true;
  for (const std::size_t i : best.free) {
    if (is_free_in(fewer, i)) continue;
    penalty += unknowns_[i].penalty;
    is_tiny = is_tiny && std::abs(best.values[i] - unknowns_[i].was) < kTinyChange * unknowns_[i].scale;
  }
  if (is_tiny && is_explained(estimator_.evidence(), fewer.residuals, fewer.loss)) return -penalty;
  return trust_in(fewer, best) * (score(fewer) - score(best) + penalty) - penalty;
}

std::vector<double> Selection::confirm(Hypothesis& best) const {
  constexpr double kLittleTrust = 0.2;
  for (;;) {
    std::vector<double> widenings;
    std::vector<std::size_t> doubtful;
    std::vector<Hypothesis> smaller;
    for (const std::size_t unknown : best.free) {
      const double trust = trust_in(smaller.emplace_back(without(best, {unknown})), best);
      widenings.push_back(trust > 0 ? 1 / std::sqrt(trust) : 1);
      if (trust < kLittleTrust) doubtful.push_back(unknown);
    }
    // Those that patch up a wrong structure may each be needed only to make up for the others.
    if (doubtful.size() > 1) smaller.push_back(without(best, doubtful));
    const auto margin = [&](const Hypothesis& fewer) { return margin_over(fewer, best); };
    const auto weakest = std::ranges::min_element(smaller, {}, margin);
    if (weakest == smaller.end() || !(margin(*weakest) < 0)) return widenings;
    best = std::move(*weakest);
  }
}

double Selection::play_of(const Hypothesis& hypothesis, std::size_t unknown) const {
  const double scale = unknowns_[unknown].scale;
  double play = scale / 4096;
  for (const double way : {-1, 1}) {
    while (play < scale) {
      Hypothesis moved{.values = hypothesis.values, .starts = hypothesis.starts};
      moved.values[unknown] += way * play;
      estimator_.evaluate(moved);
      if (moved.loss.total > hypothesis.loss.total + 1) break;
      play *= 2;
    }
  }
  return play;
}

}  // namespace skua::fitting
