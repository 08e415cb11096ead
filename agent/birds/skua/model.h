#pragma once
#include "agent/birds/beliefs/theory.h"
#include "agent/birds/problem_form.h"
#include "agent/birds/survey.h"
#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

// A scene as a task of domains/birds/detailed.pddl.

namespace skua::birds::detailed {

/// Objects that are closer than this touch.
inline constexpr double kContactGapU = 0.06;

inline constexpr std::size_t kMostBirdsPlanned = 3;
/// Among more solids than this, what follows the first few bounces is chance, and modelling it only costs
/// time.
inline constexpr std::size_t kMostSolidsFollowedClosely = 40;

std::string_view domain_text();

const pddl::Task& usual_domain();

/// All that a task is made from.
struct Setting {
  const Scene& scene;
  const Rules& rules;
  Influences influences{};             ///< With laws, the task is of the domain that has those.
  const pddl::Task* domain = nullptr;  ///< An edited copy of the usual one.
  bool may_pull_partly = true;
  double roughness = 0;  ///< Of the outlines that the scene was rebuilt from. Only the critic reads it.
  std::vector<double> health{};  ///< Each pig's share of its life. It is full if not given.
};

/// Of its object in a task.
std::string name_of(const Survey::Item& item);

/// Unless the form is `full`, it has the next three birds, of which a plan uses as many as it likes.
pddl::Task to_task(const Setting& setting, ProblemForm form);

}  // namespace skua::birds::detailed
