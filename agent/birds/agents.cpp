#include "agent/birds/agents.h"

#include <array>
#include <stdexcept>

#include <fmt/format.h>

namespace skua::birds {
namespace {

constexpr std::array kAgents = {
    std::pair{"skua", &make_skua_agent},           std::pair{"hydra", &make_hydra_agent},
    std::pair{"naive", &make_naive_agent},         std::pair{"datalab", &make_datalab_agent},
    std::pair{"eaglewing", &make_eaglewing_agent}, std::pair{"random", &make_random_agent},
    std::pair{"sampler", &make_sampler_agent},
};

}  // namespace

std::vector<std::string> agent_names() {
  std::vector<std::string> names;
  for (const auto& entry : kAgents) names.emplace_back(entry.first);
  return names;
}

std::unique_ptr<Agent> make_agent(std::string_view name, const Rules& rules, const AgentOptions& options) {
  for (const auto& [known, make] : kAgents) {
    if (known == name) return make(rules, options);
  }
  throw std::invalid_argument(fmt::format("there is no agent called '{}'", name));
}

}  // namespace skua::birds
