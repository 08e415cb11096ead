#include "planner/heuristics/goal_distance.h"

#include "planner/dynamics/compiled_task.h"

namespace skua::heuristics {
namespace {

using ground::Condition;

class GoalDistance final : public Evaluator {
 public:
  explicit GoalDistance(const Context& context) : task_(context.task), machine_(task_.code, task_.layout) {}

  double estimate(const Node& node) override {
    machine_.load(node.state.words());
    double sum = 0;
    for (const ground::ConditionId part : task_.source.goal_parts) sum += distance(part);
    return std::min(sum, std::numeric_limits<double>::max());
  }

 private:
  double distance(ground::ConditionId id) {
    const Condition& condition = task_.source.formulas[id];
    if (condition.kind == Condition::Kind::literal)
      return machine_.holds(condition.fact) == condition.positive ? 0 : 1;
    if (condition.kind == Condition::Kind::all || condition.kind == Condition::Kind::any) {
      const bool needs_all = condition.kind == Condition::Kind::all;
      double total = needs_all ? 0 : kDeadEnd;
      for (const ground::ConditionId child : condition.children)
        total = needs_all ? total + distance(child) : std::min(total, distance(child));
      return total;
    }
    const dynamics::Range& range = task_.code.range_of(id);
    const double value = machine_.evaluate(range.term);
    if (condition.kind == Condition::Kind::defined) return std::isnan(value) == condition.positive ? 1 : 0;
    return std::isnan(value) ? 1 : std::max({0.0, range.low - value, value - range.high});
  }

  const dynamics::CompiledTask& task_;
  dynamics::Machine machine_;
};

}  // namespace

EvaluatorSpec goal_distance() {
  return {.name = "goal-distance", .make = make<GoalDistance>, .eager_work = kAlwaysEager};
}

}  // namespace skua::heuristics
