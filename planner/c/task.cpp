#include "planner/c/task.h"

#include <cmath>
#include <span>

namespace skua::c {

TimeOptions time_options(const skua_time_options* given) {
  TimeOptions time;
  if (given == nullptr) return time;
  time.discrete = given->discrete != 0;
  if (given->delta != 0) time.delta = given->delta;
  if (given->epsilon != 0) time.epsilon = given->epsilon;
  return time;
}

std::map<std::string, double> by_name(const skua_named_number* numbers, std::size_t count) {
  if (numbers == nullptr && count > 0) throw Error("a list of numbers is null");
  std::map<std::string, double> named;
  for (const auto& [name, value] : std::span(numbers, count)) {
    if (name == nullptr) throw Error("the name of a number is null");
    named[name] = value;
  }
  return named;
}

}  // namespace skua::c

using skua::c::guarded;
using skua::c::time_options;

namespace {

skua::ReadOptions read_options(int flags) {
  return {.strict = (flags & SKUA_STRICT) != 0, .lenient = (flags & SKUA_LENIENT) != 0};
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
skua_code skua_task_with_values(const skua_task* task, const skua_named_number* values, size_t count,
                                skua_task** copy) {
  return guarded([&] { *copy = new skua_task(task->task.with_values(skua::c::by_name(values, count))); },
                 task, copy);
}
skua_code skua_task_groundings(const skua_task* task, size_t* groundings) {
  return guarded([&] { *groundings = task->task.groundings(); }, task, groundings);
}
skua_code skua_task_warnings(const skua_task* task, const char** text) {
  return guarded([&] { *text = task->warnings.c_str(); }, task, text);
}
void skua_task_free(skua_task* task) {
  delete task;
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
