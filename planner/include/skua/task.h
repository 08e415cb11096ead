#pragma once

// skua's core: read a task, solve it, validate a plan, and step through the task by hand. docs/library.md is
// the guide.
//
// A task never changes, so any number of threads may use it at once. Mistakes in files, names or options
// throw skua::Error. Facts, fluents and actions are written as in PDDL, such as "(on a b)", in any case.

#include <skua/model.h>
#include <skua/simulator.h>
#include <skua/solve.h>
#include <skua/validate.h>
