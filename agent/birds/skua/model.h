#pragma once

// Between the game and domains/birds/detailed.pddl: a scene to a task, and a plan to a shot.

#include "agent/birds/translation.h"

namespace skua::birds::detailed {

std::string_view domain_text();

pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form);

/// Two birds, of which the first must take one of `openings`.
pddl::Task to_follow_up_task(const Scene& scene, const Rules& rules, ProblemForm form,
                             const std::vector<Shot>& openings);

/// Reads the first shot of each plan for one task.
class ShotReader {
 public:
  explicit ShotReader(const pddl::Task& task);
  Shot first_shot(const pddl::Plan& plan) const;

 private:
  double lowest_angle_deg_ = 0;
  double aim_rate_deg_per_s_ = 0;
  std::vector<std::pair<pddl::ObjectId, double>> pulls_;
};

/// Where the first bird flies if the model is right.
std::vector<Point> predicted_path(const pddl::Task& task, const pddl::Plan& plan);

}  // namespace skua::birds::detailed
