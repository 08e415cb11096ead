#include "agent/birds/prediction.h"

#include <algorithm>

#include "agent/birds/shot_reader.h"
#include "planner/validate/validator.h"

namespace skua::birds {

std::string written_plan(const pddl::Task& task, const pddl::Plan& plan) {
  const std::string text = pddl::write_plan(task, plan);
  // The lines before it are about a search.
  const std::size_t end_line = text.find("; Plan end:");
  return end_line == std::string::npos ? pddl::write_steps(task, plan) : text.substr(end_line);
}

std::vector<Point> predicted_path(const pddl::Task& task, const pddl::Plan& plan, const std::string& flying) {
  validation::Trace trace;
  validation::validate(task, plan, {}, &trace);
  const std::string& bird = task.problem.objects[ShotReader::first_release(plan)->arguments.at(0)].name;
  const auto column = [&](const std::vector<std::string>& names, const std::string& symbol) {
    const auto is_it = [&](const std::string& name) {
      return name == '(' + symbol + ')' || name == '(' + symbol + ' ' + bird + ')';
    };
    return static_cast<std::size_t>(std::ranges::find_if(names, is_it) - names.begin());
  };
  const std::size_t x = column(trace.fluents, "x");
  const std::size_t y = column(trace.fluents, "y");
  const std::size_t in_flight = column(trace.facts, flying);
  std::vector<Point> path;
  // An edited domain may have its flight under other names.
  if (std::max(x, y) == trace.fluents.size() || in_flight == trace.facts.size()) return path;
  for (const validation::Trace::Row& row : trace.rows) {
    if (row.truths.at(in_flight)) path.push_back({row.values.at(x), row.values.at(y)});
  }
  return path;
}

}  // namespace skua::birds
