#pragma once

// An agent's theory of flight: when it changes, what is said of it, and how it is remembered.

#include <stop_token>

#include "agent/birds/agent.h"
#include "agent/birds/beliefs/flight_fit.h"
#include "support/json.h"

namespace skua::birds {

/// Whether something fixed has a look that the agent was not told of.
bool has_odd_solid(const Scene& scene);

class FlightBeliefs {
 public:
  /// `processes` are laws to begin with. The rules and the options' domain must outlive it.
  FlightBeliefs(const Rules& told, const AgentOptions& options, const std::string& processes);

  const Theory& theory() const { return theory_; }
  /// The laws in words, with how well they are known.
  const std::string& remark() const { return remark_; }
  /// Whether a flight has surprised it.
  bool is_revised() const { return !fit_.flights().empty(); }

  void turn_gravity_over();
  /// Returns what is new, in words.
  std::string review(const Aftermath& aftermath, const std::stop_token& stop);
  /// A flight shows what a force does to a bird. What it does to the rest is chosen by `misfit`, over all
  /// shots since.
  void review_reach(const std::function<double(const Theory&)>& misfit);

  Json memory() const;
  /// Throws for one that it cannot read.
  void recall(const Json& memory);

 private:
  double miss_of(const Aftermath& aftermath) const;
  Theory with_reach(Reach reach) const;
  Reach likeliest_reach() const;
  void adopt(Explanation explanation);
  std::string news_of_law(bool is_new);
  void recall_fields(const Json& fields);

  const Rules& told_;
  const pddl::Task* domain_;
  Theory theory_;
  FlightFit fit_;
  Explanation explanation_;
  std::string remark_;
  std::array<double, kReaches> reach_misfits_{};
  std::vector<double> foreseen_u_;  ///< The misses of the last flights, as long as those were small.
};

}  // namespace skua::birds
