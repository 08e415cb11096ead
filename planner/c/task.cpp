#include <cmath>

#include <skua/task.h>

#include "planner/c/calls.h"

struct skua_task {
  explicit skua_task(skua::Task read) : task(std::move(read)) {
    for (const skua::Message& warning : task.warnings()) warnings += warning.shown;
  }

  skua::Task task;
  std::string warnings;
};
struct skua_result {
  skua_result(const skua::Task& task, skua::Result found)
      : result(std::move(found)), text(result ? skua::write_plan(task, result) : "") {
    for (const skua::TimedStep& step : result.plan.steps) actions.push_back(step.text());
  }

  skua::Result result;
  std::string text;
  std::vector<std::string> actions;
};
struct skua_search_state {
  const skua::SearchState& state;
};
struct skua_simulator {
  skua::Simulator simulator;
  std::vector<std::string> listed{};
  std::vector<const char*> pointers{};
};

using skua::c::guarded;

namespace {

skua::ReadOptions read_options(int flags) {
  return {.strict = (flags & SKUA_STRICT) != 0, .lenient = (flags & SKUA_LENIENT) != 0};
}

skua::TimeOptions time_options(const skua_time_options* given) {
  skua::TimeOptions time;
  if (given == nullptr) return time;
  time.discrete = given->discrete != 0;
  if (given->delta != 0) time.delta = given->delta;
  if (given->epsilon != 0) time.epsilon = given->epsilon;
  return time;
}

skua::SolveOptions solve_options(const skua_solve_options& given) {
  if (given.aim < SKUA_GOOD || given.aim > SKUA_OPTIMAL) throw skua::Error("the aim is not a skua_aim");
  skua::SolveOptions options{.search = skua::c::search_of(given.search),
                             .aim = static_cast<skua::Aim>(given.aim),
                             .time = time_options(&given.time),
                             .threads = given.threads};
  if (given.heuristic_name != nullptr) options.heuristic.name = given.heuristic_name;
  if (given.horizon != 0) options.horizon = given.horizon;
  if (given.refinements != 0) options.refinements = std::max(0, given.refinements);
  if (given.time_limit_s > 0) options.limits.time = std::chrono::duration<double>(given.time_limit_s);
  if (given.memory_limit_bytes > 0) options.limits.memory_bytes = given.memory_limit_bytes;
  if (given.heuristic != nullptr) {
    options.heuristic.estimate = [&given](const skua::SearchState& state) {
      const skua_search_state handle{state};
      return given.heuristic(given.context, &handle);
    };
  }
  return options;
}

std::vector<std::string> listing(const skua::Simulator& simulator, int what) {
  if (what == SKUA_FACTS) return simulator.facts();
  if (what == SKUA_APPLICABLE) return simulator.applicable();
  std::vector<std::string> names;
  if (what == SKUA_FLUENTS) {
    for (const auto& entry : simulator.values()) names.push_back(entry.first);
  } else if (what == SKUA_RUNNING) {
    for (const skua::TimedStep& step : simulator.running()) names.push_back(step.text());
  } else {
    throw skua::Error("the listing is not a skua_listing");
  }
  return names;
}

}  // namespace

skua_code skua_task_from_files(const char* domain, const char* problem, int flags, skua_task** task) {
  return guarded([&] { *task = new skua_task(skua::Task::from_files(domain, problem, read_options(flags))); },
                 domain, problem, task);
}
skua_code skua_task_from_text(const char* domain, const char* problem, int flags, skua_task** task) {
  return guarded([&] { *task = new skua_task(skua::Task::from_text(domain, problem, read_options(flags))); },
                 domain, problem, task);
}
skua_code skua_task_from_world(skua_world* world, skua_task** task) {
  return guarded([&] { *task = new skua_task(skua::Task::from_world(world->world)); }, world, task);
}
skua_code skua_task_warnings(const skua_task* task, const char** text) {
  return guarded([&] { *text = task->warnings.c_str(); }, task, text);
}
void skua_task_free(skua_task* task) {
  delete task;
}

skua_code skua_solve(const skua_task* task, const skua_solve_options* options, skua_result** result) {
  const auto solve = [&] {
    const skua_solve_options given = options != nullptr ? *options : skua_solve_options{};
    skua::SolveOptions translated = solve_options(given);
    std::stop_source stop;
    translated.limits.cancel = stop.get_token();
    if (given.on_plan != nullptr) {
      translated.on_plan = [&](const skua::Result& better) {
        const skua_result handle(task->task, better);
        if (given.on_plan(given.context, &handle) == 0) stop.request_stop();
      };
    }
    *result = new skua_result(task->task, skua::solve(task->task, translated));
  };
  return guarded(solve, task, result);
}
skua_code skua_result_summary(const skua_result* result, skua_summary* summary) {
  const auto report = [&] {
    const skua::Result& found = result->result;
    *summary = {static_cast<skua_outcome>(found.status),
                found.is_optimal ? 1 : 0,
                found.plan.steps.size(),
                found.metric.value_or(NAN),
                found.plan.end_time.value_or(0),
                found.statistics.expanded,
                result->text.c_str()};
  };
  return guarded(report, result, summary);
}
skua_code skua_result_step(const skua_result* result, size_t place, skua_timed_step* step) {
  const auto report = [&] {
    if (place >= result->actions.size()) throw skua::Error("the plan has no such step");
    const skua::TimedStep& found = result->result.plan.steps[place];
    *step = {found.time, result->actions[place].c_str(), found.duration.value_or(NAN)};
  };
  return guarded(report, result, step);
}
void skua_result_free(skua_result* result) {
  delete result;
}
skua_code skua_search_state_holds(const skua_search_state* state, const char* fact, int* truth) {
  return guarded([&] { *truth = state->state.holds(fact) ? 1 : 0; }, state, fact, truth);
}
skua_code skua_search_state_value(const skua_search_state* state, const char* fluent, double* value) {
  return guarded([&] { *value = state->state.value(fluent); }, state, fluent, value);
}

skua_code skua_validate(const skua_task* task, const char* plan, const skua_time_options* time,
                        skua_verdict* verdict) {
  const auto check = [&] {
    thread_local std::string reason;
    const skua::Verdict found =
        skua::validate(task->task, task->task.plan_from_text(plan), {time_options(time)});
    reason = found.reason;
    *verdict = {found.valid ? 1 : 0, found.time, found.metric.value_or(NAN), reason.c_str()};
  };
  return guarded(check, task, plan, verdict);
}

skua_code skua_simulator_new(const skua_task* task, const skua_time_options* time,
                             skua_simulator** simulator) {
  return guarded([&] { *simulator = new skua_simulator{skua::Simulator(task->task, time_options(time))}; },
                 task, simulator);
}
skua_code skua_simulator_copy(const skua_simulator* simulator, skua_simulator** copy) {
  return guarded([&] { *copy = new skua_simulator{simulator->simulator}; }, simulator, copy);
}
void skua_simulator_free(skua_simulator* simulator) {
  delete simulator;
}
skua_code skua_simulator_status(const skua_simulator* simulator, double* time, int* goal_reached) {
  const auto report = [&] {
    if (time != nullptr) *time = simulator->simulator.time();
    if (goal_reached != nullptr) *goal_reached = simulator->simulator.goal_reached() ? 1 : 0;
  };
  return guarded(report, simulator);
}
skua_code skua_simulator_list(skua_simulator* simulator, int what, const char* const** names, size_t* count) {
  const auto report = [&] {
    simulator->listed = listing(simulator->simulator, what);
    simulator->pointers.clear();
    for (const std::string& name : simulator->listed) simulator->pointers.push_back(name.c_str());
    *names = simulator->pointers.data();
    *count = simulator->pointers.size();
  };
  return guarded(report, simulator, names, count);
}
skua_code skua_simulator_holds(const skua_simulator* simulator, const char* fact, int* truth) {
  return guarded([&] { *truth = simulator->simulator.holds(fact) ? 1 : 0; }, simulator, fact, truth);
}
skua_code skua_simulator_value(const skua_simulator* simulator, const char* fluent, double* value) {
  return guarded([&] { *value = simulator->simulator.value(fluent); }, simulator, fluent, value);
}
skua_code skua_simulator_apply(skua_simulator* simulator, const char* action, const double* duration) {
  const std::optional<double> given = duration != nullptr ? std::optional(*duration) : std::nullopt;
  return guarded([&] { simulator->simulator.apply(action, given); }, simulator, action);
}
skua_code skua_simulator_wait(skua_simulator* simulator, double duration) {
  return guarded([&] { simulator->simulator.wait(duration); }, simulator);
}
