#pragma once

// The best values for a chosen set of unknowns: Gauss-Newton steps on reweighted least squares, with slopes
// from finite differences. The weights and the noise change in each round, which a library's loop does not
// allow.

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "planner/fit/residuals.h"
#include "planner/fit/unknowns.h"

namespace skua::fitting {

/// That just these unknowns differ from the task's.
struct Hypothesis {
  std::vector<std::size_t> free{};
  std::vector<double> values{};  ///< Of all unknowns.
  std::vector<double> starts{};  ///< Of the pieces. They are always free.

  std::vector<double> residuals{};
  Loss loss{};
  /// Occam's factor, as a loss: how finely the free values have to be set to fit so well.
  double tuning = 0;
  std::vector<double> errors{};  ///< Of the free unknowns.
};

/// For the rows that it moves: by how much a change of one scale in an unknown would lower their residuals.
using Slopes = std::vector<std::pair<std::size_t, double>>;
/// Those of some unknowns, and then those of the starts.
using Jacobian = std::vector<const Slopes*>;

class Estimator {
 public:
  /// With pieces, the evidence has their gaps. The replay and the unknowns must outlive it.
  Estimator(Replay& replay, const std::vector<Unknown>& unknowns, Evidence evidence, Pieces pieces = {});

  const Evidence& evidence() const { return evidence_; }
  const std::vector<Unknown>& unknowns() const { return unknowns_; }
  const Pieces& pieces() const { return pieces_; }
  bool is_plain() const { return replay_.is_plain(); }

  /// The task as it stands, yet to be evaluated.
  Hypothesis given() const;
  validation::Values initial_values(const Hypothesis& hypothesis) const;
  Course course_of(const Hypothesis& hypothesis) const;
  /// Sets the residuals and the loss.
  void evaluate(Hypothesis& hypothesis) const;
  /// With the free values at their best, and all else filled in. If slopes are known, it has been evaluated.
  Hypothesis refine(Hypothesis hypothesis, const Jacobian& known = {}) const;

  Slopes slopes_of(const Hypothesis& hypothesis, std::size_t unknown) const;
  std::vector<Slopes> slopes_of_starts(const Hypothesis& hypothesis) const;
  /// About the least loss that moving along the slopes would give, if they held. It needs no simulation.
  double promised_loss(const Hypothesis& hypothesis, const Jacobian& jacobian) const;

  /// The moves along some slopes that come nearest to a move of 1 along others.
  struct Imitation {
    std::vector<double> moves;
    double shortfall = 0;  ///< As a loss.
  };
  Imitation imitate(const Hypothesis& hypothesis, const Slopes& target, const Jacobian& jacobian) const;

 private:
  class System;

  std::vector<double> residuals_of(const Hypothesis& hypothesis) const;
  std::optional<Hypothesis> descend(const Hypothesis& from, const std::vector<double>& moves) const;
  std::vector<Slopes> slopes_of_free(const Hypothesis& hypothesis) const;
  const Series& gaps_of(std::size_t state) const;
  double scale_of_state(std::size_t state) const;

  Replay& replay_;
  const std::vector<Unknown>& unknowns_;
  Evidence evidence_;
  Pieces pieces_;
  double until_;
};

}  // namespace skua::fitting
