#include "planner/fit/shooting.h"

#include <algorithm>
#include <cmath>

#include "planner/fit/selection.h"

namespace skua::fitting {
namespace {

class Shooting {
 public:
  Shooting(Replay& replay, const Unknowns& unknowns, const Evidence& evidence)
      : replay_(replay), unknowns_(unknowns), evidence_(evidence), pieces_{.fluents = unknowns.states} {
    constexpr std::size_t kShortestPiece = 6;
    constexpr std::size_t kMostPieces = 60;
    std::vector<double> times;
    for (const Probe& probe : replay.probes()) {
      if (probe.time <= evidence.last_time() && (times.empty() || probe.time > times.back()))
        times.push_back(probe.time);
    }
    const std::size_t length = std::max(kShortestPiece, times.size() / kMostPieces);
    for (std::size_t i = length; i + length / 2 < times.size(); i += length)
      pieces_.times.push_back(times[i]);
  }

  std::optional<Shot> search() {
    constexpr double kLoosest = 0.1;
    constexpr double kTightest = 0.05;  // Of the noise.
    constexpr int kMostRounds = 6;
    if (pieces_.times.empty() || pieces_.fluents.empty()) return std::nullopt;
    double gap = kLoosest;
    Hypothesis hypothesis = first_guess(gap);
    for (int round = 1;; ++round) {
      Estimator estimator = estimator_for(hypothesis.starts, gap);
      Selection(estimator).search(hypothesis);
      const double wanted = kTightest * relative_noise(hypothesis);
      if (gap < 2 * wanted || round == kMostRounds) return Shot{std::move(estimator), std::move(hypothesis)};
      gap = std::max(wanted, gap / 30);
    }
  }

 private:
  const Series* readings_of(FluentSlot fluent) const {
    const auto found = std::ranges::find_if(evidence_.series, [&](const Series& series) {
      return series.kind == Series::Kind::readings && series.fluent == fluent;
    });
    return found == evidence_.series.end() ? nullptr : &*found;
  }

  /// The middle one of three, which passes over an outlier. Undefined if the fluent was not read then.
  double reading_at(const Series& series, double time) const {
    const std::span<const Row> rows =
        std::span(evidence_.rows).subspan(series.first, series.last - series.first);
    const auto row = std::ranges::lower_bound(rows, time, {}, &Row::time);
    if (row == rows.end() || row->time > time) return pddl::kUndefined;
    if (row == rows.begin() || row + 1 == rows.end()) return row->value;
    return quantile({row[-1].value, row->value, row[1].value}, 0.5);
  }

  double range_of(std::size_t state, const std::vector<double>& starts) const {
    if (const Series* series = readings_of(pieces_.fluents[state])) return series->range;
    std::vector<double> values;
    for (std::size_t i = state; i < starts.size(); i += pieces_.fluents.size()) values.push_back(starts[i]);
    const double spread = quantile(values, 0.9) - quantile(values, 0.1);
    return spread > 0 ? spread : std::max(1.0, std::abs(quantile(values, 0.5)));
  }

  /// `gap` is the part of its range by which a fluent may jump between pieces.
  Estimator estimator_for(const std::vector<double>& starts, double gap) const {
    Evidence evidence = evidence_;
    const std::size_t states = pieces_.fluents.size();
    for (std::size_t state = 0; state < states; ++state) {
      const double weight = 1 / (gap * range_of(state, starts));
      std::vector<Row> rows;
      for (const double time : pieces_.times) rows.push_back({rows.size() * states + state, time, 0, weight});
      evidence.add({.kind = Series::Kind::gaps, .fluent = pieces_.fluents[state], .range = 1 / gap}, rows);
    }
    return {replay_, unknowns_.all, std::move(evidence), pieces_};
  }

  /// A fluent that is not read either goes on from the last piece or, if that runs away, from where it began.
  Hypothesis first_guess(double gap) const {
    const validation::Values& given = replay_.given_values();
    std::vector<double> read;
    std::vector<double> afresh;
    for (const double time : pieces_.times) {
      for (const FluentSlot fluent : pieces_.fluents) {
        const Series* const series = readings_of(fluent);
        read.push_back(series != nullptr ? reading_at(*series, time) : pddl::kUndefined);
        afresh.push_back(series != nullptr ? read.back() : given[fluent]);
      }
    }
    std::optional<Hypothesis> best;
    double least_loss = HUGE_VAL;
    for (std::vector<double> starts : {read, afresh}) {
      const Course course = replay_.run(given, replay_.probes(), evidence_.last_time(), pieces_, starts);
      for (std::size_t i = 0; i < starts.size(); ++i) {
        if (!std::isfinite(starts[i])) starts[i] = std::isfinite(course.arrivals[i]) ? course.arrivals[i] : 0;
      }
      const Estimator estimator = estimator_for(starts, gap);
      Hypothesis guess = estimator.given();
      guess.starts = std::move(starts);
      guess = estimator.refine(std::move(guess));
      double loss = 0;
      for (std::size_t k = 0; k < evidence_.series.size(); ++k) loss += guess.loss.costs[k];
      if (!best || loss < least_loss) best = std::move(guess);
      least_loss = std::min(least_loss, loss);
      if (std::ranges::all_of(pieces_.fluents,
                              [&](FluentSlot fluent) { return readings_of(fluent) != nullptr; }))
        break;
    }
    return best.value_or(Hypothesis{});
  }

  double relative_noise(const Hypothesis& hypothesis) const {
    std::vector<double> shares;
    for (std::size_t k = 0; k < evidence_.series.size(); ++k) {
      const Series& series = evidence_.series[k];
      if (series.kind == Series::Kind::readings) shares.push_back(hypothesis.loss.noise[k] / series.range);
    }
    constexpr double kFinest = 1e-4;
    return std::max(kFinest, quantile(shares, 0.5));
  }

  Replay& replay_;
  const Unknowns& unknowns_;
  const Evidence& evidence_;
  Pieces pieces_;
};

}  // namespace

std::optional<Shot> search_in_pieces(Replay& replay, const Unknowns& unknowns, const Evidence& evidence) {
  return Shooting(replay, unknowns, evidence).search();
}

}  // namespace skua::fitting
