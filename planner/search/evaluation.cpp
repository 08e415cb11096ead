#include "planner/search/evaluation.h"

#include <algorithm>

#include "planner/dynamics/compiled_task.h"

namespace skua::search {

constexpr Work kWorkOfEstimate = 30;

Evaluation::Evaluation(heuristics::Context context, std::span<const heuristics::EvaluatorSpec> specs)
    : context_(std::move(context)), specs_(specs), evaluators_(specs.size()) {
  context_.thread_cache = std::make_shared<TypeCache>();
}

heuristics::Evaluator& Evaluation::evaluator(std::size_t place) {
  if (!evaluators_[place]) {
    evaluators_[place] = specs_[place].make(context_);
    work_ = std::max(work_, evaluators_[place]->work());
  }
  return *evaluators_[place];
}

bool Evaluation::evaluate(dynamics::StateView state, const std::vector<bool>& is_asked,
                          std::span<double> estimates, const heuristics::Path* path) {
  ++serial_;
  // Evaluators share most of their work, so the dearest stands for all.
  Work dearest = 0;
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    if (!is_asked[i]) continue;
    estimates[i] = evaluator(i).estimate({state, serial_, estimates.first(i), path});
    const Work work = kWorkOfEstimate + evaluators_[i]->work() +
                      (evaluators_[i]->work() > 0 ? context_.task.code.instructions.size() : 0);
    spent_ += std::max(dearest, work) - dearest;
    dearest = std::max(dearest, work);
    if (estimates[i] < heuristics::kDeadEnd) continue;
    has_guessed_dead_end_ |= !specs_[i].proves_dead_ends;
    return false;
  }
  return true;
}

void Evaluation::prefer(std::vector<heuristics::Candidate>& moves) {
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    if (!specs_[i].has_history) evaluators_[i]->prefer(moves);
  }
}

}  // namespace skua::search
