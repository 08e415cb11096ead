#include "planner/refute/analysis.h"

namespace skua::refute {

Analysis::Analysis(const Question& asked) : question(asked) {
  constexpr std::size_t kMostRounds = 12;
  const Task& task = question.task;
  IdVector<StepId, bool> candidates(task.steps.size(), true);
  times_.emplace_back(question, ranges_.emplace_back(question, candidates));
  const Travel travel(question, ranges_.back());
  for (;;) {
    const Times& earlier = times_.back();
    const Times& times = times_.emplace_back(question, ranges_.back(), travel, earlier);
    rounds_.push_back({ranges_.back(), times});
    if (refutes_goals() || rounds_.size() == kMostRounds) return;
    bool has_lost_steps = false;
    for (const StepId id : task.steps.ids()) {
      candidates[id] = !times.of(id).starts.empty();
      has_lost_steps |= !candidates[id] && ranges_.back().can_start(id);
    }
    if (has_lost_steps) {
      ranges_.emplace_back(question, candidates);
    } else if (times.says_the_same_as(earlier) && rounds_.size() > 1) {
      return;
    }
  }
}

bool Analysis::is_hopeless(const Goal& goal) const {
  const TimeSet times = last().times.of(goal.condition);
  const bool may_be_fleeting = goal.when == Goal::When::by_deadline;
  return times.empty() || times.first() > (goal.when == Goal::When::always ? 0 : goal.deadline + kBlur) ||
         !last().ranges.box(may_be_fleeting ? Box::States::all : Box::States::settled).narrow(goal.condition);
}

bool Analysis::refutes_goals() const {
  Box at_end = last().ranges.box(Box::States::settled);
  return last().times.ends_of_plan().empty() || std::ranges::any_of(question.goals, [&](const Goal& goal) {
           return is_hopeless(goal) ||
                  (goal.when != Goal::When::by_deadline && !at_end.narrow(goal.condition));
         });
}

const Analysis::Round& Analysis::round_against(StepId id) const {
  const auto found =
      std::ranges::find_if(rounds_, [&](const Round& each) { return each.times.of(id).starts.empty(); });
  return found != rounds_.end() ? *found : last();
}

}  // namespace skua::refute
