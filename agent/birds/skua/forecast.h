#pragma once

// What each shot is likely to achieve. The plans give the prior, and a rehearsal of one shot also tells of
// those near it. It is a Gaussian process whose variances are those of a coin of unknown bias, so a long shot
// that wins once is taken seriously, and one that fails once is dropped.

#include <vector>

#include "physics/birds/game.h"

namespace skua::birds {

class Forecast {
 public:
  struct Option {
    Shot shot;
    double promise = 0;  ///< The result that is expected before any rehearsal.
    double wait_s = 0;   ///< Before the shot, while things move.
  };

  /// `repeatability`, between 0 and 1, is the correlation of one shot's results in two of the worlds that it
  /// might be played in.
  Forecast(std::vector<Option> options, double repeatability);

  const Shot& shot(std::size_t option) const { return options_[option].shot; }
  double wait_s(std::size_t option) const { return options_[option].wait_s; }
  /// About 0 for nothing, and 1 for a win.
  double mean(std::size_t option) const { return means_[option]; }
  /// Of the mean.
  double deviation(std::size_t option) const;
  std::size_t favourite() const;
  /// The option with the greatest expected improvement on the best of the others. So a shot that is known to
  /// win half the time is not repeated for ever.
  std::size_t most_telling() const;

  /// Counts on a rehearsal of the option, so that `most_telling` looks elsewhere while that runs.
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
  double repeatability_;
  std::vector<double> spreads_;  ///< The standard deviations of one result, before any rehearsal.
  std::vector<double> means_;
  std::vector<double> variances_;  ///< Of the means.
  std::vector<Lesson> lessons_;
  std::size_t learnt_ = 0;
};

}  // namespace skua::birds
