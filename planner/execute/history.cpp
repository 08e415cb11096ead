#include "planner/execute/history.h"

#include <map>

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
