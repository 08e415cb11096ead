#pragma once

#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// Reads the first shot of each plan for one task of either model. It goes by the names of the actions, so a
/// model may have others.
class ShotReader {
 public:
  explicit ShotReader(const pddl::Task& task);

  /// Null if the plan has none.
  static const pddl::PlanStep* first_release(const pddl::Plan& plan);
  static std::size_t count_releases(const pddl::Plan& plan);
  /// The whole units of time after which the aim has risen to this angle, or as high as it goes.
  int steps_to(double angle_deg) const;
  std::optional<Shot> first_shot(const pddl::Plan& plan) const;

 private:
  double lowest_angle_deg_ = 0;
  double highest_angle_deg_ = 0;
  double aim_rate_deg_per_s_ = 0;
  std::vector<std::pair<pddl::ObjectId, double>> pulls_;
};

}  // namespace skua::birds
