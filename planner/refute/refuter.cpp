#include "planner/refute/refuter.h"

#include "planner/pddl/duration_rounding.h"
#include "planner/refute/balance.h"
#include "planner/refute/blame.h"
#include "planner/refute/conflict.h"

namespace skua::refute {
namespace {

using pddl::kDurationRounding;

/// What is short. Unless it is asked to explain, the text may be empty.
std::optional<std::string> find_flaw(const Question& question, Method method, bool explains) {
  const Analysis analysis(question);
  if (analysis.refutes_goals()) return explains ? blame(analysis) : "";
  const Needs needs(analysis);
  const std::vector<Resource> resources = resources_of(analysis);
  for (const Resource& resource : resources) {
    if (std::optional<std::string> overload = find_overload(analysis, needs, resource)) return overload;
  }
  return method == Method::balance ? find_imbalance(analysis, needs, resources) : std::nullopt;
}

std::vector<Goal> chosen(const std::vector<Goal>& goals, const Subset& subset) {
  std::vector<Goal> some;
  for (const std::size_t place : subset) some.push_back(goals[place]);
  return some;
}

Refutation explain(const Task& task, Method method, Effort& effort) {
  const Work for_one = 4 * effort.spent() + kWorkPerSecond / 20;
  effort.allow(std::max(kWorkPerSecond / 4, 2 * for_one));
  const std::vector<Goal> goals = chosen(
      task.goals, smallest_conflict(task.goals.size(), [&](const Subset& subset) -> std::optional<bool> {
        try {
          return find_flaw({task, chosen(task.goals, subset), kDurationRounding, effort}, method, false)
              .has_value();
        } catch (const Effort::Spent&) {
          return std::nullopt;
        }
      }));
  Refutation refutation;
  for (const Goal& goal : goals) refutation.goals.push_back(goal.text);
  try {
    effort.allow(for_one);
    // The figures are those of the model, without the room for rounded durations.
    std::optional<std::string> reason = find_flaw({task, goals, kBlur / 100, effort}, method, true);
    if (!reason) reason = find_flaw({task, goals, kDurationRounding, effort}, method, true);
    refutation.reason = reason.value_or("");
  } catch (const Effort::Spent&) {
    return refutation;  // The proof stands without its reason.
  }
  return refutation;
}

}  // namespace

Refuter::Refuter(const pddl::Task& task, const pddl::TimeModel& time, const Budget& budget)
    : budget_(budget) {
  constexpr Work kWorkPerPart = 100;
  try {
    task_ = Task::of(task, time, budget);
  } catch (const InputError&) {
    return;  // In this form it is too large to ground.
  }
  if (task_)
    work_ = kWorkPerPart * (task.problem.facts.size() + task.problem.values.size() + 3 * task_->steps.size() +
                            task_->formulas().condition_count());
}

Refuter::~Refuter() = default;

std::optional<Refutation> Refuter::refute(Method method, Work most) {
  if (!task_) return std::nullopt;
  Effort effort(most, budget_);
  std::optional<Refutation> refutation;
  was_cut_short_ = false;
  try {
    if (find_flaw({*task_, task_->goals, kDurationRounding, effort}, method, false))
      refutation = explain(*task_, method, effort);
  } catch (const Effort::Spent&) {
    was_cut_short_ = true;
  }
  work_ += effort.spent();
  return refutation;
}

}  // namespace skua::refute
