#include <fmt/format.h>

#include "planner/c/task.h"

using skua::c::guarded;
using skua::c::time_options;

namespace {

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

skua_code skua_simulate(const skua_task* task, const char* plan, const double* until,
                        const skua_time_options* time, skua_simulator** simulator) {
  const auto run = [&] {
    const auto [state, failure] =
        skua::simulate(task->task, task->task.plan_from_text(plan),
                       until != nullptr ? std::optional(*until) : std::nullopt, {time_options(time)});
    if (failure) throw skua::Error(fmt::format("the plan fails at {}: {}", failure->time, failure->reason));
    *simulator = new skua_simulator{state};
  };
  return guarded(run, task, plan, simulator);
}
