#include <cmath>

#include "planner/c/task.h"

struct skua_result {
  skua_result(const skua::Task& task, skua::Result found)
      : result(std::move(found)), text(result ? skua::write_plan(task, result) : "") {
    for (const skua::TimedStep& step : result.plan.steps) actions.push_back(step.text());
    for (const auto& [name, count] : result.violated)
      violations.push_back({name.c_str(), static_cast<double>(count)});
  }

  skua::Result result;
  skua::c::Controls controls{result.plan};
  std::string text;
  std::vector<std::string> actions;
  std::vector<skua_named_number> violations;
};
struct skua_search_state {
  const skua::SearchState& state;
};

using skua::c::guarded;
using skua::c::time_options;

namespace {

skua::SolveOptions solve_options(const skua::Task& task, const skua_solve_options* chosen,
                                 const skua_named_number* set = nullptr, size_t count = 0) {
  const skua_solve_options given = chosen != nullptr ? *chosen : skua_solve_options{};
  if (given.aim < SKUA_GOOD || given.aim > SKUA_OPTIMAL) throw skua::Error("the aim is not a skua_aim");
  skua::SolveOptions options{.search = skua::c::search_of(given.search),
                             .aim = static_cast<skua::Aim>(given.aim),
                             .time = time_options(&given.time),
                             .threads = given.threads,
                             .set = skua::c::by_name(set, count)};
  if (given.heuristic_name != nullptr) options.heuristic.name = given.heuristic_name;
  if (given.horizon != 0) options.horizon = given.horizon;
  if (given.refinements != 0) options.refinements = std::max(0, given.refinements);
  if (given.time_limit_s > 0) options.limits.time = std::chrono::duration<double>(given.time_limit_s);
  if (given.memory_limit_bytes > 0) options.limits.memory_bytes = given.memory_limit_bytes;
  if (given.heuristic != nullptr) {
    options.heuristic.estimate = [given](const skua::SearchState& state) {
      const skua_search_state handle{state};
      return given.heuristic(given.context, &handle);
    };
  }
  if (given.on_plan != nullptr) {
    const std::stop_source stop;
    options.limits.cancel = stop.get_token();
    options.on_plan = [task, given, stop](const skua::Result& better) {
      const skua_result handle(task, better);
      if (given.on_plan(given.context, &handle) == 0) std::stop_source(stop).request_stop();
    };
  }
  return options;
}

}  // namespace

struct skua_solver {
  skua::Task task;
  skua::Solver solver;
};

skua_code skua_solve(const skua_task* task, const skua_solve_options* options, skua_result** result) {
  const auto solve = [&] {
    *result = new skua_result(task->task, skua::solve(task->task, solve_options(task->task, options)));
  };
  return guarded(solve, task, result);
}
skua_code skua_solve_within(const skua_task* task, const skua_solve_options* options, double gap,
                            skua_result** result) {
  const auto solve = [&] {
    skua::SolveOptions within = solve_options(task->task, options);
    within.gap = gap;
    *result = new skua_result(task->task, skua::solve(task->task, within));
  };
  return guarded(solve, task, result);
}
skua_code skua_solve_from(const skua_simulator* start, const skua_solve_options* options,
                          skua_result** result) {
  const auto solve = [&] {
    const skua::Task& task = start->simulator.task();
    *result = new skua_result(task, skua::solve(start->simulator, solve_options(task, options)));
  };
  return guarded(solve, start, result);
}

skua_code skua_solver_new(const skua_task* task, const skua_solve_options* options,
                          const skua_named_number* set, size_t count, skua_solver** solver) {
  const auto make = [&] {
    *solver =
        new skua_solver{task->task, skua::Solver(task->task, solve_options(task->task, options, set, count))};
  };
  return guarded(make, task, solver);
}
skua_code skua_solver_from(const skua_simulator* start, const skua_solve_options* options,
                           const skua_named_number* set, size_t count, skua_solver** solver) {
  const auto make = [&] {
    const skua::Task& task = start->simulator.task();
    *solver = new skua_solver{task, skua::Solver(start->simulator, solve_options(task, options, set, count))};
  };
  return guarded(make, start, solver);
}
skua_code skua_solver_advance(skua_solver* solver, uint64_t work, int* is_done) {
  return guarded([&] { *is_done = solver->solver.advance(work) ? 1 : 0; }, solver, is_done);
}
skua_code skua_solver_offer(skua_solver* solver, const char* plan) {
  return guarded([&] { solver->solver.offer(solver->task.plan_from_text(plan)); }, solver, plan);
}
skua_code skua_solver_result(const skua_solver* solver, skua_result** result) {
  return guarded([&] { *result = new skua_result(solver->task, solver->solver.result()); }, solver, result);
}
void skua_solver_free(skua_solver* solver) {
  delete solver;
}
skua_code skua_parameters(const skua_named_number** parameters, size_t* count) {
  const auto report = [&] {
    static const std::vector<skua::Parameter> all = skua::parameters();
    static const std::vector<skua_named_number> listed = [] {
      std::vector<skua_named_number> defaults;
      for (const skua::Parameter& each : all) defaults.push_back({each.name.c_str(), each.default_value});
      return defaults;
    }();
    *parameters = listed.data();
    *count = listed.size();
  };
  return guarded(report, parameters, count);
}

skua_code skua_result_bound(const skua_result* result, double* bound) {
  return guarded([&] { *bound = result->result.bound.value_or(NAN); }, result, bound);
}
skua_code skua_result_gap(const skua_result* result, double* gap) {
  return guarded([&] { *gap = result->result.gap.value_or(NAN); }, result, gap);
}
skua_code skua_result_reason(const skua_result* result, const char** reason) {
  return guarded([&] { *reason = result->result.reason.c_str(); }, result, reason);
}
skua_code skua_result_violations(const skua_result* result, const skua_named_number** violations,
                                 size_t* count) {
  const auto report = [&] {
    *violations = result->violations.data();
    *count = result->violations.size();
  };
  return guarded(report, result, violations, count);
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
skua_code skua_result_controls(const skua_result* result, size_t place, const skua_named_number** controls,
                               size_t* count) {
  return guarded([&] { result->controls.report(place, controls, count); }, result, controls, count);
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
