#include "planner/library/task_data.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "planner/heuristics/registry.h"
#include "planner/validate/accepting_epsilon.h"
#include "support/text.h"

namespace skua::library {
namespace {

pddl::ObjectId object_named(const Task& task, std::string_view name) {
  return with_plain_errors([&] { return task.data().objects.look_up(name, "object"); });
}

void check_count(std::size_t parameters, const Call& call) {
  if (parameters != call.arguments.size())
    throw Error(fmt::format("'{}' takes {}, not {}", call.name, counted(parameters, "argument"),
                            call.arguments.size()));
}

template <class Symbol>
pddl::Application<Symbol> application_of(const IdVector<Symbol, pddl::Signature>& signatures,
                                         const Call& call, std::string_view kind) {
  pddl::Application<Symbol> result;
  result.symbol =
      with_plain_errors([&] { return pddl::NameTable<Symbol>(signatures).look_up(call.name, kind); });
  check_count(signatures[result.symbol].parameters.size(), call);
  for (const pddl::ObjectId object : call.arguments) result.arguments.push_back(pddl::Term::of(object));
  return result;
}

}  // namespace

Call read_call(const Task& task, std::string_view text) {
  std::string_view inside = trim(text);
  if (inside.starts_with('(') && inside.ends_with(')')) inside = inside.substr(1, inside.size() - 2);
  std::istringstream words(lower_case(inside));
  Call call;
  words >> call.name;
  for (std::string word; words >> word;) call.arguments.push_back(object_named(task, word));
  return call;
}

pddl::Atom atom_of(const pddl::Task& task, const Call& call) {
  return application_of(task.domain.predicates, call, "predicate");
}

pddl::Fluent fluent_of(const pddl::Task& task, const Call& call) {
  return application_of(task.domain.functions, call, "function");
}

const pddl::DurativeAction* check_action(const pddl::Task& task, const Call& call) {
  std::vector<std::string> names;
  const auto is_called = [&](const pddl::Schema& schema) {
    names.push_back(schema.name);
    if (schema.name == call.name) check_count(schema.parameters.size() - schema.hidden_parameters, call);
    return schema.name == call.name;
  };
  if (std::ranges::any_of(task.domain.actions, is_called)) return nullptr;
  const auto found = std::ranges::find_if(task.domain.durative_actions, is_called);
  if (found == task.domain.durative_actions.end())
    throw Error(fmt::format("the domain has no action '{}'{}", call.name, suggestion(call.name, names)));
  return &*found;
}

TimedStep to_public(const pddl::Task& task, const pddl::PlanStep& step) {
  TimedStep result{step.time, step.action, {}, step.duration};
  for (const pddl::ObjectId object : step.arguments)
    result.arguments.push_back(task.problem.objects[object].name);
  return result;
}

TimedPlan to_public(const pddl::Task& task, const pddl::Plan& plan) {
  TimedPlan result{.end_time = plan.end_time};
  for (const pddl::PlanStep& step : plan.steps) result.steps.push_back(to_public(task, step));
  return result;
}

Message to_public(const Diagnostic& diagnostic) {
  return {{diagnostic.path, diagnostic.line, diagnostic.column}, diagnostic.message, diagnostic.render()};
}

Outcome to_public(solver::Status status) {
  constexpr std::array kOutcomes = {Outcome::solved,  Outcome::unsolvable, Outcome::exhausted,
                                    Outcome::timeout, Outcome::memory,     Outcome::cancelled};
  return kOutcomes.at(index(status));
}

void check_time_asked_for(std::optional<double> until) {
  if (until && !(*until >= 0 && std::isfinite(*until)))
    throw Error("a time must be finite, and not negative");
}

pddl::Plan to_inner(const Task& task, const TimedPlan& plan) {
  const auto check_time = [](std::optional<double> time) {
    if (time && !(*time >= 0 && std::isfinite(*time)))
      throw Error("the times and durations of a plan must be finite, and not negative");
  };
  check_time(plan.end_time);
  pddl::Plan result{{}, plan.end_time};
  for (const TimedStep& step : plan.steps) {
    check_time(step.time);
    check_time(step.duration);
    Call call{lower_case(step.action), {}};
    for (const std::string& argument : step.arguments) call.arguments.push_back(object_named(task, argument));
    check_action(task.data().task, call);
    result.steps.push_back({step.time, std::move(call.name), std::move(call.arguments), step.duration});
  }
  std::ranges::stable_sort(result.steps, {}, &pddl::PlanStep::time);
  return result;
}

pddl::TimeModel to_inner(const TimeOptions& time) {
  for (const auto& [what, value] : {std::pair("the step", time.delta), std::pair("epsilon", time.epsilon)}) {
    if (!std::isfinite(value) || value < validation::kLeastEpsilon)
      throw Error(fmt::format("{} must be at least {}", what, plain_decimal(validation::kLeastEpsilon)));
  }
  using Kind = pddl::TimeModel::Kind;
  return {time.discrete ? Kind::discrete : Kind::continuous, time.delta, time.epsilon};
}

solver::Options to_inner(const SolveOptions& options) {
  using solver::Algorithm;
  constexpr std::array kAlgorithms = {Algorithm::automatic, Algorithm::breadth_first, Algorithm::depth_first,
                                      Algorithm::greedy, Algorithm::astar};
  constexpr std::array kAims = {solver::Aim::good, solver::Aim::first, solver::Aim::anytime,
                                solver::Aim::optimal};
  if (options.refinements < 0) throw Error("the number of refinements must not be negative");
  solver::Options result{.algorithm = kAlgorithms.at(index(options.search)),
                         .time = to_inner(options.time),
                         .horizon = options.horizon,
                         .max_refinements = options.refinements,
                         .threads = options.threads,
                         .aim = kAims.at(index(options.aim)),
                         .plans = options.plans,
                         .on_strategy = options.on_strategy,
                         .seed = options.seed};
  for (const auto& [name, value] : options.set)
    with_plain_errors([&, &key = name, number = value] { result.parameters.set(key, number); });
  if (!options.heuristic.estimate && !options.heuristic.name.empty())
    result.heuristic = with_plain_errors([&] { return heuristics::heuristic_named(options.heuristic.name); });
  return result;
}

Error error_of(const InputError& error) {
  const std::vector<Diagnostic>& all = error.diagnostics();
  const auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
  if (first == all.end()) return Error(error.what());
  return {error.what(), {first->path, first->line, first->column}, first->message};
}

}  // namespace skua::library
