#pragma once

// A greedy search that has gone astray seldom recovers, while another order of ties or of goals often has no
// trouble. So width searches follow one another, each with more patience and with what the others have
// learnt.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "planner/search/statistics.h"
#include "planner/search/transition_system.h"
#include "support/type_cache.h"

namespace skua::width {

struct Options {
  /// Every state gets a relaxed plan, which orders further queues. Otherwise few do, and states that are too
  /// wide are dropped.
  bool is_guided = false;
  bool counts_landmarks = true;
  bool counts_pairs = true;
  bool finds_mutexes = true;
  bool reorders_goals = true;
  std::size_t most_nogoods = 0;
  Work patience = 0;  ///< The first run ends after this much work without progress.
  std::uint64_t seed = 0;
};

struct Systems {
  std::unique_ptr<search::TransitionSystem> exact;
  /// If there is one, it has the same moves but keeps no schedule. It is searched until one of its plans
  /// cannot be scheduled.
  std::unique_ptr<search::TransitionSystem> unscheduled;
};

struct Found {
  pddl::Plan plan;
  std::vector<search::Move> moves;
};

class Finder {
 public:
  Finder() = default;
  Finder(const Finder&) = delete;
  Finder& operator=(const Finder&) = delete;
  virtual ~Finder() = default;

  /// Does a little work, and may add to the log. The plan is not validated.
  virtual std::optional<Found> step(std::string& log) = 0;
  /// More runs would find nothing. That proves nothing.
  virtual bool is_over() const = 0;
};

/// All that it refers to must outlive it. It keeps its surveys of the task in `tables`.
std::unique_ptr<Finder> make_finder(const dynamics::CompiledTask& task, Systems systems,
                                    const Options& options, TypeCache& tables, const Budget& budget,
                                    search::Statistics& statistics);

}  // namespace skua::width
