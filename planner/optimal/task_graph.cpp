#include "planner/optimal/task_graph.h"

#include <bit>
#include <map>

#include "planner/optimal/numbers.h"

namespace skua::optimal {
namespace {

class TaskDrawing {
  using Kind = ground::Condition::Kind;

 public:
  TaskDrawing(const ground::Task& task, const Budget& budget)
      : task_(task), formulas_(task.formulas), poller_(budget) {}

  ColouredGraph run() && {
    for (std::size_t fact = 0; fact < task_.facts.size(); ++fact) add(colour(Part::fact));
    for (const FluentId id : task_.fluents.ids()) {
      const Part part = index(id) < task_.deciding_fluents ? Part::fluent : Part::tally;
      const pddl::Grain grain = task_.fluents[id].grain;
      add(colour(id == task_.clock ? Part::clock : part, grain.tolerance, grain.is_exact ? 1 : 0));
    }
    require(add(colour(Part::goal)), task_.goal);
    require(add(colour(Part::constraint)), task_.constraint);
    if (task_.cost) {
      const Vertex metric = add(colour(Part::metric));
      link(metric, vertex_of(*task_.cost), colour(Part::operand));
    }
    for (const ground::Axiom& axiom : task_.axioms) {
      const Vertex vertex = add(colour(Part::axiom, axiom.stratum));
      link(vertex, vertex_of(axiom.head), colour(Part::adds));
      require(vertex, axiom.body);
    }
    for (const ground::Operator& action : task_.actions) draw(action);
    return std::move(graph_);
  }

 private:
  enum class Part : std::uint8_t {
    fact,
    fluent,
    tally,
    clock,
    goal,
    constraint,
    metric,
    axiom,
    action,
    effect,
    adds,
    removes,
    update,
    target,
    literal,
    part,
    all,
    any,
    at_least,
    above,
    defined,
    sum,
    weight,
    operation,
    operand,
  };

  Colour colour(Part part, double first = 0, double second = 0) {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number + 0.0); };
    return colours_.try_emplace({part, bits(first), bits(second)}, static_cast<Colour>(colours_.size()))
        .first->second;
  }
  Vertex add(Colour its) {
    poller_.tick();
    graph_.arcs.add({});
    return graph_.colours.add(its);
  }
  void link(Vertex from, Vertex to, Colour its) { graph_.arcs[from].push_back({to, its}); }
  void link_part(Vertex whole, Vertex part) { link(whole, part, part_); }
  Vertex add_part(Vertex whole, Colour its) {
    const Vertex part = add(its);
    link_part(whole, part);
    return part;
  }

  static Vertex vertex_of(FactId fact) { return static_cast<Vertex>(fact); }
  Vertex vertex_of(FluentId fluent) const { return static_cast<Vertex>(task_.facts.size() + index(fluent)); }

  void link_weights(Vertex sum, const Weights& weights, double sign) {
    for (const auto& [fluent, weight] : weights)
      link(sum, vertex_of(fluent), colour(Part::weight, sign * weight));
  }
  void link_operand(Vertex whole, ExpressionId operand, double place) {
    const Vertex vertex = vertex_of(operand);
    link(whole, vertex, colour(Part::operand, place));
  }

  Vertex vertex_of(ExpressionId id) {
    if (const auto known = expressions_.find(id); known != expressions_.end()) return known->second;
    const ground::Expression& expression = formulas_[id];
    if (expression.kind == ground::Expression::Kind::constant)
      return expressions_[id] = add(colour(Part::sum, expression.value));
    if (const std::optional<Linear> linear = linear_form(formulas_, id)) {
      const Vertex sum = add(colour(Part::sum, linear->constant));
      link_weights(sum, linear->weights, 1);
      return expressions_[id] = sum;
    }
    const Vertex vertex = add(colour(Part::operation, static_cast<double>(expression.operation)));
    link_operand(vertex, expression.left, 0);
    link_operand(vertex, expression.right, pddl::is_associative(expression.operation) ? 0 : 1);
    return expressions_[id] = vertex;
  }

  /// Which side of a comparison a fluent stands on depends on its id, so each is drawn as lower bounds.
  void draw_comparison(Vertex vertex, const ground::Condition& test) {
    using pddl::Comparison;
    const std::optional<Linear> term = linear_form(formulas_, test.term);
    const Part part = pddl::closure(test.comparison) == test.comparison ? Part::at_least : Part::above;
    for (const double sign : {1.0, -1.0}) {
      if (sign > 0 ? test.comparison < Comparison::equal : test.comparison > Comparison::equal) continue;
      const Vertex half =
          add_part(vertex, colour(part, sign * (test.bound - (term ? term->constant : 0)), test.tolerance));
      term ? link_weights(half, term->weights, sign) : link_operand(half, test.term, sign);
    }
  }

  void link_condition(Vertex whole, ConditionId id) {
    const ground::Condition& condition = formulas_[id];
    if (condition.kind == Kind::literal)
      return link(whole, vertex_of(condition.fact), condition.positive ? is_true_ : is_false_);
    if (const auto known = conditions_.find(id); known != conditions_.end())
      return link_part(whole, known->second);
    const Part junction = condition.kind == Kind::any ? Part::any : Part::all;
    const Vertex vertex = conditions_[id] =
        add_part(whole, colour(condition.kind == Kind::defined ? Part::defined : junction));
    for (const ConditionId child : condition.children) link_condition(vertex, child);
    if (condition.kind == Kind::comparison) draw_comparison(vertex, condition);
    if (condition.kind == Kind::defined) link_operand(vertex, condition.term, condition.positive ? 1 : -1);
  }

  void require(Vertex whole, ConditionId condition) {
    for (const ConditionId part : formulas_.conjuncts(condition)) link_condition(whole, part);
  }

  void draw(const ground::Operator& action) {
    const Vertex vertex = add(colour(Part::action));
    require(vertex, action.precondition);
    // Updates of one fluent are made in order, which matters unless they all add.
    std::map<FluentId, std::pair<double, bool>> turns;
    for (const ground::Effect& effect : action.effects) {
      const Vertex owner =
          effect.condition == ground::kTrue ? vertex : add_part(vertex, colour(Part::effect));
      require(owner, effect.condition);
      for (const FactId fact : effect.adds) link(owner, vertex_of(fact), adds_);
      for (const FactId fact : effect.removes) link(owner, vertex_of(fact), removes_);
      for (const ground::NumericEffect& update : effect.updates) {
        auto& [turn, was_setting] = turns[update.target];
        const bool sets = !pddl::is_additive(update.update);
        turn += std::exchange(was_setting, sets) || sets ? 1 : 0;
        const Vertex change = add_part(owner, colour(Part::update, static_cast<double>(update.update), turn));
        link(change, vertex_of(update.target), colour(Part::target));
        link_operand(change, update.value, 0);
      }
    }
  }

  const ground::Task& task_;
  const ground::Formulas& formulas_;
  BudgetPoller poller_;
  ColouredGraph graph_;
  std::map<std::tuple<Part, std::uint64_t, std::uint64_t>, Colour> colours_;
  const Colour part_ = colour(Part::part);
  const Colour is_true_ = colour(Part::literal, 1);
  const Colour is_false_ = colour(Part::literal, 0);
  const Colour adds_ = colour(Part::adds);
  const Colour removes_ = colour(Part::removes);
  std::map<ExpressionId, Vertex> expressions_;
  std::map<ConditionId, Vertex> conditions_;
};

}  // namespace

ColouredGraph graph_of(const ground::Task& task, const Budget& budget) {
  return TaskDrawing(task, budget).run();
}

}  // namespace skua::optimal
