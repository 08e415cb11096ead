#pragma once

// The library's side of a search: from a snapshot of a World to a Plan.

#include <atomic>

#include <skua/planner.h>

#include "planner/library/task_data.h"
#include "planner/solver/replanner.h"

namespace skua {

struct Domain::Data {
  pddl::Task task;
};

namespace library {

struct Wish {
  pddl::Atom atom;
  double worth;
  bool operator==(const Wish&) const = default;
};

struct Snapshot {
  pddl::Task task;
  std::vector<Object> objects;
  std::vector<Wish> wishes;
};

/// One search at a time. The objects and the metric must stay the same.
class Engine {
 public:
  Engine(solver::Replanner replanner, std::shared_ptr<std::atomic<std::size_t>> groundings);
  Plan plan(const Snapshot& snapshot, const PlanOptions& options, const Budget& budget);

 private:
  solver::Result solve(solver::Replanner& replanner, const pddl::Task& task, const solver::Options& options,
                       const Budget& budget);
  Plan select_wishes(const Snapshot& snapshot, solver::Options options, const Budget& budget);

  solver::Replanner replanner_;
  std::optional<solver::Replanner> selector_;
  std::vector<Wish> selected_from_;
  std::shared_ptr<std::atomic<std::size_t>> groundings_;
};

}  // namespace library
}  // namespace skua
