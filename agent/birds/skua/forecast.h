#pragma once

// What each shot is likely to achieve, as a Gaussian process over all the shots. The plans give the prior,
// and a rehearsal of one shot also tells of those near it, and of how far the model can be trusted.

#include <vector>

#include "physics/birds/game.h"

namespace skua::birds {

class Forecast {
 public:
  struct Option {
    Shot shot;
    double promise = 0;  ///< The share of the level that the model expects it to clear.
    double contact = 0;  ///< About 1 if it first meets something loose beside a pig, and 0 if nothing loose.
    double wait_s = 0;   ///< Before the shot, while things move.
  };

  /// `noise` is the variance of one shot's results over the worlds that it might be played in.
  Forecast(std::vector<Option> options, double noise);

  const Shot& shot(std::size_t option) const { return options_[option].shot; }
  double wait_s(std::size_t option) const { return options_[option].wait_s; }
  /// About 0 for nothing, and 1 for a win.
  double mean(std::size_t option) const { return means_[option]; }
  /// The mean, and so many standard deviations more.
  double bound(std::size_t option, double deviations) const;
  std::size_t best(double deviations) const;

  /// Counts on a rehearsal of the option, so that `best` looks elsewhere while that runs.
  void await(std::size_t option);
  /// The result of the earliest rehearsal that is still awaited.
  void learn(double result);

 private:
  double covariance(std::size_t a, std::size_t b) const;

  /// One column of the Cholesky factor of the covariance.
  struct Lesson {
    std::size_t option;
    double deviation;
    std::vector<double> weights;
  };

  std::vector<Option> options_;
  double noise_;
  std::vector<double> spreads_;  ///< The prior's standard deviations.
  std::vector<double> means_;
  std::vector<double> variances_;
  std::vector<Lesson> lessons_;
  std::size_t learnt_ = 0;
};

}  // namespace skua::birds
