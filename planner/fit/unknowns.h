#pragma once

// The numbers of a problem on which the evidence can depend. The rest need no simulation.

#include <vector>

#include "planner/fit/evidence.h"

namespace skua::fitting {

/// A constant or an initial value.
struct Unknown {
  FluentSlot slot{};
  double was = 0;
  double scale = 1;    ///< A change of about this size would be large.
  double penalty = 0;  ///< The loss that changing it has to save, since most numbers are right.
  bool is_constant = true;
  bool is_vouched_for = false;  ///< By durations that are just as the model says.
};

struct Unknowns {
  std::vector<Unknown> all;
  std::vector<FluentSlot> idle_constants;  ///< Those that cannot bear on the evidence.
  std::vector<FluentSlot> states;          ///< The flowing fluents in which errors can grow, in order.
};

Unknowns find_unknowns(const Replay& replay, const Evidence& evidence, const Record& record,
                       const Options& options);

}  // namespace skua::fitting
