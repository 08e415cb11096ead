#pragma once

#include <vector>

#include "planner/dynamics/state.h"
#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// Describes a state by its true facts and one bucket for each fluent. A new record high or low opens a
/// bucket.
class Features {
 public:
  explicit Features(const ground::Task& task);
  /// Valid until the next call.
  const std::vector<std::uint32_t>& of(dynamics::StateView state);

 private:
  /// Ascending; those below the first value are negated.
  struct Records {
    std::vector<double> values;
    std::vector<std::uint32_t> features;
  };
  struct Buckets {
    Records highs;
    Records lows;
    double last_value = pddl::kUndefined;
    std::uint32_t last_feature = 0;
  };

  std::uint32_t bucket(Records& records, double value);

  std::size_t facts_;
  std::uint32_t count_;
  IdVector<ground::FluentId, Buckets> buckets_;
  std::vector<std::uint32_t> features_;
};

/// Numeric novelty (Chen and Thiebaux, SoCS 2024): a state is novel if some feature, or failing that some
/// pair of features, has never been seen with so low an estimate. Scores depend on the order of the calls.
class Novelty {
 public:
  /// Lower is more novel.
  float score(const std::vector<std::uint32_t>& features, float estimate);

 private:
  std::size_t improve_pairs(const std::vector<std::uint32_t>& features, float estimate);

  std::vector<float> best_;
  std::vector<float> best_pairs_;  ///< Hashed, so two pairs may share a place.
  std::size_t calls_ = 0;
};

/// Novelty with respect to the estimates of `base`, which must be listed at `place`, before this evaluator.
EvaluatorSpec novelty_of(const EvaluatorSpec& base, std::size_t place);

}  // namespace skua::heuristics
