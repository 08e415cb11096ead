#pragma once

// What the calls on a task share.

#include <skua/task.h>

#include "planner/c/calls.h"

struct skua_task {
  explicit skua_task(skua::Task read) : task(std::move(read)) {
    for (const skua::Message& warning : task.warnings()) warnings += warning.shown;
  }

  skua::Task task;
  std::string warnings;
};

struct skua_simulator {
  skua::Simulator simulator;
  std::vector<std::string> listed{};
  std::vector<const char*> pointers{};
};

namespace skua::c {

TimeOptions time_options(const skua_time_options* given);
std::map<std::string, double> by_name(const skua_named_number* numbers, std::size_t count);

}  // namespace skua::c
