#include "planner/heuristics/registry.h"

#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/subgoaling.h"

namespace skua::heuristics {
namespace {

class Blind final : public Heuristic {
 public:
  double estimate(dynamics::StateView /*state*/) override { return 0; }
};

std::unique_ptr<Heuristic> make_blind(const Context& /*context*/) {
  return std::make_unique<Blind>();
}

std::unique_ptr<Heuristic> make_interval(const Context& context) {
  return std::make_unique<IntervalRelaxation>(context);
}

constexpr std::array kHeuristics = {
    std::pair{"blind", &make_blind}, std::pair{"goal-distance", &make_goal_distance},
    std::pair{"hadd", &make_hadd},   std::pair{"hmrp", &make_hmrp},
    std::pair{"hmax", &make_hmax},   std::pair{"interval", &make_interval},
};

}  // namespace

std::vector<std::string> heuristic_names() {
  std::vector<std::string> names;
  for (const auto& entry : kHeuristics) names.emplace_back(entry.first);
  return names;
}

HeuristicFactory heuristic_named(std::string_view name) {
  for (const auto& [known, make] : kHeuristics) {
    if (known == name) return make;
  }
  throw std::invalid_argument(fmt::format("there is no heuristic called '{}'", name));
}

}  // namespace skua::heuristics
