#include "planner/library/engine.h"

#include <algorithm>
#include <array>

#include "planner/validate/validator.h"
#include "support/hash.h"
#include "support/text.h"

namespace skua::library {
namespace {

using pddl::Condition;
using pddl::Effect;
using pddl::Expression;

/// The least valuable wish outweighs a plan of this length.
constexpr double kWishWeight = 1e9;
constexpr std::string_view kFinishName = "give up the other wishes";

/// Lets the caller's heuristic ask by name.
class CallersHeuristic final : public heuristics::Heuristic, State {
 public:
  CallersHeuristic(const pddl::Task& task, const ground::Task& ground,
                   const std::function<double(const State&)>& estimate)
      : task_(task), ground_(ground), estimate_(estimate) {}

  double estimate(dynamics::StateView state) override {
    state_ = state;
    return estimate_(*this);
  }

 private:
  struct Known {
    std::string name;
    pddl::Binding arguments;
    std::optional<ground::FactId> fact;
    std::optional<ground::FluentId> fluent;
    double constant;
  };

  bool holds(std::string_view predicate, Objects arguments) const override {
    const Known& known = look_up(predicate, arguments);
    return known.fact ? state_->holds(*known.fact) : known.constant == 1;
  }
  double value(std::string_view function, Objects arguments) const override {
    const Known& known = look_up(function, arguments);
    return known.fluent ? state_->value(*known.fluent) : known.constant;
  }

  const Known& look_up(std::string_view name, Objects arguments) const {
    std::size_t hash = std::hash<std::string_view>()(name);
    for (const Object& object : arguments) hash = mix_hash(hash, object.id);
    const auto same = [](pddl::ObjectId id, const Object& object) { return index(id) == object.id; };
    for (auto [entry, end] = known_.equal_range(hash); entry != end; ++entry) {
      if (entry->second.name == name && std::ranges::equal(entry->second.arguments, arguments, same))
        return entry->second;
    }
    pddl::Binding binding;
    std::vector<pddl::Term> terms;
    for (const Object& object : arguments)
      terms.push_back(pddl::Term::of(binding.emplace_back(pddl::ObjectId{object.id})));
    const std::string lower = lower_case(name);
    const pddl::Domain& domain = task_.domain;
    if (std::ranges::count(domain.predicates, lower, &pddl::Signature::name) +
            std::ranges::count(domain.functions, lower, &pddl::Signature::name) ==
        0)
      throw Error("the heuristic asks about '" + lower + "', which the domain does not declare");
    Known known{std::string(name), binding, ground_.find_fact(lower, binding),
                ground_.find_fluent(lower, binding), pddl::kUndefined};
    for (const pddl::Atom& atom : task_.problem.facts) {
      if (atom.arguments == terms && domain.predicates[atom.symbol].name == lower) known.constant = 1;
    }
    for (const auto& [fluent, number] : task_.problem.values) {
      if (fluent.arguments == terms && domain.functions[fluent.symbol].name == lower) known.constant = number;
    }
    return known_.emplace(hash, std::move(known))->second;
  }

  const pddl::Task& task_;
  const ground::Task& ground_;
  const std::function<double(const State&)>& estimate_;
  std::optional<dynamics::StateView> state_;
  mutable std::multimap<std::size_t, Known> known_;
};

search::Options translate(const PlanOptions& options, const pddl::Task& task) {
  using search::Algorithm;
  constexpr std::array kAlgorithms = {Algorithm::automatic, Algorithm::breadth_first, Algorithm::depth_first,
                                      Algorithm::greedy, Algorithm::astar};
  search::Options result{.algorithm = kAlgorithms.at(index(options.search)),
                         .time = {.delta = options.time_step},
                         .threads = options.threads,
                         .aim = options.optimal ? search::Aim::optimal : search::Aim::first};
  if (options.heuristic) {
    result.heuristic = [&](const heuristics::Context& context) {
      return std::make_unique<CallersHeuristic>(task, context.ground, options.heuristic);
    };
  }
  return result;
}

Plan translate(const search::Result& result, const Snapshot& snapshot) {
  constexpr std::array kOutcomes = {Outcome::solved,  Outcome::unsolvable, Outcome::exhausted,
                                    Outcome::timeout, Outcome::memory,     Outcome::cancelled};
  Plan plan{.outcome = kOutcomes.at(index(result.status)),
            .metric = result.metric,
            .states_expanded = result.statistics.expanded};
  plan.end_time = result.plan.end_time.value_or(0);
  for (const pddl::PlanStep& step : result.plan.steps) {
    plan.steps.push_back({step.action, {}, step.time, step.duration.value_or(0)});
    for (const pddl::ObjectId id : step.arguments)
      plan.steps.back().arguments.push_back(snapshot.objects[index(id)]);
  }
  return plan;
}

/// Keyder and Geffner's compilation: a last action pays for each wish that is not met. The task is to
/// pay least; or, given `most_forgone`, to do best by the world's own metric for that price.
pddl::Task with_forfeits(const Snapshot& snapshot, std::optional<double> most_forgone) {
  pddl::Task task = snapshot.task;
  const pddl::Atom finished{task.domain.predicates.add({"wishes counted", {}, {}}), {}};
  const pddl::Fluent forfeit{task.domain.functions.add({"worth forgone", {}, {}}), {}};
  const Condition is_finished{.kind = Condition::Kind::atom, .atom = finished};
  const Condition is_open{.kind = Condition::Kind::negation, .children = {is_finished}};
  for (auto* operators : {&task.domain.actions, &task.domain.events, &task.domain.processes}) {
    for (pddl::Operator& op : *operators) op.precondition = {.children = {op.precondition, is_open}};
  }
  for (pddl::DurativeAction& action : task.domain.durative_actions)
    action.at_end = {.children = {action.at_end, is_open}};

  pddl::Operator finish{{std::string(kFinishName), {}, {}}, is_open, {}};
  finish.effect.children.push_back({.kind = Effect::Kind::add, .atom = finished});
  const double least = std::ranges::min(snapshot.wishes, {}, &Wish::worth).worth;
  for (const auto& [atom, worth] : snapshot.wishes) {
    const Effect pay{.kind = Effect::Kind::update,
                     .update = pddl::Update::increase,
                     .target = forfeit,
                     .value = {.number = kWishWeight * worth / least}};
    const Condition unmet{.kind = Condition::Kind::negation,
                          .children = {{.kind = Condition::Kind::atom, .atom = atom}}};
    finish.effect.children.push_back({.kind = Effect::Kind::when, .children = {pay}, .condition = unmet});
  }
  task.domain.actions.push_back(std::move(finish));
  task.problem.values.push_back({forfeit, 0});
  task.problem.goal.children.push_back(is_finished);
  const Expression paid{.kind = Expression::Kind::fluent, .fluent = forfeit};
  if (most_forgone) {
    task.problem.goal.children.push_back(
        {.kind = Condition::Kind::comparison,
         .comparison = pddl::Comparison::less,
         .sides = {paid, {.number = kWishWeight * *most_forgone / least + 1}}});
  } else {
    task.problem.metric = {
        pddl::Metric::Direction::minimize,
        {.kind = Expression::Kind::operation, .operands = {paid, {.kind = Expression::Kind::total_time}}}};
  }
  return task;
}

/// Takes the last action out again, and finds which wishes the rest meets.
Plan without_forfeits(search::Result result, const Snapshot& snapshot, const pddl::TimeModel& time) {
  if (result.status != search::Status::solved) return translate(result, snapshot);
  std::vector<pddl::PlanStep>& steps = result.plan.steps;
  const auto finish = std::ranges::find(steps, kFinishName, &pddl::PlanStep::action);
  result.plan.end_time = snapshot.task.has_time() ? finish->time : finish->time - 1;
  steps.erase(finish, steps.end());
  pddl::Task task = snapshot.task;
  result.metric = validate::validate(task, result.plan, time).metric;
  Plan plan = translate(result, snapshot);
  for (std::size_t i = 0; i < snapshot.wishes.size(); ++i) {
    task.problem.goal = {.kind = Condition::Kind::atom, .atom = snapshot.wishes[i].atom};
    if (!validate::validate(task, result.plan, time).valid) continue;
    plan.wishes_met.push_back(i);
    plan.worth += snapshot.wishes[i].worth;
  }
  return plan;
}

}  // namespace

Engine::Engine(search::Replanner replanner, std::shared_ptr<std::atomic<std::size_t>> groundings)
    : replanner_(std::move(replanner)), groundings_(std::move(groundings)) {}

search::Result Engine::solve(search::Replanner& replanner, const pddl::Task& task,
                             const search::Options& options, const Budget& budget) {
  const std::size_t before = replanner.groundings();
  search::Result result = with_plain_errors([&] { return replanner.solve(task, options, budget); });
  *groundings_ += replanner.groundings() - before;
  return result;
}

Plan Engine::plan(const Snapshot& snapshot, const PlanOptions& options, const Budget& budget) {
  const search::Options search_options = translate(options, snapshot.task);
  if (!snapshot.wishes.empty()) return select_wishes(snapshot, search_options, budget);
  return translate(solve(replanner_, snapshot.task, search_options, budget), snapshot);
}

Plan Engine::select_wishes(const Snapshot& snapshot, search::Options options, const Budget& budget) {
  if (!selector_ || selected_from_ != snapshot.wishes) selector_ = replanner_.blank_copy();
  selected_from_ = snapshot.wishes;
  const bool wants_best = options.aim == search::Aim::optimal;
  const bool has_metric = snapshot.task.problem.metric.has_value();
  options.aim = search::Aim::anytime;
  options.is_good_enough = [&](const search::Solution& solution) {
    return (!wants_best || has_metric) && solution.metric < kWishWeight;
  };
  Plan plan = without_forfeits(solve(*selector_, with_forfeits(snapshot, std::nullopt), options, budget),
                               snapshot, options.time);
  if (!plan || !wants_best || !has_metric) return plan;

  double forgone = -plan.worth;
  for (const Wish& wish : snapshot.wishes) forgone += wish.worth;
  options.aim = search::Aim::optimal;
  options.is_good_enough = nullptr;
  search::Replanner refiner = replanner_.blank_copy();
  Plan best = without_forfeits(solve(refiner, with_forfeits(snapshot, forgone), options, budget), snapshot,
                               options.time);
  return best ? best : plan;
}

}  // namespace skua::library
