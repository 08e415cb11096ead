#pragma once

// The planning half of the skua agent: several distinct plans for the next shot, best first.

#include "agent/birds/agent.h"
#include "agent/birds/skua/model.h"

namespace skua::birds {

struct Proposal {
  Shot shot;
  double harm = 0;  ///< What the model expects: about one for each pig.
  std::shared_ptr<const pddl::Task> task;
  pddl::Plan plan;
};

struct Proposals {
  std::string stage;
  std::vector<loop::Attempt> attempts;
  std::vector<Proposal> ranked;  ///< Empty in the default stage.
};

enum class Foresight { one_bird, two_birds };

/// Goes through the stages until one has plans. With `two_birds`, what is left of that stage's time goes on
/// planning the next bird too, and the best few shots are ranked by both.
Proposals propose(const detailed::Setting& setting, const AgentOptions& options, std::size_t count,
                  Foresight foresight, const std::stop_token& stop);

}  // namespace skua::birds
