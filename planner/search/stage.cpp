#include "planner/search/stage.h"

#include <fmt/format.h>

namespace skua::search {

std::string describe(const Stage& stage) {
  std::vector<std::string> names;
  for (const heuristics::EvaluatorSpec& spec : stage.evaluators) names.push_back(spec.name);
  std::string text = stage.driver;
  if (!names.empty()) text += " on " + describe(stage.open_list, names);
  for (const heuristics::EvaluatorSpec& spec : stage.evaluators)
    if (!spec.setting.empty()) text += ", " + spec.setting;
  if (stage.looks_ahead) text += ", looking ahead";
  if (stage.cost_weight != 1) text += fmt::format(", with costs weighed by {:.2g}", stage.cost_weight);
  if (stage.prunes_by_cost) text += ", under the best cost";
  if (stage.max_expansions != SIZE_MAX) text += fmt::format(", for {} expansions", stage.max_expansions);
  return text;
}

}  // namespace skua::search
