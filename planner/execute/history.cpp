#include "planner/execute/history.h"

#include <map>

#include "planner/fit/log.h"
#include "planner/library/task_data.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::execution {

TimedPlan History::done(const pddl::Task& task, const Situation& situation) const {
  pddl::Plan plan;
  for (const Deed& deed : deeds) {
    if (deed.end != Deed::End::well) continue;
    plan.steps.push_back(deed.step);
  }
  plan.end_time = situation.elapsed();
  return library::to_public(task, plan);
}

std::string History::log_plan(const pddl::Task& task, const Situation& situation) const {
  std::string text = situation.has_time() ? "; Plan end: " + plain_decimal(situation.now(), 3) + '\n' : "";
  for (auto [step, end] : deeds) {
    if (end == Deed::End::not_yet) step.duration = pddl::round_time(situation.now() - step.time);
    if (end != Deed::End::well && !step.duration) continue;
    if (end != Deed::End::well) text += fitting::kUnfinishedMark;
    text += pddl::write_steps(task, {{step}, std::nullopt});
  }
  return text;
}

std::string History::log_csv(const pddl::Task& task) const {
  const pddl::Writer writer(task);
  std::map<std::string, std::map<double, double>> columns;
  std::vector<double> times;
  for (const Reading& reading : readings) {
    columns[writer.write(reading.fluent)][reading.time] = reading.value;
    if (times.empty() || times.back() != reading.time) times.push_back(reading.time);
  }
  std::string text = "time";
  for (const auto& [name, column] : columns) text += ',' + csv_text(name);
  for (const double time : times) {
    text += '\n' + plain_decimal(time);
    for (const auto& [name, column] : columns)
      text += ',' + (column.contains(time) ? plain_decimal(column.at(time)) : "");
  }
  return text + '\n';
}

}  // namespace skua::execution
