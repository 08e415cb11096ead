#pragma once

#include <memory>
#include <string>
#include <vector>

#include "agent/birds/agent.h"

namespace skua::birds {

/// The rules are what the agent believes about the game, and must outlive it.
std::unique_ptr<Agent> make_skua_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_sampler_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_hydra_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_naive_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_datalab_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_eaglewing_agent(const Rules& rules, const AgentOptions& options);
std::unique_ptr<Agent> make_random_agent(const Rules& rules, const AgentOptions& options);

std::vector<std::string> agent_names();
/// Throws std::invalid_argument for a name that is not listed.
std::unique_ptr<Agent> make_agent(std::string_view name, const Rules& rules,
                                  const AgentOptions& options = {});

}  // namespace skua::birds
