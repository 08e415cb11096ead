#pragma once

// The planning half of the skua agent: several distinct plans for the next shot, best first.

#include "agent/birds/agent.h"
#include "agent/birds/skua/model.h"

namespace skua::birds {

/// One shot of the planner's survey.
struct Prospect {
  Shot shot;
  double tap_x = 0;
  double harm = 0;       ///< What the model expects: about one for each pig.
  double safe_harm = 0;  ///< If the aim or the scene is a little off.
  double wide_harm = 0;  ///< The mean within a few degrees.
};

struct Proposal : Prospect {
  std::shared_ptr<const pddl::Task> task;
  pddl::Plan plan;
  /// What they are ranked by: the safe harm, or the critic's verdict.
  double merit = 0;
  std::vector<double> chances{};  ///< From the critic: that each pig dies.
};

struct Proposals {
  std::string stage;
  std::vector<loop::Attempt> attempts;
  std::vector<Proposal> ranked{};    ///< Empty in the default stage.
  std::vector<Prospect> surveyed{};  ///< All that do any harm.
  ProblemForm form = ProblemForm::single_shot;
};

struct Listing {
  std::size_t count;
  /// What is left of a shot's claim to a place once one much like it has been listed.
  double share_of_alike = 0;
};

/// Goes through the stages until one has plans.
Proposals propose(const detailed::Setting& setting, const AgentOptions& options, const Listing& listing,
                  const std::stop_token& stop);

/// In what is left of the stage's time, plans the next bird after each of the best few shots, and ranks those
/// by both birds.
void plan_second_bird(Proposals& proposals, const detailed::Setting& setting, const AgentOptions& options,
                      const std::stop_token& stop);

}  // namespace skua::birds
