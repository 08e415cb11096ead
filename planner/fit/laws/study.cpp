#include "planner/fit/laws/study.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace skua::fitting {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t kLevels = 36;

Index as_index(std::size_t place) {
  return static_cast<Index>(place);
}

/// For each sample, the product of the factors and of the part's quantity.
VectorXd samples_of(const Term& term, const Direction::Part& part, const Track& track) {
  VectorXd product = VectorXd::Constant(track.values.rows(), part.sign);
  const auto multiply = [&](const Factor& factor) {
    for (Index k = 0; k < product.size(); ++k) {
      if (product[k] != 0) product[k] *= factor.at(track.values(k, as_index(factor.quantity)));
    }
  };
  for (const Factor& factor : term.factors) multiply(factor);
  if (part.quantity) multiply({Shape::proportion, *part.quantity});
  return product;
}

/// Multiplies all that has rows from the left.
void combine_rows(Track& track, const MatrixXd& mix) {
  track.residuals = mix * track.residuals;
  if (track.constants.size() > 0) track.constants = mix * track.constants;
  for (MatrixXd& response : track.responses) {
    if (response.size() > 0) response = mix * response;
  }
}

}  // namespace

Study::Study(const Library& library, std::vector<Track> tracks, const Standards& standards)
    : library_(library), tracks_(std::move(tracks)), standards_(standards) {
  for (Track& track : tracks_) {
    add_levels(track);
    places_.emplace_back(track.values.rows(), track.values.cols());
  }
  for (std::size_t quantity = 0; quantity < library.quantities.size(); ++quantity) add_bins(quantity);
}

// The rows are turned until they are independent, whatever the strength of the disturbance.
void Study::add_levels(Track& track) {
  constexpr double kStep = 2.5;
  const Index all = track.residuals.size();
  if (track.nuisances.size() > 0) {
    const MatrixXd turned = track.nuisances.transpose();
    const Eigen::SelfAdjointEigenSolver<MatrixXd> shared(MatrixXd(track.nuisances * turned));
    const VectorXd scales = (shared.eigenvalues().array().max(0) + 1).rsqrt();
    combine_rows(track, scales.asDiagonal() * shared.eigenvectors().transpose());
  }
  MatrixXd covariance = MatrixXd::Zero(all, all);
  for (std::size_t rate = 0; rate < track.responses.size(); ++rate) {
    const MatrixXd turned = track.responses[rate].transpose() * std::pow(library_.rates[rate].scale, 2);
    if (turned.size() > 0) covariance += MatrixXd(track.responses[rate] * turned);
  }
  const Eigen::SelfAdjointEigenSolver<MatrixXd> modes(covariance);
  const Index rows = std::min(all, standards_.most_rows);
  combine_rows(track, modes.eigenvectors().rightCols(rows).transpose());
  const Eigen::ArrayXd strengths = modes.eigenvalues().tail(rows).array().max(0);

  Levels levels{residuals_.size(), {0}, MatrixXd::Ones(rows, kLevels), VectorXd::Zero(kLevels)};
  for (Index level = 1; level < as_index(kLevels); ++level) {
    levels.variances.push_back(std::pow(kStep, level) / std::max(strengths.maxCoeff(), 1e-100));
    for (Index row = 0; row < rows; ++row) {
      levels.weights(row, level) = 1 / (1 + levels.variances.back() * strengths[row]);
      levels.costs[level] -= std::log(levels.weights(row, level));
    }
    levels.costs[level] += standards_.cost_of_disturbance;
  }
  levels_.push_back(std::move(levels));
  residuals_.conservativeResize(residuals_.size() + rows);
  residuals_.tail(rows) = track.residuals;
}

void Study::add_bins(std::size_t quantity) {
  const Index column = as_index(quantity);
  std::vector<double> values;
  for (const Track& track : tracks_) {
    for (Index k = 0; k < track.values.rows(); ++k) {
      if (!std::isnan(track.values(k, column))) values.push_back(track.values(k, column));
    }
  }
  std::ranges::sort(values);
  Bins& bins = bins_.emplace_back(Bins{{}, VectorXd::Zero(Bins::kCount)});
  for (std::size_t edge = 0; edge <= Bins::kCount && !values.empty(); ++edge)
    bins.edges.push_back(values[edge * (values.size() - 1) / Bins::kCount]);
  VectorXd counts = VectorXd::Zero(Bins::kCount);
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    for (Index k = 0; k < places_[i].rows(); ++k) {
      const double value = tracks_[i].values(k, column);
      int& bin = places_[i](k, column) = -1;
      if (std::isnan(value)) continue;
      bin = static_cast<int>(std::upper_bound(bins.edges.begin() + 1, bins.edges.end() - 1, value) -
                             bins.edges.begin() - 1);
      bins.middles[bin] += (value - bins.middles[bin]) / ++counts[bin];
    }
  }
  if (values.empty()) return;
  for (Index bin = 0; bin < Bins::kCount; ++bin) {
    if (counts[bin] == 0) bins.middles[bin] = bins.edges[static_cast<std::size_t>(bin)];
  }
  bins.deviation = std::sqrt((bins.middles.array() - bins.middles.mean()).square().mean());
}

VectorXd Study::column_of(const Term& term) const {
  const Direction& direction = library_.directions[term.direction];
  VectorXd column = VectorXd::Zero(residuals_.size());
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    const Track& track = tracks_[i];
    auto rows = column.segment(levels_[i].first_row, track.residuals.size());
    if (direction.constant) rows = track.constants.col(as_index(*direction.constant));
    for (const Direction::Part& part : direction.parts) {
      if (track.responses[part.rate].size() > 0)
        rows += VectorXd(track.responses[part.rate] * samples_of(term, part, track));
    }
  }
  if (!std::isfinite(column.squaredNorm())) column.setZero();
  return column;
}

std::vector<MatrixXd> Study::split_columns(const Term& term,
                                           const std::vector<std::size_t>& quantities) const {
  std::vector<MatrixXd> splits(quantities.size(), MatrixXd::Zero(residuals_.size(), Bins::kCount));
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    for (const Direction::Part& part : library_.directions[term.direction].parts) {
      const MatrixXd& response = tracks_[i].responses[part.rate];
      if (response.size() == 0) continue;
      const VectorXd samples = samples_of(term, part, tracks_[i]);
      for (std::size_t q = 0; q < quantities.size(); ++q) {
        for (Index k = 0; k < samples.size(); ++k) {
          if (const int bin = places_[i](k, as_index(quantities[q])); bin >= 0 && samples[k] != 0)
            splits[q].col(bin).segment(levels_[i].first_row, response.rows()) += samples[k] * response.col(k);
        }
      }
    }
  }
  return splits;
}

VectorXd Study::weights_of(const Account& account) const {
  VectorXd weights(residuals_.size());
  for (std::size_t i = 0; i < levels_.size(); ++i)
    weights.segment(levels_[i].first_row, levels_[i].weights.rows()) =
        levels_[i].weights.col(as_index(account.levels[i]));
  return weights;
}

double Study::choose_levels(Account& account) const {
  const VectorXd squares = account.residuals.cwiseAbs2();
  double total = 0;
  account.levels.clear();
  for (const Levels& levels : levels_) {
    std::pair<double, Index> best{HUGE_VAL, kLevels - 1};
    for (Index level = 0; level < levels.costs.size(); ++level)
      best = std::min(best, {levels.costs[level] + levels.weights.col(level).dot(squares.segment(
                                                       levels.first_row, levels.weights.rows())),
                             level});
    total += best.first;
    account.levels.push_back(static_cast<std::size_t>(best.second));
  }
  return total;
}

Account Study::account_of(Law law) const {
  Account account{.law = std::move(law), .residuals = residuals_};
  for (const Term& term : account.law) account.columns.push_back(column_of(term));
  choose_levels(account);
  solve(account);
  return account;
}

// The coefficients and the levels are found in turns.
void Study::solve(Account& account) const {
  constexpr int kMostTurns = 8;
  const Index count = std::ssize(account.law);
  MatrixXd columns(residuals_.size(), count);
  // Each coefficient is in units of its spread, or else such that its column has a length of 1.
  VectorXd units(count);
  VectorXd priors(count);
  for (Index j = 0; j < count; ++j) {
    const auto place = static_cast<std::size_t>(j);
    const double spread = account.law[place].spread;
    units[j] = spread > 0 ? spread : 1 / std::max(account.columns[place].norm(), 1e-100);
    priors[j] = spread > 0 ? 1 : 0;
    columns.col(j) = account.columns[place] * units[j];
  }
  const MatrixXd turned = columns.transpose();
  VectorXd solution = VectorXd::Zero(count);
  MatrixXd normal(count, count);
  account.residuals = residuals_;
  for (int turn = 0; turn < kMostTurns; ++turn) {
    const std::vector<std::size_t> before = account.levels;
    if (count > 0) {
      const MatrixXd weighted = turned * weights_of(account).asDiagonal();
      normal = weighted * columns;
      normal.diagonal() = normal.diagonal() * (1 + 1e-10) + priors;
      solution = normal.ldlt().solve(VectorXd(weighted * residuals_));
      account.residuals = residuals_ - VectorXd(columns * solution);
    }
    account.cost = choose_levels(account);
    if (account.levels == before) break;
  }
  if (count == 0) return;
  const Eigen::LDLT<MatrixXd> factors(normal);
  for (Index j = 0; j < count; ++j) {
    Term& term = account.law[static_cast<std::size_t>(j)];
    term.coefficient = solution[j] * units[j];
    term.error =
        std::sqrt(std::abs(VectorXd(factors.solve(VectorXd(VectorXd::Unit(count, j))))[j])) * units[j];
    account.cost += cost_of(library_, term) + priors[j] * solution[j] * solution[j];
  }
  // Occam's factor for a local model, whose terms are the last.
  if (const auto local = static_cast<Index>(priors.sum()); local > 0) {
    const VectorXd pivots = Eigen::LDLT<MatrixXd>(MatrixXd(normal.bottomRightCorner(local, local))).vectorD();
    for (const double pivot : pivots) account.cost += std::log(std::max(1.0, pivot));
  }
  if (!std::isfinite(account.cost)) account.cost = HUGE_VAL;
}

bool Study::is_explained(const Account& account) const {
  const auto rows = static_cast<double>(residuals_.size());
  return account.residuals.squaredNorm() <=
         rows + 4 * std::sqrt(2 * rows) + std::pow(standards_.tolerance, 2) * residuals_.squaredNorm();
}

MatrixXd Study::disturbance_of(const Account& account, std::size_t track) const {
  const Levels& levels = levels_[track];
  const std::size_t level = account.levels[track];
  const VectorXd pull = levels.variances[level] *
                        levels.weights.col(as_index(level))
                            .cwiseProduct(account.residuals.segment(levels.first_row, levels.weights.rows()));
  MatrixXd rates = MatrixXd::Zero(tracks_[track].values.rows(), std::ssize(library_.rates));
  for (std::size_t rate = 0; rate < library_.rates.size(); ++rate) {
    const MatrixXd turned =
        tracks_[track].responses[rate].transpose() * std::pow(library_.rates[rate].scale, 2);
    if (turned.size() > 0) rates.col(as_index(rate)) = VectorXd(turned * pull);
  }
  return rates;
}

MatrixXd rates_of(const Library& library, const Law& law, const Track& track) {
  MatrixXd rates = MatrixXd::Zero(track.values.rows(), std::ssize(library.rates));
  for (const Term& term : law) {
    for (const Direction::Part& part : library.directions[term.direction].parts)
      rates.col(as_index(part.rate)) += term.coefficient * samples_of(term, part, track);
  }
  return rates;
}

}  // namespace skua::fitting
