#include "planner/search/expander.h"

#include "support/ranges.h"

namespace skua::search {

Expander::Expander(SearchSpace& space, std::size_t thread)
    : space_(space), cursor_(space.cursor(thread)), evaluation_(space.evaluation(thread)) {
  for (const heuristics::EvaluatorSpec& spec : space.stage.evaluators)
    is_always_eager_.push_back(spec.eager_work == heuristics::kAlwaysEager);
}

void Expander::expand(StateId parent, std::optional<Move> move, double latest_time, Expansion& expansion) {
  space_.context.budget.check();
  expansion.verdict = Expansion::Verdict::useless;
  expansion.successors.clear();
  expansion.successor_estimates.clear();
  if (!cursor_.go_to(parent, move)) return;
  const Word* state = cursor_.state();
  expansion.hash = space_.store.hash(state);
  if (move && space_.store.find(state, expansion.hash)) return;

  expansion.state.assign(state, state + space_.task.layout.words);
  expansion.time = cursor_.time();
  expansion.verdict = expansion.time > latest_time ? Expansion::Verdict::too_late : Expansion::Verdict::fresh;
  expansion.estimates.assign(is_always_eager_.size(), 0);
  if (expansion.verdict == Expansion::Verdict::fresh &&
      evaluation_.evaluate({space_.task.layout, state}, space_.is_stateless, expansion.estimates))
    list_successors(expansion);
}

void Expander::list_successors(Expansion& expansion) {
  cursor_.list_moves(Waits::short_and_long, moves_);
  candidates_.clear();
  for (const Move move : moves_) candidates_.push_back({move});
  evaluation_.prefer(candidates_);
  moves_.clear();
  for (const heuristics::Candidate& candidate : candidates_) moves_.push_back(candidate.move);

  expansion.is_eager.clear();
  for (const heuristics::EvaluatorSpec& spec : space_.stage.evaluators)
    expansion.is_eager.push_back(!spec.has_history && moves_.size() * evaluation_.work() <= spec.eager_work);
  // Looking a successor up pays only if it may spare a dear estimate.
  skips_known_ = expansion.is_eager != is_always_eager_;
  expansion_ = &expansion;
  cursor_.generate(moves_, *this);
}

void Expander::visit(std::size_t place, const Word* state, bool is_goal) {
  if (skips_known_ && !is_goal && space_.store.find(state, space_.store.hash(state))) return;
  estimates_ = expansion_->estimates;
  const bool is_alive = evaluation_.evaluate({space_.task.layout, state},
                                             is_goal ? is_always_eager_ : expansion_->is_eager, estimates_);
  if (!is_alive && !is_goal) return;
  expansion_->successors.push_back({moves_[place], candidates_[place].is_preferred, is_goal});
  append(expansion_->successor_estimates, estimates_);
}

}  // namespace skua::search
