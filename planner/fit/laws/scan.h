#pragma once

// What one more term would gain, with the disturbance held as it is. It takes no new regression.

#include <vector>

#include "planner/fit/laws/study.h"

namespace skua::fitting {

struct Lead {
  Term term;
  double gain = 0;  ///< In squared deviations.
};

class Scan {
 public:
  /// For a term beside those of the account, or in place of the one at `without`. The study must outlive it.
  Scan(const Study& study, const Account& account, std::optional<std::size_t> without = std::nullopt);

  double gain_of(const Term& term) const;
  /// The term times one more factor: for each quantity that it may read, the best of each shape.
  std::vector<Lead> extensions_of(const Term& parent) const;
  /// Moves the numbers in the factors, by steps that are halved so many times.
  Lead tuned(Term term, int halvings) const;

 private:
  const Study& study_;
  Eigen::VectorXd scales_;
  Eigen::MatrixXd basis_;  ///< Orthonormal rows that span the other terms.
  Eigen::VectorXd rest_;
};

}  // namespace skua::fitting
