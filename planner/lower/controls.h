#pragma once

// Two ways to be rid of control parameters: one that loses plans, and one that adds some.

#include "planner/lower/samples.h"

namespace skua::lower {

/// For each action that had control parameters, by its name: the object that stands for each sample.
using SampleObjects = std::map<std::string, std::map<Sample, pddl::ObjectId>>;

/// In place of its control parameters, an action gets one more parameter, after those that a plan shows. It
/// ranges over the samples, which are named by their values, so an instance is written as its step would be.
SampleObjects turn_controls_into_samples(pddl::Task& task);
/// Whether that has been done to the task.
bool has_samples(const pddl::Task& task);

/// Each control parameter becomes a fluent that may change at any time. Whatever the task can reach, this one
/// can too.
pddl::Task with_free_controls(pddl::Task task);

}  // namespace skua::lower
