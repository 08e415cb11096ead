#pragma once

#include <memory>
#include <span>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "support/work.h"

namespace skua::search {

/// One thread's instances of a stage's evaluators. Each is made when it is first needed.
class Evaluation {
 public:
  Evaluation(heuristics::Context context, std::span<const heuristics::EvaluatorSpec> specs);

  /// Asks the evaluators that `is_asked` marks, in order, and writes their answers into `estimates`, where
  /// the others keep theirs. False as soon as one finds a dead end.
  bool evaluate(dynamics::StateView state, const std::vector<bool>& is_asked, std::span<double> estimates,
                const heuristics::Path* path = nullptr);
  /// Lets each evaluator mark the moves that it prefers in the state that was evaluated last.
  void prefer(std::vector<heuristics::Candidate>& moves);
  /// The stage's main guide.
  heuristics::Evaluator& guide() { return evaluator(0); }
  /// The largest `Evaluator::work` among the evaluators used so far.
  std::size_t work() const { return work_; }
  /// What all the estimates so far have taken.
  Work spent() const { return spent_; }
  /// Whether an evaluator has dropped a state without a proof that it is a dead end.
  bool has_guessed_dead_end() const { return has_guessed_dead_end_; }

 private:
  heuristics::Evaluator& evaluator(std::size_t place);

  heuristics::Context context_;
  std::span<const heuristics::EvaluatorSpec> specs_;
  std::vector<std::unique_ptr<heuristics::Evaluator>> evaluators_;
  std::uint64_t serial_ = 0;
  std::size_t work_ = 0;
  Work spent_ = 0;
  bool has_guessed_dead_end_ = false;
};

/// Open lists keep estimates in single precision, where a huge one must not become a dead end.
inline float narrowed(double estimate) {
  return static_cast<float>(std::min<double>(estimate, std::numeric_limits<float>::max()));
}

}  // namespace skua::search
