#include "planner/library/lint.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "planner/ground/grounder.h"
#include "planner/lifted/census.h"
#include "planner/lifted/planner.h"
#include "planner/lower/lower.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "planner/validate/obstacles.h"

namespace skua::library {
namespace {

using LiftedKind = pddl::Condition::Kind;

bool can_falsify(const pddl::Effect& effect, const pddl::Condition& condition, bool positive,
                 const pddl::Usage& usage) {
  if (condition.kind == LiftedKind::atom) {
    return usage.predicates[condition.atom.symbol].derived ||
           (effect.kind == (positive ? pddl::Effect::Kind::remove : pddl::Effect::Kind::add) &&
            effect.atom.symbol == condition.atom.symbol);
  }
  bool can = false;
  for (const pddl::Expression& side : condition.sides) {
    pddl::for_each_part(side, [&](const pddl::Expression& part) {
      can |= effect.kind == pddl::Effect::Kind::update && part.kind == pddl::Expression::Kind::fluent &&
             part.fluent.symbol == effect.target.symbol;
    });
  }
  return can || std::ranges::any_of(condition.children, [&](const pddl::Condition& child) {
           return can_falsify(effect, child, positive != (condition.kind == LiftedKind::negation), usage);
         });
}

IdVector<pddl::FunctionId, bool> functions_read(const pddl::Task& task) {
  IdVector<pddl::FunctionId, bool> read(task.domain.functions.size());
  const auto note = [&](const pddl::Expression& part) {
    if (part.kind == pddl::Expression::Kind::fluent) read[part.fluent.symbol] = true;
  };
  pddl::for_each_condition(
      task, [&](const pddl::Condition& condition) { pddl::for_each_expression(condition, note); });
  pddl::for_each_effect(task, [&](const pddl::Effect& effect) { pddl::for_each_part(effect.value, note); });
  for (const pddl::DurativeAction& action : task.domain.durative_actions) {
    for (const pddl::DurationBound& bound : action.duration) pddl::for_each_part(bound.value, note);
  }
  if (task.problem.metric) pddl::for_each_part(task.problem.metric->value, note);
  return read;
}

IdVector<pddl::FunctionId, bool> functions_needing_first_value(const pddl::Task& task) {
  const pddl::Usage usage(task);
  IdVector<pddl::FunctionId, bool> needs = functions_read(task);
  for (const pddl::FunctionId id : needs.ids()) {
    if (usage.functions[id].assigned || usage.functions[id].starts_at_zero()) needs[id] = false;
  }
  return needs;
}

void warn_of_unset_fluents(const pddl::Task& task, const SourceFile& file, Diagnostics& diagnostics) {
  IdVector<pddl::FunctionId, bool> unset = functions_needing_first_value(task);
  for (const pddl::InitialValue& initial : task.problem.values) unset[initial.fluent.symbol] = false;
  for (const pddl::FunctionId id : unset.ids()) {
    const pddl::Signature& function = task.domain.functions[id];
    if (!unset[id] || pddl::is_table(function)) continue;
    diagnostics.warning(
        file, function.position,
        fmt::format("'{}' is read but never set, so every comparison with it fails", function.name));
  }
}

/// Says what stands in the way at the start. Most tasks need no reason, so it is set up when first asked.
class Reasons {
 public:
  Reasons(const pddl::Task& task, const Budget& budget) : task_(task), budget_(budget) {}

  std::string of(const pddl::Schema& schema) {
    const validation::Execution start = start_of(world());
    const std::string why = validation::why_never(world(), schema, start);
    return why.empty() ? "" : ": " + why;
  }

  /// Empty if the text is not that of a part of the goal.
  std::string of(const std::string& goal) {
    for (const pddl::Condition* part : pddl::conjuncts_of(task_.problem.goal)) {
      if (pddl::Writer(task_).write(*part) != goal) continue;
      validation::World::Context context;
      const validation::Test test = world().test(*part, context);
      const std::optional<validation::Obstacle> obstacle =
          validation::find_hardest_obstacle(world(), test, start_of(world()));
      // A story that names no operator only says the same again.
      if (obstacle && obstacle->goal && obstacle->hardness >= validation::Hardness::lost &&
          !obstacle->story.starts_with("; nothing"))
        return obstacle->story;
    }
    return "";
  }

 private:
  validation::World& world() {
    if (!world_) world_.emplace(task_, budget_).instantiate_rules();
    return *world_;
  }
  validation::Execution start_of(const validation::World& world) const {
    return {world, false, nullptr, budget_};
  }

  const pddl::Task& task_;
  const Budget& budget_;
  std::optional<validation::World> world_;
};

}  // namespace

void lint_domain(const pddl::Task& task, Diagnostics& diagnostics) {
  const pddl::Usage usage(task);
  for (const pddl::Operator& event : task.domain.events) {
    bool falsifies = false;
    pddl::for_each_part(event.effect, [&](const pddl::Effect& effect) {
      falsifies |= can_falsify(effect, event.precondition, true, usage);
    });
    if (falsifies) continue;
    diagnostics.warning(task.domain_file(), event.position,
                        fmt::format("event '{}' does not falsify its own precondition, so it would fire for "
                                    "ever, except under --discrete",
                                    event.name));
  }
}

bool lint_problem(const pddl::Task& task, const SourceFile& problem, Diagnostics& diagnostics,
                  const Budget& budget) {
  const SourceFile file = task.domain_file();
  warn_of_unset_fluents(task, file, diagnostics);
  const lower::Lowered lowered(lower::with_free_controls(task));
  constexpr double kMostOperators = 300'000;
  if (lifted::can_search(lowered.task) && !lifted::Census(lowered.task, budget).is_at_most(kMostOperators)) {
    const std::vector<bool> reachable = lifted::find_reachable_goals(lowered.task, budget);
    for (std::size_t i = 0; i < reachable.size(); ++i) {
      if (!reachable[i] && !lowered.goal_texts[i].empty())
        diagnostics.warning(problem, task.problem.goal_position,
                            fmt::format("nothing can make the goal {} true", lowered.goal_texts[i]));
    }
    return false;
  }
  const ground::Task grounded = ground::ground(lowered.task, {.keep = ground::Keep::reachable}, budget);
  Reasons reasons(task, budget);
  // A warning stands without its reason, if a limit comes first.
  const auto reason_of = [&](const auto& subject) -> std::string {
    try {
      budget.check();
      return reasons.of(subject);
    } catch (const Stopped& stopped) {
      if (stopped.reason() == StopReason::interrupted) throw;
      return "";
    }
  };
  const auto warn_of_idle = [&](std::string_view kind, const auto& schemas, const auto& instances) {
    std::set<std::string_view> alive;
    for (const ground::Instance& instance : instances) alive.insert(instance.name);
    for (const pddl::Schema& schema : schemas) {
      if (alive.contains(schema.name)) continue;
      diagnostics.warning(
          file, schema.position,
          fmt::format("{} '{}' can never fire in this problem{}", kind, schema.name, reason_of(schema)));
    }
  };
  warn_of_idle("action", task.domain.actions, grounded.actions);
  warn_of_idle("action", task.domain.durative_actions, grounded.actions);
  warn_of_idle("event", task.domain.events, grounded.events);
  warn_of_idle("process", task.domain.processes, grounded.processes);
  const std::vector<std::string>& goals = lowered.goal_texts;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (grounded.goal_parts[i] != ground::kFalse || goals[i].empty()) continue;
    diagnostics.warning(problem, task.problem.goal_position,
                        fmt::format("nothing can make the goal {} true{}", goals[i], reason_of(goals[i])));
  }
  return true;
}

}  // namespace skua::library
