#include "planner/dynamics/collocation.h"

#include <cmath>
#include <utility>

#include <Eigen/LU>

namespace skua::dynamics {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Index kStages = kCollocationDegree;
constexpr double kCollocationError = 1e-10;
constexpr int kMostNewtonSteps = 8;

/// By Bonnet's recursion, since libc++ has no std::legendre.
double legendre(Index degree, double x) {
  double before = 0;
  double value = 1;
  for (Index n = 1; n <= degree; ++n)
    before = std::exchange(value, 2 * x * value - before - (x * value - before) / static_cast<double>(n));
  return value;
}

/// A path is known by how far it has moved at each node of a step of length 1.
struct RadauRule {
  MatrixXd to_coefficients;  ///< Of the powers from 1 up.
  MatrixXd to_slopes;

  RadauRule() {
    // The nodes are where two successive Legendre polynomials meet.
    const auto gap = [](double node) {
      return legendre(kStages, 2 * node - 1) - legendre(kStages - 1, 2 * node - 1);
    };
    std::vector<double> nodes;
    constexpr int kCells = 100;
    for (int cell = 0; cell + 1 < kCells; ++cell) {
      double low = cell / double{kCells};
      double high = (cell + 1) / double{kCells};
      if (gap(low) * gap(high) > 0) continue;
      for (int halvings = 0; halvings < 50; ++halvings) {
        const double middle = (low + high) / 2;
        (gap(low) * gap(middle) > 0 ? low : high) = middle;
      }
      nodes.push_back(low);
    }
    nodes.push_back(1);
    MatrixXd powers(kStages, kStages);
    MatrixXd slopes(kStages, kStages);
    for (Index row = 0; row < kStages; ++row) {
      for (Index k = 0; k < kStages; ++k) {
        const double power = std::pow(nodes.at(static_cast<std::size_t>(row)), k);
        powers(row, k) = power * nodes[static_cast<std::size_t>(row)];
        slopes(row, k) = power * static_cast<double>(k + 1);
      }
    }
    to_coefficients = powers.partialPivLu().solve(MatrixXd::Identity(kStages, kStages).eval());
    to_slopes = slopes.lazyProduct(to_coefficients);
  }
};

class Collocation {
 public:
  Collocation(const RateFunction& rates, std::span<const double> start)
      : rates_(rates),
        size_(std::ssize(start)),
        start_(Eigen::Map<const VectorXd>(start.data(), size_)),
        jacobian_(size_, size_) {
    const VectorXd at_start = rates_at(start_);
    for (Index i = 0; i < size_; ++i) {
      VectorXd nudged = start_;
      nudged[i] += 1e-7 * (start_[i] == 0 ? 1 : start_[i]);
      jacobian_.col(i) = (rates_at(nudged) - at_start) / (nudged[i] - start_[i]);
    }
  }

  /// The error as a multiple of what is allowed, or infinity.
  double try_span(double span) {
    if (!solve(span)) return HUGE_VAL;
    coefficients_ = moves_.lazyProduct(rule().to_coefficients.transpose());
    // What the best polynomial of one degree less would miss.
    return excess(coefficients_.rightCols(1) / std::ldexp(1, 2 * kStages - 1));
  }

  void write(double span, std::vector<Series>& paths) const {
    paths.assign(static_cast<std::size_t>(size_), {});
    for (Index i = 0; i < size_; ++i) {
      Series& path = paths[static_cast<std::size_t>(i)];
      path[0] = start_[i];
      for (int k = 1; k <= kStages; ++k) path[k] = coefficients_(i, k - 1) / std::pow(span, k);
    }
  }

 private:
  static const RadauRule& rule() {
    static const RadauRule kRule;
    return kRule;
  }

  VectorXd rates_at(const VectorXd& values) const {
    VectorXd result(size_);
    const auto count = static_cast<std::size_t>(size_);
    rates_({values.data(), count}, {result.data(), count});
    return result;
  }

  double excess(const MatrixXd& errors) const {
    double worst = 0;
    for (Index i = 0; i < size_; ++i) {
      const double size = std::abs(start_[i]) + moves_.row(i).cwiseAbs().maxCoeff();
      worst = std::max(worst, errors.row(i).cwiseAbs().maxCoeff() / (kCollocationError * size + kNegligible));
    }
    return errors.allFinite() ? worst : HUGE_VAL;
  }

  /// Newton's method on the condition that the slope of the path at each node is the rate there.
  bool solve(double span) {
    MatrixXd system = MatrixXd::Zero(kStages * size_, kStages * size_);
    for (Index row = 0; row < kStages; ++row) {
      system.block(row * size_, row * size_, size_, size_) = -span * jacobian_;
      for (Index column = 0; column < kStages; ++column)
        system.block(row * size_, column * size_, size_, size_).diagonal().array() +=
            rule().to_slopes(row, column);
    }
    const Eigen::PartialPivLU<MatrixXd> solver(system);
    moves_ = MatrixXd::Zero(size_, kStages);
    for (int step = 0; step < kMostNewtonSteps; ++step) {
      MatrixXd defect = -moves_.lazyProduct(rule().to_slopes.transpose());
      for (Index node = 0; node < kStages; ++node)
        defect.col(node) += span * rates_at(start_ + moves_.col(node));
      defect.resize(kStages * size_, 1);
      MatrixXd correction = solver.solve(defect);
      correction.resize(size_, kStages);
      moves_ += correction;
      const double left = excess(correction);
      if (left < 0.01 || std::isinf(left)) return left < 1;
    }
    return false;
  }

  const RateFunction& rates_;
  Index size_;
  VectorXd start_;
  MatrixXd jacobian_;
  MatrixXd moves_;  ///< By value and node.
  MatrixXd coefficients_;
};

}  // namespace

std::optional<double> collocate(const RateFunction& rates, std::span<const double> start, double longest,
                                double shortest, std::vector<Series>& paths) {
  Collocation collocation(rates, start);
  for (double span = longest; span >= shortest;) {
    const double excess = collocation.try_span(span);
    if (excess <= 1) {
      collocation.write(span, paths);
      return span;
    }
    span *= std::clamp(0.8 * std::pow(excess, -1.0 / kStages), 0.1, 0.8);
  }
  return std::nullopt;
}

}  // namespace skua::dynamics
