#pragma once

// A program that every valid plan satisfies, in continuous time. Timed effects cut the time into slots. For
// each slot it counts the starts and ends of each action, and how long each action and process runs, but it
// knows no order within a slot: limits hold at its end and on average.

#include "planner/slots/task.h"

namespace skua::slots {

/// No valid plan costs less than its optimum. Empty if it would be too large, or says nothing of the cost.
/// To keep it small, a slot may span several changes of the given numbers, and does span `least_stride`.
std::optional<lp::MixedProgram> relaxation_of(const Task& task, const Budget& budget,
                                              std::size_t least_stride = 1);

}  // namespace skua::slots
