#pragma once

#include <string>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "planner/search/open_list.h"
#include "support/work.h"

namespace skua::search {

/// One search from the initial state, as a value: which driver runs, and with which parts.
struct Stage {
  std::string driver;  ///< A name from the registry in drivers.cpp.
  /// The first is the search's main guide: a new low of its estimate counts as progress.
  std::vector<heuristics::EvaluatorSpec> evaluators{};
  /// For the greedy drivers.
  OpenListSpec open_list{};
  /// For A*, the weight of the cost so far beside the estimate. With 0 the order is greedy, and costs only
  /// prune and reopen.
  double cost_weight = 1;
  /// Whether to drop states that cost as much as a plan that is known, which is sound only if costs never
  /// fall.
  bool prunes_by_cost = false;
  /// It goes on after its first plan, even if any plan would do.
  bool runs_to_end = false;
  /// The driver gives up after about this many expansions.
  std::size_t max_expansions = SIZE_MAX;
  Work max_work = SIZE_MAX;

  // For the driver that looks ahead.
  /// It gives up after this many expansions in a row that bring no estimate to a new low.
  std::size_t patience = SIZE_MAX;
  bool looks_ahead = false;
  /// How often a state may be opened again because a new path to it has an earlier schedule.
  std::uint32_t reopenings = 0;
  /// Any other schedule reopens a state, earlier or not.
  bool reopens_any = false;
};

/// In one line of text.
std::string describe(const Stage& stage);

}  // namespace skua::search
