// The planner's module: planning, validating and the language server.

#include <nlohmann/json.hpp>

#include "planner/editor/data_options.h"
#include "planner/editor/server.h"
#include "planner/library/task_data.h"
#include "planner/trace/controls.h"
#include "planner/validate/accepting_epsilon.h"
#include "support/text.h"
#include "web/engine/engine.h"
#include "web/engine/planner/course.h"

namespace skua::web {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

RunLimits limits_in(const Json& options) {
  return {Seconds(options.at("timeout").get<double>()), options.at("memory").get<std::size_t>() << 20};
}

TimeOptions time_in(const Json& options) {
  return {options.at("discrete"), options.at("delta"), options.at("epsilon")};
}

Task task_in(const Json& request) {
  const Json& options = request.at("options");
  ReadOptions read = editor::data_options_in(options);
  read.lenient = options.at("lenient");
  read.limits = limits_in(options);
  return Task::from_text(request.at("domain").get<std::string>(), request.at("problem").get<std::string>(),
                         read);
}

Json closest_of(const Task& task, const Result& result) {
  if (!result.closest) return nullptr;
  return {{"text", write_steps(task, result.closest->plan)},
          {"misses", result.closest->unreached_goals},
          {"explanation", result.closest->explanation}};
}

Json best_of(const Task& task, const Result& result) {
  return {{"type", "plan"},
          {"text", write_plan(task, result)},
          {"metric", or_null(result.metric)},
          {"bound", or_null(result.bound)},
          {"gap", or_null(result.gap)},
          {"optimality", optimality_of(result)}};
}

void plan(const Json& request, const Emit& emit) {
  const Json& given = request.at("options");
  const Task task = task_in(request);
  const std::map<std::string, Aim> aims{
      {"good", Aim::good}, {"first", Aim::first}, {"anytime", Aim::anytime}, {"optimal", Aim::optimal}};
  SolveOptions options{
      .aim = aims.at(given.at("aim")), .time = time_in(given), .threads = 1, .limits = limits_in(given)};
  options.on_plan = [&](const Result& better) { emit(best_of(task, better)); };
  options.on_bound = [&](const Result& best) {
    emit({{"type", "bound"}, {"bound", or_null(best.bound)}, {"gap", or_null(best.gap)}});
  };
  options.on_progress = [&](const Statistics& now) { emit({{"type", "progress"}, {"states", now.stored}}); };
  options.on_closest = [&](const Result& so_far) {
    emit({{"type", "closest"}, {"closest", closest_of(task, so_far)}});
  };
  const Result result = solve(task, options);
  if (result) emit(best_of(task, result));
  std::vector<std::string> valueless;
  for (const Result::Valueless& each : result.valueless) valueless.push_back(each.fluent);
  emit({{"type", "result"},
        {"status", name(result.status)},
        {"states", result.statistics.stored},
        {"reason", result.reason},
        {"unproved", result.unproved_since},
        {"unreached", result.unreached_goals.value_or(std::vector<std::string>())},
        {"valueless", valueless},
        {"closest", closest_of(task, result)}});
}

void check(const Json& request, const Emit& emit) {
  const Json& given = request.at("options");
  const Task task = task_in(request);
  const TimedPlan plan = task.plan_from_text(request.at("plan").get<std::string>(), limits_in(given));
  const pddl::Task& lifted = task.data().task;
  const pddl::Plan inner = library::to_inner(task, plan);
  const pddl::TimeModel time = library::to_inner(time_in(given));
  const Budget budget = library::budget_of(limits_in(given));
  validation::Trace trace;
  validation::Verdict verdict = validation::Checker(lifted, time, budget).check(inner, {&trace, true});
  if (verdict.model_error) throw InputError({*verdict.model_error});
  validation::add_controls(lifted, inner, trace);
  if (const auto epsilon =
          verdict.valid ? std::nullopt : validation::accepting_epsilon(lifted, inner, time, verdict, budget))
    verdict.reason += "; the plan is valid with an epsilon of " + plain_decimal(*epsilon);
  Json steps = Json::array();
  for (const TimedStep& step : plan.steps)
    steps.push_back({{"time", step.time},
                     {"duration", step.duration.value_or(0)},
                     {"action", step.action},
                     {"objects", step.arguments},
                     {"text", step.text()}});
  emit({{"type", "verdict"},
        {"valid", verdict.valid},
        {"time", verdict.time},
        {"hasTime", task.has_time()},
        {"metric", or_null(verdict.metric)},
        {"violated", pddl::write_violated(verdict.violated)},
        {"reason", verdict.reason},
        {"explanation", verdict.causes.story},
        {"failedStep", or_null(verdict.failed_step)},
        {"causeTime", verdict.causes.links.empty() ? Json() : Json(verdict.causes.links.front().time)},
        {"steps", steps},
        {"course", course_of(trace)}});
}

}  // namespace

void answer(const Json& request, const Emit& emit) {
  const std::string type = request.at("type");
  if (type == "plan") return plan(request, emit);
  if (type == "validate") return library::with_plain_errors([&] { check(request, emit); });
  static editor::Server server;
  for (const std::string& message :
       type == "idle" ? server.idle() : server.handle(request.at("message").get<std::string>()))
    emit({{"type", "message"}, {"message", message}});
}

}  // namespace skua::web
