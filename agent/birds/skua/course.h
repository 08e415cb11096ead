#pragma once

// What the detailed model expects of a plan, step by step.

#include <map>

#include "agent/birds/survey.h"
#include "planner/dynamics/compiled_task.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// A `trust` is the model's chance that all has gone as modelled up to then.
struct Course {
  /// A bird, an egg or a knocked block meets something.
  struct Contact {
    const Survey::Item* item = nullptr;  ///< None for the ground.
    Point place{};
    Point velocity{};  ///< Before it.
    Point normal{};
    double trust = 0;
    double mass = 0;
  };

  struct Burst {
    Point place{};
    double trust = 0;
    double reach_u = 1;
  };

  /// How an item ends, in the domain's terms.
  struct Fate {
    double upset = 0;
    double shove = 0;
    double menace = 0;
    double damage = 0;  ///< As a share of its life, so from 1 on it is broken.
  };

  std::vector<Contact> contacts;
  std::vector<Burst> bursts;
  std::vector<Fate> fates;  ///< In the order of the survey's items.
};

/// Runs plans on the compiled task, which is many times faster than the validator.
class CourseReader {
 public:
  /// The task must be the usual domain's, for the surveyed scene. The survey must outlive it.
  CourseReader(const pddl::Task& task, const Survey& survey);
  CourseReader(const CourseReader&) = delete;
  CourseReader& operator=(const CourseReader&) = delete;

  Course course_of(const pddl::Plan& plan) const;

 private:
  /// 0 if nothing changes that fluent.
  double value_of(dynamics::StateView state, const ground::Instance& fluent) const;

  const Survey& survey_;
  Budget budget_;
  ground::Task ground_;
  dynamics::CompiledTask compiled_;
  std::map<ground::Instance, ground::FluentId> fluents_;
  std::map<ground::Instance, ground::ActionId> actions_;
  std::map<pddl::ObjectId, const Survey::Item*> items_;
};

}  // namespace skua::birds
