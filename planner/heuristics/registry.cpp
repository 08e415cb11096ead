#include "planner/heuristics/registry.h"

#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/subgoal_evaluators.h"

namespace skua::heuristics {
namespace {

class Blind final : public Evaluator {
 public:
  explicit Blind(const Context& /*context*/) {}
  double estimate(const Node& /*node*/) override { return 0; }
};

EvaluatorSpec blind() {
  return {.name = "blind", .make = make<Blind>};
}

constexpr std::array kHeuristics = {
    blind, goal_distance, hadd, hmrp, hmax, interval, priced_plan,
};

}  // namespace

std::vector<std::string> heuristic_names() {
  std::vector<std::string> names;
  for (const auto& entry : kHeuristics) names.push_back(entry().name);
  return names;
}

EvaluatorSpec heuristic_named(std::string_view name) {
  for (const auto& entry : kHeuristics) {
    if (EvaluatorSpec spec = entry(); spec.name == name) return spec;
  }
  throw std::invalid_argument(fmt::format("there is no heuristic called '{}'", name));
}

}  // namespace skua::heuristics
