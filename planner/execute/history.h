#pragma once

// All that has happened in a run.

#include <string>
#include <vector>

#include "planner/execute/situation.h"

namespace skua::execution {

struct Reading {
  double time = 0;
  pddl::Fluent fluent;
  double value = 0;
  double predicted = 0;
};

struct History {
  IdVector<StepId, Deed> deeds;
  std::vector<Reading> readings;
  std::vector<Notice> notices;

  void note_start(const pddl::PlanStep& step) {
    deeds.add({step, step.duration ? Deed::End::not_yet : Deed::End::well});
  }
  void note_end(StepId id, double time, Deed::End end) {
    if (deeds[id].step.duration)
      deeds[id].step.duration = pddl::round_time(pddl::time_between(deeds[id].step.time, time));
    deeds[id].end = end;
  }
  /// The steps that have ended well.
  TimedPlan done(const pddl::Task& task, const Situation& situation) const;
  /// The same as a plan file, with the other durative steps in comments.
  std::string log_plan(const pddl::Task& task, const Situation& situation) const;
  std::string log_csv(const pddl::Task& task) const;
};

/// What the replay page shows beside the history: the first plan, and the course that it foresaw.
struct Intention {
  pddl::Plan plan;
  pddl::Task task;
  pddl::TimeModel time;
};

std::string replay_page(const pddl::Task& task, const Intention& intention, const History& history,
                        double now, std::string_view summary);

}  // namespace skua::execution
