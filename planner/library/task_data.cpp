#include "planner/library/task_data.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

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

const pddl::Schema& action_named(const pddl::Task& task, const std::string& name) {
  const std::vector<pddl::Operator>& plain = task.domain.actions;
  if (const auto found = std::ranges::find(plain, name, &pddl::Schema::name); found != plain.end())
    return *found;
  if (const pddl::DurativeAction* action = durative_action(task, name)) return *action;
  std::vector<std::string> names;
  for (const pddl::Schema& action : plain) names.push_back(action.name);
  for (const pddl::Schema& action : task.domain.durative_actions) names.push_back(action.name);
  throw Error(fmt::format("the domain has no action '{}'{}", name, suggestion(name, names)));
}

/// The name, and then the rest.
std::pair<std::string, std::vector<std::string>> words_of(std::string_view text) {
  std::string_view inside = trim(text);
  if (inside.starts_with('(') && inside.ends_with(')')) inside = inside.substr(1, inside.size() - 2);
  std::istringstream stream(lower_case(inside));
  std::pair<std::string, std::vector<std::string>> words;
  stream >> words.first;
  for (std::string word; stream >> word;) words.second.push_back(word);
  return words;
}

Call call_of(const Task& task, std::string name, std::span<const std::string> objects) {
  Call call{std::move(name), {}};
  for (const std::string& object : objects) call.arguments.push_back(object_named(task, object));
  return call;
}

/// The step may have them in any order, and with or without the `?`.
std::vector<double> controls_of(const pddl::Schema& action, const TimedStep& step) {
  std::vector<double> values(action.controls.size(), pddl::kUndefined);
  for (const auto& [name, value] : step.controls) {
    const auto found =
        std::ranges::find(action.controls, lower_case(name.starts_with('?') ? name : '?' + name));
    if (found == action.controls.end())
      throw Error(fmt::format("'{}' has no control parameter '{}'", action.name, name));
    if (!std::isnan(std::exchange(values[static_cast<std::size_t>(found - action.controls.begin())], value)))
      throw Error(fmt::format("a step of '{}' has two values for {}", action.name, *found));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i]))
      throw Error(fmt::format("a step of '{}' needs a finite value for {}", action.name, action.controls[i]));
  }
  return values;
}

}  // namespace

Call read_call(const Task& task, std::string_view text) {
  const auto [name, words] = words_of(text);
  return call_of(task, name, words);
}

Call read_action(const Task& task, std::string_view text) {
  const auto [name, words] = words_of(text);
  const pddl::Schema& action = action_named(task.data().task, name);
  const std::size_t objects = action.parameters.size() - action.hidden_parameters;
  if (!action.controls.empty() && words.size() != objects + action.controls.size())
    throw Error(fmt::format("'{}' takes {} and then a number for {}{}", name, counted(objects, "object"),
                            action.controls.size() > 1 ? "each of " : "", fmt::join(action.controls, ", ")));
  Call call = call_of(task, name, std::span(words).first(words.size() - action.controls.size()));
  check_count(objects, call);
  for (const std::string& control : action.controls) {
    const std::string& word = words[objects + call.controls.size()];
    const std::optional<double> value = parse_number(word);
    if (!value) throw Error(fmt::format("expected a number for {}, not '{}'", control, word));
    call.controls.push_back(*value);
  }
  return call;
}

pddl::Atom atom_of(const pddl::Task& task, const Call& call) {
  return application_of(task.domain.predicates, call, "predicate");
}

pddl::Fluent fluent_of(const pddl::Task& task, const Call& call) {
  return application_of(task.domain.functions, call, "function");
}

const pddl::DurativeAction* durative_action(const pddl::Task& task, std::string_view name) {
  const auto found = std::ranges::find(task.domain.durative_actions, name, &pddl::Schema::name);
  return found == task.domain.durative_actions.end() ? nullptr : &*found;
}

TimedStep to_public(const pddl::Task& task, const pddl::PlanStep& step) {
  TimedStep result{step.time, step.action, {}, step.duration};
  for (const pddl::ObjectId object : step.arguments)
    result.arguments.push_back(task.problem.objects[object].name);
  for (std::size_t i = 0; i < step.controls.size(); ++i)
    result.controls.emplace_back(action_named(task, step.action).controls[i].substr(1), step.controls[i]);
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
    Call call = call_of(task, lower_case(step.action), step.arguments);
    const pddl::Schema& action = action_named(task.data().task, call.name);
    check_count(action.parameters.size() - action.hidden_parameters, call);
    call.controls = controls_of(action, step);
    result.steps.push_back(call.at(step.time, step.duration));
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
                         .seed = options.seed,
                         .gap = options.gap,
                         .memory_bytes = options.limits.memory_bytes};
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
