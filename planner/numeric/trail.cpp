#include "planner/numeric/trail.h"

#include <cassert>

namespace skua::numeric {

Trail::Trail(const heuristics::Context& context)
    : simulator_(context.task, {}, std::nullopt, context.budget),
      poller_(context.budget),
      before_(context.task.layout.words),
      work_of_copy_(1 + before_.size() / 64) {
  assert(!context.ground.has_time && "only actions change the state");
  simulator_.reset();
  mark(start_);
}

bool Trail::take(ground::ActionId action) {
  poller_.tick();
  ++work_;
  if (!simulator_.is_applicable(action)) return false;
  work_ += work_of_copy_ - 1;
  simulator_.store(before_.data());
  if (!simulator_.make(dynamics::move_of(action))) {
    simulator_.load(before_.data());
    return false;
  }
  actions_.push_back(action);
  return true;
}

void Trail::list_applicable(Actions& actions) {
  simulator_.find_applicable(actions);
  work_ += 4 + 2 * actions.size() + simulator_.task().actions.size() / 8;
}

void Trail::mark(Mark& mark) {
  work_ += work_of_copy_;
  mark.state.resize(before_.size());
  simulator_.store(mark.state.data());
  mark.length = actions_.size();
}

void Trail::go_back(const Mark& mark) {
  assert(mark.length <= actions_.size() && "the mark is on the trail");
  work_ += work_of_copy_;
  simulator_.load(mark.state.data());
  actions_.resize(mark.length);
}

void Trail::begin_at(const dynamics::Word* state) {
  work_ += work_of_copy_;
  simulator_.load(state);
  actions_.clear();
}

}  // namespace skua::numeric
