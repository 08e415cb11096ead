#pragma once

// Readings as a linear function of what is missing in the rates along known paths, so that a law is weighed
// by one regression and no simulation. What a law leaves is taken as white noise in the rates, whose strength
// is estimated for each track. So a law that is half right already gains, and one bad track has little say.

#include <cstddef>
#include <vector>

#include <Eigen/Core>

#include "planner/fit/laws/law.h"

namespace skua::fitting {

/// A run, or a part of one whose readings are independent of the rest. A row is a reading, in deviations of
/// its noise, and a sample is a moment of the path.
struct Track {
  Eigen::MatrixXd values{};     ///< By sample and quantity. Undefined where there is none.
  Eigen::VectorXd residuals{};  ///< The readings less the model's.
  /// For each rate, by row and sample: what a rate of 1 at that sample adds. Empty if it adds nothing.
  std::vector<Eigen::MatrixXd> responses{};
  Eigen::MatrixXd constants{};  ///< By row and constant: what a change of 1 adds.
  Eigen::MatrixXd nuisances{};  ///< By row: errors that rows share, each at one standard deviation.
};

struct Standards {
  /// Of a track. The combinations of its readings that say most about the rates are kept.
  Eigen::Index most_rows = 80;
  double cost_of_disturbance = 8;  ///< Of leaving something in a track unexplained.
  double tolerance = 0;            ///< The share of the residuals that an explanation may leave beyond noise.
};

/// A law with its coefficients at their best.
struct Account {
  Law law{};
  std::vector<Eigen::VectorXd> columns{};  ///< For each term: what it adds with a coefficient of 1.
  std::vector<std::size_t> levels{};       ///< For each track: how strong the disturbance is. 0 for none.
  Eigen::VectorXd residuals{};
  double cost = 0;  ///< Twice the negative logarithm of its posterior chance.
};

class Study {
 public:
  /// The values of a quantity, in groups of about equal size.
  struct Bins {
    static constexpr Eigen::Index kCount = 36;
    std::vector<double> edges{};  ///< One more than the bins. Empty if it never has a value.
    Eigen::VectorXd middles{};
    double deviation = 0;

    double span() const { return edges.empty() ? 0 : edges.back() - edges.front(); }
  };

  /// The library must outlive it.
  Study(const Library& library, std::vector<Track> tracks, const Standards& standards);

  const Library& library() const { return library_; }
  const std::vector<Track>& tracks() const { return tracks_; }
  const Bins& bins(std::size_t quantity) const { return bins_[quantity]; }
  const Eigen::VectorXd& residuals() const { return residuals_; }

  Account account_of(Law law) const;
  /// Sets all but the columns and the factors. The levels are where it starts from.
  void solve(Account& account) const;
  bool is_explained(const Account& account) const;
  /// For each row, the inverse of its variance with the disturbance.
  Eigen::VectorXd weights_of(const Account& account) const;

  Eigen::VectorXd column_of(const Term& term) const;
  /// For each of the quantities: the term's column, split by the bins in which the samples lie.
  std::vector<Eigen::MatrixXd> split_columns(const Term& term,
                                             const std::vector<std::size_t>& quantities) const;
  /// By sample and rate: the likeliest disturbance in a track.
  Eigen::MatrixXd disturbance_of(const Account& account, std::size_t track) const;

 private:
  /// Each strength that a track's disturbance may have.
  struct Levels {
    Eigen::Index first_row = 0;
    std::vector<double> variances{};
    Eigen::MatrixXd weights{};  ///< By row and level.
    Eigen::VectorXd costs{};
  };

  void add_levels(Track& track);
  void add_bins(std::size_t quantity);
  /// Returns the cost of the residuals.
  double choose_levels(Account& account) const;

  const Library& library_;
  std::vector<Track> tracks_;
  Standards standards_;
  std::vector<Levels> levels_;
  std::vector<Bins> bins_;
  std::vector<Eigen::MatrixXi> places_;  ///< For each track, by sample and quantity: the bin, or -1.
  Eigen::VectorXd residuals_;
};

/// By sample and rate: what the law adds.
Eigen::MatrixXd rates_of(const Library& library, const Law& law, const Track& track);

}  // namespace skua::fitting
