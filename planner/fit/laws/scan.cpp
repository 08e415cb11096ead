#include "planner/fit/laws/scan.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace skua::fitting {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Index kBins = Study::Bins::kCount;

/// Any factor in one quantity is nearly constant within each bin, so its gain follows from sums over bins.
class Profile {
 public:
  Profile(const Study::Bins& bins, std::size_t quantity, MatrixXd gram, VectorXd pull)
      : bins_(bins), quantity_(quantity), gram_(std::move(gram)), pull_(std::move(pull)) {}

  std::pair<double, Factor> best_of(Shape shape) {
    best_ = {0, {shape, quantity_}};
    const double span = bins_.span();
    if (shape == Shape::range) {
      try_ranges();
    } else if (shape == Shape::line) {
      const auto [slope, level] = blend({Shape::proportion}, {Shape::range, 0, -HUGE_VAL, HUGE_VAL});
      if (slope != 0) offer(-level / slope, 0);
    } else if (shape == Shape::wave) {
      for (double turn = 3; turn < 36; turn += 1.5) {
        const auto [sine, cosine] =
            blend({shape, 0, turn / span, 0}, {shape, 0, turn / span, std::numbers::pi / 2});
        offer(turn / span, std::atan2(cosine, sine));
      }
    } else if (shape == Shape::inverse) {
      for (const double power : {1, 2, 3}) offer(0, power);
    } else if (shape == Shape::decay) {
      for (const double fall : {-10, -5, -2, 2, 5}) offer(bins_.middles[kBins / 2], fall / span);
    } else if (shape == Shape::excess || shape == Shape::root_of_excess || shape == Shape::bump) {
      try_places(shape);
    } else {
      offer(0, 0);
    }
    return best_;
  }

 private:
  VectorXd values_of(const Factor& factor) const {
    VectorXd values(kBins);
    for (Index bin = 0; bin < kBins; ++bin) values[bin] = factor.at(bins_.middles[bin]);
    return values;
  }

  void offer(double a, double b, double pull, double square, double cost = 0) {
    if (square > 0 && pull * pull / square - cost > best_.first)
      best_ = {pull * pull / square - cost, {best_.second.shape, quantity_, a, b}};
  }

  void offer(double a, double b) {
    const VectorXd values = values_of({best_.second.shape, quantity_, a, b});
    offer(a, b, values.dot(pull_), values.dot(VectorXd(gram_ * values)));
  }

  /// In proportion to the best coefficients for two factors together.
  std::pair<double, double> blend(const Factor& first, const Factor& second) const {
    const VectorXd u = values_of(first);
    const VectorXd v = values_of(second);
    const VectorXd by_u = gram_ * u;
    return {v.dot(VectorXd(gram_ * v)) * u.dot(pull_) - v.dot(by_u) * v.dot(pull_),
            u.dot(by_u) * v.dot(pull_) - v.dot(by_u) * u.dot(pull_)};
  }

  void try_places(Shape shape) {
    for (Index bin = 1; bin < kBins; bin += 3) {
      const double place = bins_.middles[bin];
      if (shape == Shape::bump) {
        for (const double share : {0.06, 0.15, 0.35}) offer(place, share * bins_.span());
      } else {
        offer(place, 1);
        if (shape == Shape::excess) offer(place, -1);
      }
    }
  }

  void try_ranges() {
    // So that one edge is preferred to two that do no better.
    constexpr double kCostOfSecondEdge = 5;
    const auto edge = [&](Index place) {
      return place == 0       ? -HUGE_VAL
             : place == kBins ? HUGE_VAL
                              : bins_.edges[static_cast<std::size_t>(place)];
    };
    for (Index from = 0; from < kBins; ++from) {
      double pull = 0;
      double square = 0;
      for (Index last = from; last < kBins - (from == 0 ? 1 : 0); ++last) {
        pull += pull_[last];
        square += gram_(last, last) + 2 * gram_.col(last).segment(from, last - from).sum();
        // A range includes its upper edge, which belongs to the next bin.
        offer(edge(from), edge(last + 1) - 1e-4 * bins_.span(), pull, square,
              from > 0 && last + 1 < kBins ? kCostOfSecondEdge : 0);
      }
    }
  }

  const Study::Bins& bins_;
  std::size_t quantity_;
  MatrixXd gram_;
  VectorXd pull_;
  std::pair<double, Factor> best_{};
};

/// The factor with its first or second number moved by a share of what would be a large move.
std::optional<Factor> nudged(Factor factor, bool is_first, double share, const Study::Bins& bins) {
  const Shape shape = factor.shape;
  const double span = bins.span();
  if (shape == Shape::wave) {
    // It is stretched about the middle, where the phase is best known.
    factor.a += is_first ? 20 * share / span : 0;
    factor.b += is_first ? -20 * share / span * bins.middles[kBins / 2] : 8 * share;
    factor.b = std::remainder(factor.b, 2 * std::numbers::pi);
    return factor.a * span > 2 ? std::optional(factor) : std::nullopt;
  }
  if (!is_first && (shape == Shape::bump || shape == Shape::decay)) {
    factor.b *= std::exp(8 * share);
    return factor;
  }
  const bool has_place = shape == Shape::line || shape == Shape::excess || shape == Shape::root_of_excess ||
                         shape == Shape::bump;
  double& number = is_first ? factor.a : factor.b;
  if (!std::isfinite(number) || !(shape == Shape::range || (is_first && has_place))) return std::nullopt;
  number += share * span;
  return factor;
}

}  // namespace

Scan::Scan(const Study& study, const Account& account, std::optional<std::size_t> without)
    : study_(study),
      scales_(study.weights_of(account).cwiseSqrt()),
      basis_(MatrixXd::Zero(std::ssize(account.columns) + 1, scales_.size())),
      rest_(study.residuals().cwiseProduct(scales_)) {
  for (std::size_t j = 0; j < account.columns.size(); ++j) {
    if (j == without) continue;
    VectorXd column = account.columns[j].cwiseProduct(scales_);
    const double length = column.norm();
    for (Index known = 0; known < basis_.rows(); ++known)
      column -= basis_.row(known).dot(column) * basis_.row(known).transpose();
    if (!(column.norm() > 1e-7 * length)) continue;
    column.normalize();
    rest_ -= column.dot(rest_) * column;
    basis_.row(static_cast<Index>(j)) = column.transpose();
  }
}

double Scan::gain_of(const Term& term) const {
  const VectorXd column = study_.column_of(term).cwiseProduct(scales_);
  const double square = (1 + 1e-9) * column.squaredNorm() - VectorXd(basis_ * column).squaredNorm();
  return square > 0 ? std::pow(column.dot(rest_), 2) / square : 0;
}

std::vector<Lead> Scan::extensions_of(const Term& parent) const {
  // Binning leaves a little of any factor, even of one that the account has already.
  constexpr double kErrorOfBins = 1e-4;
  const Library& library = study_.library();
  const std::size_t scope = scope_of(library, parent);
  std::vector<Lead> leads;
  const auto extended = [&](const Factor& factor) {
    Term term = parent;
    term.factors.push_back(factor);
    return term;
  };
  std::vector<std::size_t> quantities;
  for (const std::size_t place : library.directions[parent.direction].reads) {
    const Quantity& quantity = library.quantities[place];
    if (quantity.shapes.empty() || study_.bins(place).edges.empty() ||
        (scope != 0 && quantity.scope != 0 && quantity.scope != scope))
      continue;
    if (quantity.shapes.front() == Shape::flag) {
      const Term term = extended({Shape::flag, place});
      if (std::ranges::count(parent.factors, place, &Factor::quantity) == 0)
        leads.push_back({term, gain_of(term)});
    } else if (study_.bins(place).span() > 0) {
      quantities.push_back(place);
    }
  }
  std::vector<MatrixXd> splits = study_.split_columns(parent, quantities);
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    const MatrixXd split = scales_.asDiagonal() * splits[q];
    const MatrixXd turned = split.transpose();
    const MatrixXd known = basis_ * split;
    const MatrixXd known_turned = known.transpose();
    Profile profile(study_.bins(quantities[q]), quantities[q],
                    (1 + kErrorOfBins) * MatrixXd(turned * split) - MatrixXd(known_turned * known),
                    turned * rest_);
    for (const Shape shape : library.quantities[quantities[q]].shapes) {
      if (const auto [gain, factor] = profile.best_of(shape); gain > 0)
        leads.push_back({extended(factor), gain});
    }
  }
  return leads;
}

Lead Scan::tuned(Term term, int halvings) const {
  constexpr double kFirstShare = 0.04;
  constexpr int kMostMoves = 4;
  double gain = gain_of(term);
  const auto slide = [&](Factor& factor, bool is_first, double share) {
    int moves = 0;
    for (; moves < kMostMoves; ++moves) {
      const std::optional<Factor> moved = nudged(factor, is_first, share, study_.bins(factor.quantity));
      if (!moved) break;
      const Factor kept = std::exchange(factor, *moved);
      const double found = gain_of(term);
      if (!(found > gain * (1 + 1e-12))) {
        factor = kept;
        break;
      }
      gain = found;
    }
    return moves > 0;
  };
  for (int halving = 0; halving <= halvings; ++halving) {
    const double share = std::ldexp(kFirstShare, -halving);
    for (Factor& factor : term.factors) {
      for (const bool is_first : {true, false}) {
        if (!slide(factor, is_first, share)) slide(factor, is_first, -share);
      }
    }
  }
  return {std::move(term), gain};
}

}  // namespace skua::fitting
