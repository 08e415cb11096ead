#include <algorithm>
#include <cmath>
#include <span>

#include <skua/policy.h>

#include "planner/c/task.h"

struct skua_policy {
  skua::Policy policy;
};

using skua::c::by_name;
using skua::c::guarded;

namespace {

skua::PolicyOptions policy_options(const skua_time_options* time, const skua_named_number* resolutions,
                                   size_t count, double time_limit_s) {
  skua::PolicyOptions options{.time = skua::c::time_options(time),
                              .resolutions = by_name(resolutions, count)};
  if (time_limit_s > 0) options.limits.time = std::chrono::duration<double>(time_limit_s);
  return options;
}

}  // namespace

skua_code skua_policy_from_task(const skua_task* task, const skua_time_options* time,
                                const skua_named_number* resolutions, size_t count, double time_limit_s,
                                skua_policy** policy) {
  const auto make = [&] {
    *policy = new skua_policy{
        skua::Policy::from_task(task->task, policy_options(time, resolutions, count, time_limit_s))};
  };
  return guarded(make, task, policy);
}
skua_code skua_policy_from_state(const skua_simulator* start, const skua_named_number* resolutions,
                                 size_t count, double time_limit_s, skua_policy** policy) {
  const auto make = [&] {
    *policy = new skua_policy{skua::Policy::from_state(
        start->simulator, policy_options(nullptr, resolutions, count, time_limit_s))};
  };
  return guarded(make, start, policy);
}
skua_code skua_policy_from_file(const char* path, skua_policy** policy) {
  return guarded([&] { *policy = new skua_policy{skua::Policy::from_file(path)}; }, path, policy);
}
skua_code skua_policy_save(const skua_policy* policy, const char* path) {
  return guarded([&] { policy->policy.save(path); }, policy, path);
}
skua_code skua_policy_look_up(const skua_policy* policy, const char* const* facts, size_t fact_count,
                              const skua_named_number* values, size_t value_count, const char** choice,
                              double* cost) {
  const auto look_up = [&] {
    const std::span names(facts, facts != nullptr ? fact_count : 0);
    if (names.size() < fact_count || std::ranges::count(names, nullptr) > 0)
      throw skua::Error("a fact is null");
    thread_local std::optional<skua::Policy::Advice> advice;
    advice = policy->policy.look_up({names.begin(), names.end()}, by_name(values, value_count));
    *choice = advice ? advice->choice.c_str() : nullptr;
    if (cost != nullptr) *cost = advice ? advice->cost : NAN;
  };
  return guarded(look_up, policy, choice);
}
skua_code skua_policy_run(const skua_policy* policy, const skua_simulator* start, const double* until,
                          skua_simulator** end) {
  const auto follow = [&] {
    const skua::Simulator& first = start->simulator;
    const skua::Policy::Run run =
        policy->policy.run(first, until != nullptr ? std::optional(*until) : std::nullopt);
    if (!run.reason.empty()) throw skua::Error(run.reason);
    const auto [state, failure] =
        skua::simulate(first.task(), run.plan, run.plan.end_time, {first.time_options()});
    if (failure) throw skua::Error(failure->reason);
    *end = new skua_simulator{state};
  };
  return guarded(follow, policy, start, end);
}
void skua_policy_free(skua_policy* policy) {
  delete policy;
}
