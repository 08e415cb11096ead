#pragma once

// Fits the model's constants to the run, whenever its predictions have drifted.

#include <map>
#include <string>
#include <vector>

#include "planner/execute/history.h"

namespace skua::execution {

class Calibration {
 public:
  struct Change {
    pddl::Fluent fluent;
    Executive::Constant constant;
  };

  explicit Calibration(Situation start) : start_(std::move(start)) {}

  /// Forgets what came before, which the model as it stands need not explain.
  void restart(const Situation& situation, const History& history);
  /// A change that no step has made.
  void note_effect(double time, const pddl::Effect& effect) { effects_.push_back({time, effect}); }
  void note_drift() { ++drifts_; }

  /// If it is time for a fit: the constants that should now have other values.
  std::vector<Change> refit(const Situation& situation, const History& history, const Budget& budget);

 private:
  Situation start_;
  std::size_t first_deed_ = 0;
  std::size_t first_reading_ = 0;
  std::vector<pddl::TimedEffect> effects_;
  std::vector<pddl::Fluent> changed_;  ///< By the last fit.
  std::size_t drifts_ = 0;
  std::size_t misses_ = 0;  ///< Fits in a row that have changed nothing.
};

}  // namespace skua::execution
