#include "planner/model/model.h"

#include <algorithm>
#include <cassert>

#include "planner/lower/formulas.h"
#include "planner/model/timelines.h"
#include "planner/pddl/traversal.h"

namespace skua::model {
namespace {

void make_goal_last(pddl::Task& task) {
  pddl::Problem& problem = task.problem;
  assert(!problem.timed_effects.empty() && "only a timed effect can undo a goal");
  const pddl::Atom over = lower::new_flag(task, "timed effects over");
  const double last = std::ranges::max_element(problem.timed_effects, {}, &pddl::TimedEffect::time)->time;
  problem.timed_effects.push_back({last, lower::adding(over)});
  problem.goal = lower::all_of({std::move(problem.goal), pddl::literal(over)});
}

}  // namespace

bool Model::prices_preferences() const {
  bool prices = false;
  if (task_->problem.metric)
    pddl::for_each_part(task_->problem.metric->value, [&](const pddl::Expression& part) {
      prices |= part.kind == pddl::Expression::Kind::violations;
    });
  return prices;
}

Model::Variant& Model::variant(Goal goal, bool prices_exactly) {
  const std::scoped_lock lock(mutex_);
  if (goal == Goal::hard && !prices_preferences()) goal = Goal::whole;
  const auto [entry, is_new] = variants_.try_emplace({goal, prices_exactly});
  Variant& variant = entry->second;
  if (!is_new) return variant;
  if (goal != Goal::whole) {
    pddl::Task& edited = variant.edited.emplace(*task_);
    if (prices_preferences()) edited.problem.metric.reset();
    if (goal == Goal::lasting) make_goal_last(edited);
  }
  const pddl::Task& task = task_of(variant);
  if (lower::is_needed(task)) variant.lowered.emplace(task, lower::Options{time, prices_exactly});
  return variant;
}

const pddl::Task& Model::task_of(const Variant& variant) const {
  if (variant.lowered) return variant.lowered->task;
  return variant.edited ? *variant.edited : *task_;
}

const pddl::Task& Model::lifted(Goal goal) {
  return task_of(variant(goal, false));
}

const lower::Lowered* Model::lowered(Goal goal) {
  const std::optional<lower::Lowered>& found = variant(goal, false).lowered;
  return found ? &*found : nullptr;
}

const Grounding* Model::find(const Form& form, const Budget& budget) {
  const auto kept = std::ranges::find_if(kept_, [&](const Kept& each) {
    const Form& has = each.grounding.form;
    // Only the searches that rank plans should pay for the states that this takes.
    const bool suits = form.ranks_plans ? has.ranks_plans : !each.grounding.ground.tells_instants_apart;
    return has.goal == form.goal && has.encoding == form.encoding && suits &&
           (has.delta == form.delta || !each.grounding.ground.depends_on_delta);
  });
  if (kept == kept_.end()) return nullptr;
  if (kept->is_current) return &kept->grounding;
  // If a limit is reached on the way, the grounding is dropped rather than left half changed.
  std::list<Kept> changing;
  changing.splice(changing.end(), kept_, kept);
  if (!kept->reuse || !open_ || !kept->reuse->fit(*task_, *open_, kept->grounding, budget))
    return find(form, budget);
  kept->is_current = true;
  kept_.splice(kept_.begin(), changing);
  return &kept->grounding;
}

const Grounding& Model::add(const Form& form, const Budget& budget) {
  const Variant& source = variant(form.goal, form.ranks_plans);
  std::list<Kept> added(1);
  Grounding& grounding = added.front().grounding;
  grounding = {form, time, horizon, &task_of(source), source.lowered ? &*source.lowered : nullptr};
  ground::Options options{.delta = form.delta,
                          .ranks_plans = form.ranks_plans,
                          .needs_clock = horizon.has_value(),
                          .encoding = form.encoding};
  ++groundings_;
  // The passes copy parts of the goal and the start into the operators, so a lowered task serves only once.
  grounding.is_reused = open_ && grounding.lifted == task_;
  grounding.ground = grounding.is_reused
                         ? added.front().reuse.emplace().ground(*task_, *open_, options, budget)
                         : ground::ground(*grounding.lifted, options, budget);
  ground::Task& task = grounding.ground;
  if (source.lowered && source.lowered->separates_actions)
    task.losses.report(ground::Loss::coinciding_actions);
  task.tells_instants_apart = form.ranks_plans;
  const bool tells_more_apart = task.has_time ? !time.is_discrete() : horizon.has_value();
  grounding.form.ranks_plans |=
      task.ranks_plans && !tells_more_apart && form.encoding == ground::Encoding::clocks;
  grounding.compile(budget);
  grounding.forget_tables();
  kept_.splice(kept_.end(), added);
  return grounding;
}

const Grounding& Model::grounding(Form form, const Budget& budget) {
  const std::scoped_lock lock(mutex_);
  if (form.goal == Goal::hard && !prices_preferences()) form.goal = Goal::whole;
  const Grounding* known = find(form, budget);
  return known != nullptr ? *known : add(form, budget);
}

const Timelines& Model::timelines(Goal goal, const Budget& budget) {
  const std::scoped_lock lock(mutex_);
  Variant& source = variant(goal, false);
  if (!source.timelines)
    source.timelines = std::make_shared<Timelines>(source.edited ? *source.edited : *task_, time, budget);
  return *source.timelines;
}

void Model::replace_task(const pddl::Task& task) {
  task_ = &task;
  std::erase_if(kept_, [](const Kept& kept) { return !kept.reuse; });
  variants_.clear();
  for (Kept& kept : kept_) kept.is_current = false;
}

}  // namespace skua::model
