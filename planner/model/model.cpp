#include "planner/model/model.h"

#include <algorithm>
#include <cassert>
#include <utility>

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

/// Whether two tasks differ only in the initial values of these functions.
bool differ_only_in(const std::set<std::string>& open, const pddl::Task& one, const pddl::Task& other) {
  const auto rest_of = [&](pddl::Problem problem) {
    std::erase_if(problem.values, [&](const pddl::InitialValue& each) {
      return open.contains(one.domain.functions[each.fluent.symbol].name);
    });
    return problem;
  };
  return one.domain == other.domain && rest_of(one.problem) == rest_of(other.problem);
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

const std::shared_ptr<Model::Variant>& Model::variant(Goal goal, bool prices_exactly) {
  const std::scoped_lock lock(mutex_);
  if (goal == Goal::hard && !prices_preferences()) goal = Goal::whole;
  std::shared_ptr<Variant>& entry = variants_[{goal, prices_exactly}];
  if (entry) return entry;
  entry = std::make_shared<Variant>();
  Variant& variant = *entry;
  if (goal != Goal::whole) {
    pddl::Task& edited = variant.edited.emplace(*task_);
    if (prices_preferences()) edited.problem.metric.reset();
    if (goal == Goal::lasting) make_goal_last(edited);
  }
  const pddl::Task& task = task_of(variant);
  if (lower::is_needed(task)) variant.lowered.emplace(task, lower::Options{time, prices_exactly});
  return entry;
}

const pddl::Task& Model::task_of(const Variant& variant) const {
  if (variant.lowered) return variant.lowered->task;
  return variant.edited ? *variant.edited : *task_;
}

const pddl::Task& Model::lifted(Goal goal) {
  return task_of(*variant(goal, false));
}

const lower::Lowered* Model::lowered(Goal goal) {
  const std::optional<lower::Lowered>& found = variant(goal, false)->lowered;
  return found ? &*found : nullptr;
}

bool Model::refit(Kept& kept, const Budget& budget) {
  if (!kept.reuse || !open_) return false;
  if (!kept.source->edited && !kept.source->lowered)
    return kept.reuse->fit(*task_, *open_, kept.grounding, budget);
  // The passes copy some values into the operators, and then their result serves only once.
  const std::shared_ptr<const Variant> before =
      std::exchange(kept.source, variant(kept.grounding.form.goal, kept.prices_exactly));
  const Variant& source = *kept.source;
  kept.grounding.lowered = source.lowered ? &*source.lowered : nullptr;
  return differ_only_in(open_->open, task_of(*before), task_of(source)) &&
         kept.reuse->fit(task_of(source), *open_, kept.grounding, budget);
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
  if (!refit(*kept, budget)) return find(form, budget);
  kept->is_current = true;
  kept_.splice(kept_.begin(), changing);
  return &kept->grounding;
}

const Grounding& Model::add(const Form& form, const Budget& budget) {
  std::list<Kept> added(1);
  added.front().source = variant(form.goal, form.ranks_plans);
  added.front().prices_exactly = form.ranks_plans;
  const Variant& source = *added.front().source;
  Grounding& grounding = added.front().grounding;
  grounding = {form, time, horizon, &task_of(source), source.lowered ? &*source.lowered : nullptr};
  ground::Options options{.delta = form.delta,
                          .ranks_plans = form.ranks_plans,
                          .needs_clock = horizon.has_value(),
                          .encoding = form.encoding};
  ++groundings_;
  // The passes copy parts of the goal and the start into the operators, so if those change, a lowered task
  // serves only once.
  grounding.is_reused = open_ && !open_->are_all_that_change && grounding.lifted == task_;
  grounding.ground = open_ && (open_->are_all_that_change || grounding.is_reused)
                         ? added.front().reuse.emplace().ground(*grounding.lifted, *open_, options, budget)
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
  Variant& source = *variant(goal, false);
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
