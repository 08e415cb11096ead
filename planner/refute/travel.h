#pragma once

// Earliest times let a robot be in all places at once. But a step that needs what another has made elsewhere
// must wait for the journey between the two.

#include "planner/refute/ranges.h"

namespace skua::refute {

class Times;

class Travel {
 public:
  Travel(const Question& question, const Ranges& ranges);

  /// From the earliest starts of the steps that make what it needs. 0 if no journey is in the way.
  double earliest_start(StepId id, const Times& times) const;

 private:
  /// Facts of which at most one holds. A step makes one only if its start has taken one.
  enum class Traveller : std::uint32_t {};
  struct Leg {
    Literal from;
    double duration;
  };

  void find_travellers();
  bool is_one_traveller(const std::vector<Literal>& places) const;
  void note_step(StepId id, double shortest);
  const std::map<Literal, double>& journeys_to(Literal place) const;
  double earliest_after(Literal made, Literal place, const Times& times) const;

  const Task& task_;
  Effort& effort_;
  IdVector<Literal, std::optional<Traveller>> travellers_;
  IdVector<Literal, std::vector<Leg>> legs_to_;
  IdVector<StepId, std::vector<Literal>> places_;  ///< Where travellers are when it starts.
  mutable std::map<Literal, std::map<Literal, double>> journeys_;
};

}  // namespace skua::refute
