#include "planner/fit/estimator.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <Eigen/SparseCholesky>
#include <Eigen/SparseCore>

#include "support/ranges.h"

namespace skua::fitting {
namespace {

/// The step of a finite difference, relative to the value. Comparisons would not notice a much smaller one.
constexpr double kNudge = 1e-5;
/// A gain in loss that is not worth another simulation.
constexpr double kNoGain = 0.03;

using Vector = Eigen::VectorXd;

Eigen::Map<const Vector> as_vector(const std::vector<double>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

std::vector<double> as_values(const Vector& vector) {
  return {vector.data(), vector.data() + vector.size()};
}

Jacobian addresses_of(const std::vector<Slopes>& slopes) {
  Jacobian jacobian;
  for (const Slopes& each : slopes) jacobian.push_back(&each);
  return jacobian;
}

}  // namespace

/// The normal equations. A ridge of 1 says that a move of one scale is large, and keeps them regular.
class Estimator::System {
 public:
  System(const Estimator& estimator, const Jacobian& jacobian)
      : evidence_(estimator.evidence_),
        replay_(estimator.replay_),
        slopes_(static_cast<Eigen::Index>(evidence_.rows.size()),
                static_cast<Eigen::Index>(jacobian.size())) {
    for (Eigen::Index column = 0; column < slopes_.cols(); ++column) {
      slopes_.startVec(column);
      for (const auto& [row, slope] : *jacobian[static_cast<std::size_t>(column)])
        slopes_.insertBack(static_cast<Eigen::Index>(row), column) = slope;
    }
    slopes_.finalize();
    transposed_ = slopes_.transpose();
  }

  void weigh(Residuals residuals, const Loss& loss, Weighting weighting) {
    replay_.spend(3 + static_cast<double>(slopes_.rows() + slopes_.nonZeros()) / 40);
    weights_ = as_vector(weights_of(evidence_, residuals, loss, weighting));
    if (slopes_.cols() == 0) return;
    const Matrix weighted = weights_.asDiagonal() * slopes_;
    solver_.setShift(1, 1 + 1e-13);
    solver_.compute(Matrix(transposed_ * weighted));
  }

  /// The moves that leave least of these residuals, and what they leave.
  std::pair<Vector, Vector> solve(const std::vector<double>& residuals) const {
    Vector moves = Vector::Zero(slopes_.cols());
    if (is_solvable()) {
      const Vector weighted = weights_.cwiseProduct(as_vector(residuals));
      moves = solver_.solve(Vector(transposed_ * weighted));
    }
    if (!moves.allFinite()) moves.setZero();
    return {moves, as_vector(residuals) - slopes_ * moves};
  }

  struct Proposal {
    std::vector<double> moves;
    double loss = 0;
  };

  Proposal propose(const Hypothesis& from, int huber_rounds, int rounds) {
    std::vector<double> left = from.residuals;
    Loss loss = from.loss;
    Proposal proposal;
    for (int round = 0; round < rounds; ++round) {
      weigh(left, loss, round < huber_rounds ? Weighting::huber : Weighting::tails);
      const auto [moves, rest] = solve(from.residuals);
      left = as_values(rest);
      const double before = std::exchange(loss, loss_of(evidence_, left)).total;
      proposal = {as_values(moves), loss.total};
      if (std::abs(before - loss.total) > kNoGain / 10) continue;
      if (round >= huber_rounds) break;
      huber_rounds = 0;
    }
    return proposal;
  }

  double weighted_squares(const Vector& residuals) const { return weights_.dot(residuals.cwiseAbs2()); }
  double log_determinant() const {
    return is_solvable() ? solver_.vectorD().array().max(1.0).log().sum() : 0;
  }
  double deviation(std::size_t place) const {
    if (!is_solvable()) return 1;
    const auto column = static_cast<Eigen::Index>(place);
    const Vector covariances = solver_.solve(Vector(Vector::Unit(slopes_.cols(), column)));
    return covariances[column] > 0 ? std::sqrt(covariances[column]) : 1;
  }

 private:
  using Matrix = Eigen::SparseMatrix<double>;

  bool is_solvable() const { return slopes_.cols() > 0 && solver_.info() == Eigen::Success; }

  const Evidence& evidence_;
  Replay& replay_;
  Matrix slopes_;
  Matrix transposed_;
  Vector weights_;
  Eigen::SimplicialLDLT<Matrix> solver_;
};

Estimator::Estimator(Replay& replay, const std::vector<Unknown>& unknowns, Evidence evidence, Pieces pieces)
    : replay_(replay),
      unknowns_(unknowns),
      evidence_(std::move(evidence)),
      pieces_(std::move(pieces)),
      until_(evidence_.last_time()) {}

Hypothesis Estimator::given() const {
  Hypothesis hypothesis;
  for (const Unknown& unknown : unknowns_) hypothesis.values.push_back(unknown.was);
  return hypothesis;
}

validation::Values Estimator::initial_values(const Hypothesis& hypothesis) const {
  validation::Values values = replay_.given_values();
  for (std::size_t i = 0; i < unknowns_.size(); ++i) values[unknowns_[i].slot] = hypothesis.values[i];
  return values;
}

Course Estimator::course_of(const Hypothesis& hypothesis) const {
  assert(hypothesis.starts.size() == pieces_.times.size() * pieces_.fluents.size());
  return replay_.run(initial_values(hypothesis), replay_.probes(), until_, pieces_, hypothesis.starts);
}

std::vector<double> Estimator::residuals_of(const Hypothesis& hypothesis) const {
  constexpr double kFarthest = 1e30;  // In ranges. It keeps squares finite.
  constexpr double kLost = 100;
  const Course course = course_of(hypothesis);
  std::vector<double> residuals;
  residuals.reserve(evidence_.rows.size());
  for (const Series& series : evidence_.series) {
    const bool is_gap = series.kind == Series::Kind::gaps;
    const std::vector<double>& modelled =
        is_gap ? course.arrivals : (series.kind == Series::Kind::readings ? course.probed : course.durations);
    for (std::size_t i = series.first; i < series.last; ++i) {
      const Row& row = evidence_.rows[i];
      const double residual =
          row.weight * ((is_gap ? hypothesis.starts[row.source] : row.value) - modelled[row.source]);
      residuals.push_back(std::isnan(residual)
                              ? kLost * series.range
                              : std::clamp(residual, -kFarthest * series.range, kFarthest * series.range));
    }
  }
  return residuals;
}

void Estimator::evaluate(Hypothesis& hypothesis) const {
  hypothesis.residuals = residuals_of(hypothesis);
  hypothesis.loss = loss_of(evidence_, hypothesis.residuals);
}

Slopes Estimator::slopes_of(const Hypothesis& hypothesis, std::size_t unknown) const {
  const double scale = unknowns_[unknown].scale;
  const double nudge = kNudge * std::max(std::abs(hypothesis.values[unknown]), scale / 10);
  const auto residuals_at = [&](double change) {
    Hypothesis nudged{.values = hypothesis.values, .starts = hypothesis.starts};
    nudged.values[unknown] += change;
    return residuals_of(nudged);
  };
  const std::vector<double> above = residuals_at(nudge);
  std::vector<double> below;
  Slopes slopes;
  for (const Series& series : evidence_.series) {
    for (std::size_t i = series.first; i < series.last; ++i) {
      double fall = hypothesis.residuals[i] - above[i];
      // An event that the nudge takes past a reading makes a jump, which the other side does not have.
      if (std::abs(fall) > 300 * kNudge * series.range) {
        if (below.empty()) below = residuals_at(-nudge);
        const double other = below[i] - hypothesis.residuals[i];
        if (std::abs(other) < std::abs(fall)) fall = other;
      }
      const double rounding =
          1e-11 * (series.range + std::abs(evidence_.rows[i].value * evidence_.rows[i].weight));
      if (std::abs(fall) > rounding) slopes.emplace_back(i, fall * scale / nudge);
    }
  }
  return slopes;
}

const Series& Estimator::gaps_of(std::size_t state) const {
  return evidence_.series[evidence_.series.size() - pieces_.fluents.size() + state];
}

double Estimator::scale_of_state(std::size_t state) const {
  return gaps_of(state).range / evidence_.rows[gaps_of(state).first].weight;
}

// A start bears only on its own piece, so one run gives the slopes of a fluent's starts in all of them.
std::vector<Slopes> Estimator::slopes_of_starts(const Hypothesis& hypothesis) const {
  const std::size_t states = pieces_.fluents.size();
  std::vector<Slopes> slopes(hypothesis.starts.size());
  for (std::size_t state = 0; state < states; ++state) {
    Hypothesis nudged{.values = hypothesis.values, .starts = hypothesis.starts};
    for (std::size_t i = state; i < slopes.size(); i += states)
      nudged.starts[i] += kNudge * scale_of_state(state);
    const std::vector<double> above = residuals_of(nudged);
    for (const Series& series : evidence_.series) {
      const bool is_gap = series.kind == Series::Kind::gaps;
      const double own = &series == &gaps_of(state) ? -series.range : 0;
      for (std::size_t i = series.first; i < series.last; ++i) {
        const Row& row = evidence_.rows[i];
        const std::size_t begun =
            is_gap ? row.source / states
                   : static_cast<std::size_t>(std::ranges::upper_bound(pieces_.times, row.time) -
                                              pieces_.times.begin());
        const double slope = (hypothesis.residuals[i] - above[i]) / kNudge - own;
        const bool is_jump = std::abs(slope) * kNudge > 0.1 * series.range;
        if (begun > 0 && slope != 0 && !is_jump) slopes[(begun - 1) * states + state].emplace_back(i, slope);
        if (own != 0) slopes[row.source].emplace_back(i, own);
      }
    }
  }
  return slopes;
}

std::vector<Slopes> Estimator::slopes_of_free(const Hypothesis& hypothesis) const {
  std::vector<Slopes> slopes;
  for (const std::size_t unknown : hypothesis.free) slopes.push_back(slopes_of(hypothesis, unknown));
  append(slopes, slopes_of_starts(hypothesis));
  return slopes;
}

/// Goes as much of the way as lowers the loss.
std::optional<Hypothesis> Estimator::descend(const Hypothesis& from, const std::vector<double>& moves) const {
  constexpr int kMostTries = 4;
  constexpr double kFarthestMove = 4;
  const std::size_t count = from.free.size();
  double length = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const double size = std::max(1.0, std::abs(from.values[from.free[i]]) / unknowns_[from.free[i]].scale);
    if (std::abs(moves[i]) * length > kFarthestMove * size)
      length = kFarthestMove * size / std::abs(moves[i]);
  }
  for (int tries = 0; tries < kMostTries; ++tries, length /= 4) {
    Hypothesis next{from.free, from.values, from.starts};
    for (std::size_t i = 0; i < count; ++i)
      next.values[from.free[i]] += length * moves[i] * unknowns_[from.free[i]].scale;
    for (std::size_t i = 0; i < next.starts.size(); ++i)
      next.starts[i] += length * moves[count + i] * scale_of_state(i % pieces_.fluents.size());
    evaluate(next);
    if (next.loss.total < from.loss.total) return next;
  }
  return std::nullopt;
}

Hypothesis Estimator::refine(Hypothesis hypothesis, const Jacobian& known) const {
  constexpr int kMostSteps = 20;
  constexpr int kRounds = 8;
  constexpr double kFarGain = 10;
  if (known.empty()) evaluate(hypothesis);
  std::optional<System> system;
  system.emplace(*this, known.empty() ? addresses_of(slopes_of_free(hypothesis)) : known);
  bool is_far = true;
  for (int step = 0; step < kMostSteps; ++step) {
    const auto [moves, promised] = system->propose(hypothesis, is_far ? kRounds / 2 : 0, kRounds);
    std::optional<Hypothesis> next;
    if (promised < hypothesis.loss.total - kNoGain) next = descend(hypothesis, moves);
    if (!next && std::exchange(is_far, false)) continue;
    if (!next) break;
    const double gain = hypothesis.loss.total - next->loss.total;
    hypothesis = std::move(*next);
    if (gain < kNoGain) break;
    is_far = is_far && gain > kFarGain;
    // Slopes that have kept their promise still hold.
    if (std::abs(hypothesis.loss.total - promised) > kNoGain)
      system.emplace(*this, addresses_of(slopes_of_free(hypothesis)));
  }
  system->weigh(hypothesis.residuals, hypothesis.loss, Weighting::tails);
  hypothesis.tuning = system->log_determinant();
  hypothesis.errors.clear();
  for (const std::size_t unknown : hypothesis.free)
    hypothesis.errors.push_back(unknowns_[unknown].scale * system->deviation(hypothesis.errors.size()));
  return hypothesis;
}

double Estimator::promised_loss(const Hypothesis& hypothesis, const Jacobian& jacobian) const {
  return System(*this, jacobian).propose(hypothesis, 2, 2).loss;
}

Estimator::Imitation Estimator::imitate(const Hypothesis& hypothesis, const Slopes& target,
                                        const Jacobian& jacobian) const {
  std::vector<double> wanted(evidence_.rows.size());
  for (const auto& [row, slope] : target) wanted[row] = slope;
  System system(*this, jacobian);
  system.weigh(hypothesis.residuals, hypothesis.loss, Weighting::tails);
  const auto [moves, rest] = system.solve(wanted);
  return {as_values(moves), system.weighted_squares(rest)};
}

}  // namespace skua::fitting
