#include "planner/refute/needs.h"

#include "support/ranges.h"

namespace skua::refute {

Needs::Needs(const Analysis& analysis) : question_(analysis.question), times_(analysis.last().times) {
  const double horizon = times_.ends_of_plan().last();
  for (const Goal& goal : question_.goals) need(goal.condition, std::min(horizon, goal.deadline));
  for (; !waiting_.empty(); waiting_.pop_front()) {
    if (const std::optional<Literal> literal = question_.task.literal_in(waiting_.front()))
      achieve(*literal, conditions.at(waiting_.front()));
  }
}

void Needs::need(ConditionId whole, double due) {
  constexpr int kMostRevisions = 30;
  const Task& task = question_.task;
  for (const ConditionId part : task.formulas().conjuncts(whole)) {
    question_.effort.spend(20);
    const std::optional<Literal> literal = task.literal_in(part);
    if (literal ? task.literals[*literal].initially
                : task.formulas()[part].kind != ground::Condition::Kind::comparison)
      continue;
    const auto [known, is_new] = conditions.try_emplace(part, due);
    if (!is_new && (known->second <= due || ++revisions_[part] > kMostRevisions)) continue;
    known->second = due;
    waiting_.push_back(part);
  }
}

std::vector<ConditionId> Needs::conditions_at_start_of(StepId id) const {
  const Step& step = question_.task.steps[id];
  std::vector<ConditionId> parts = question_.task.formulas().conjuncts(step.start.condition);
  if (times_.duration_of(id).low > kBlur) append(parts, question_.task.formulas().conjuncts(step.invariant));
  sort_unique(parts);
  question_.effort.spend(20 + 5 * parts.size());
  return parts;
}

void Needs::achieve(Literal literal, double due) {
  std::vector<SnapId> makers = question_.task.literals[literal].makers;
  std::erase_if(makers, [&](SnapId maker) {
    return times_.of(maker).empty() || times_.of(maker).first() > due + kBlur;
  });
  if (makers.empty()) return;
  const auto latest_start_of = [&](SnapId maker) {
    const double lead = maker.endpoint == Endpoint::end ? times_.duration_of(maker.step).low : 0;
    return std::min(due - lead, times_.of(maker.step).starts.last());
  };
  std::vector<ConditionId> shared = conditions_at_start_of(makers.front().step);
  double latest_start = -kForever;
  for (const SnapId maker : makers) {
    if (shared.empty()) break;
    const std::vector<ConditionId> own = conditions_at_start_of(maker.step);
    std::erase_if(shared, [&](ConditionId part) { return !std::ranges::binary_search(own, part); });
    latest_start = std::max(latest_start, latest_start_of(maker));
  }
  for (const ConditionId part : shared) need(part, latest_start);
  if (makers.size() > 1) return;

  const auto [id, endpoint] = makers.front();
  const double last_end = std::min({latest_start_of(makers.front()) + times_.duration_of(id).high,
                                    endpoint == Endpoint::end ? due : kForever, times_.of(id).ends.last()});
  double& known = steps.try_emplace(id, last_end).first->second;
  known = std::min(known, last_end);
  need(question_.task.steps[id].end.condition, last_end);
}

}  // namespace skua::refute
