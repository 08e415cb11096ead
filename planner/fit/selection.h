#pragma once

// Which unknowns have changed: the fewest that account for the evidence.

#include <cstddef>
#include <optional>
#include <vector>

#include "planner/fit/estimator.h"

namespace skua::fitting {

/// Its functions may throw OutOfWork, and then leave their argument as the best so far.
class Selection {
 public:
  explicit Selection(const Estimator& estimator) : estimator_(estimator), unknowns_(estimator.unknowns()) {}

  /// Twice the negative logarithm of how probable a refined hypothesis is.
  double score(const Hypothesis& hypothesis) const;
  /// Frees unknowns and fixes them again for as long as the score falls.
  void search(Hypothesis& best);
  /// The score takes residuals for independent and alike. This fixes the unknowns that owe their place to
  /// that, and returns by how much the errors of the others have to be widened.
  std::vector<double> confirm(Hypothesis& best) const;

  /// For each free unknown, those that would do about as well in its place. One that does better takes it.
  std::vector<std::vector<std::size_t>> find_rivals(Hypothesis& best);
  /// The sets of fixed constants that move the evidence in just the same way.
  std::vector<std::vector<std::size_t>> find_twins(const Hypothesis& hypothesis);
  /// Whether a tiny change in some unknown moves readings by all of their range.
  bool is_sensitive(const Hypothesis& hypothesis);
  /// Whether a small change in it moves nothing.
  bool is_blind(const Hypothesis& hypothesis, std::size_t unknown);
  /// For such an unknown: how far it can move before the loss rises.
  double play_of(const Hypothesis& hypothesis, std::size_t unknown) const;

 private:
  void survey(const Hypothesis& hypothesis);
  Jacobian jacobian_of(const std::vector<std::size_t>& free) const;
  bool is_suspect(const Hypothesis& hypothesis) const;
  void keep_better(std::optional<Hypothesis>& best, std::optional<Hypothesis> other) const;

  std::optional<Hypothesis> grow(const Hypothesis& from, double score_to_beat);
  std::optional<Hypothesis> follow_slopes(const Hypothesis& from);
  std::vector<std::size_t> candidates(const Hypothesis& from, bool are_blind);
  std::optional<Hypothesis> scan(const Hypothesis& from, const std::vector<std::size_t>& unknowns);
  Hypothesis close_in(Hypothesis hypothesis, std::size_t unknown) const;
  bool blames_delays(const Hypothesis& before, const Hypothesis& after, std::size_t unknown) const;
  Hypothesis without(Hypothesis hypothesis, const std::vector<std::size_t>& fixed) const;
  double margin_over(const Hypothesis& fewer, const Hypothesis& best) const;
  Hypothesis pruned(Hypothesis hypothesis) const;
  double trust_in(const Hypothesis& before, const Hypothesis& after) const;
  std::vector<std::pair<std::size_t, Hypothesis>> exchanges(const Hypothesis& from, std::size_t place);

  const Estimator& estimator_;
  const std::vector<Unknown>& unknowns_;
  // The slopes of all unknowns and then of the starts, and where they were taken.
  std::vector<Slopes> slopes_;
  std::optional<Hypothesis> surveyed_;
};

}  // namespace skua::fitting
