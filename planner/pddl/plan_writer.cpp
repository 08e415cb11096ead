#include <fmt/format.h>

#include "planner/pddl/plan.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr int kTimeDecimals = 3;

}  // namespace

std::string write_step(const Task& task, const PlanStep& step) {
  std::string text = write_call(task, step.action, step.arguments);
  for (const double value : step.controls) text.insert(text.size() - 1, ' ' + plain_decimal(value));
  return text;
}

std::string write_steps(const Task& task, const Plan& plan, bool zero_durations) {
  std::string text;
  for (const PlanStep& step : plan.steps) {
    if (task.has_time() || zero_durations) text += plain_decimal(step.time, kTimeDecimals) + ": ";
    text += write_step(task, step);
    if (step.duration || zero_durations)
      text += fmt::format(" [{}]", plain_decimal(step.duration.value_or(0), kTimeDecimals));
    text += '\n';
  }
  return text;
}

std::string write_violated(const Violated& violated) {
  std::string text;
  for (const auto& [name, count] : violated)
    text += (text.empty() ? "" : ", ") + (count > 1 ? fmt::format("{} ({} times)", name, count) : name);
  return text;
}

std::string write_plan(const Task& task, const Plan& plan, const PlanHeader& header) {
  std::string text = fmt::format("; Solution Found\n; States evaluated: {}\n", header.states_evaluated);
  if (task.has_time() && plan.end_time)
    text += fmt::format("; Plan end: {}\n", plain_decimal(*plan.end_time, kTimeDecimals));
  if (header.metric) text += fmt::format("; Metric: {}\n", rounded_decimal(*header.metric));
  if (!header.violated.empty()) text += fmt::format("; Violated: {}\n", write_violated(header.violated));
  if (!header.remark.empty()) text += fmt::format("; {}\n", header.remark);
  return text + write_steps(task, plan, header.zero_durations);
}

}  // namespace skua::pddl
