#pragma once

#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds::detailed {

/// Reads the first shot of each plan for one task of the detailed model.
class ShotReader {
 public:
  explicit ShotReader(const pddl::Task& task);
  Shot first_shot(const pddl::Plan& plan) const;

 private:
  double lowest_angle_deg_ = 0;
  double aim_rate_deg_per_s_ = 0;
  std::vector<std::pair<pddl::ObjectId, double>> pulls_;
};

}  // namespace skua::birds::detailed
