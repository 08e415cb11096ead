#pragma once

// Explaining the dots of free flights with the planner's fitting: first by constants, and then by a law.

#include <functional>

#include "agent/birds/beliefs/flight_terms.h"

namespace skua::birds {

struct Explanation {
  double gravity = 1;  ///< A factor, in the frame of the models.
  double launch = 1;
  fitting::Library library{};
  fitting::Law law{};        ///< Without the constants.
  bool is_explained = true;  ///< By a short law.
  bool has_rivals = false;
  double residual_u = 0;  ///< How far a dot usually lies from it.
};

class FlightFit {
 public:
  /// The rules must outlive it.
  explicit FlightFit(const Rules& told) : told_(told) {}

  const std::vector<Flight>& flights() const { return flights_; }
  /// It keeps the last few.
  void add(Flight flight);
  void clear();

  /// Whether the last flight is more than noise away from the rules with these factors.
  bool is_surprising(double gravity, double launch) const;
  /// For all the flights. Unless `doubts`, it only refines the last law.
  Explanation explain(bool doubts, const std::function<void()>& check);

 private:
  void choose_suspects();

  const Rules& told_;
  std::vector<Flight> flights_;
  std::vector<std::optional<Suspect>> suspects_;
  fitting::Law last_;
};

}  // namespace skua::birds
