#pragma once

// The library's side of a search: from a snapshot of a World to a Plan.

#include <atomic>

#include <skua/planner.h>

#include "planner/search/replanner.h"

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
  Engine(search::Replanner replanner, std::shared_ptr<std::atomic<std::size_t>> groundings);
  Plan plan(const Snapshot& snapshot, const PlanOptions& options, const Budget& budget);

 private:
  search::Result solve(search::Replanner& replanner, const pddl::Task& task, const search::Options& options,
                       const Budget& budget);
  Plan select_wishes(const Snapshot& snapshot, search::Options options, const Budget& budget);

  search::Replanner replanner_;
  std::optional<search::Replanner> selector_;
  std::vector<Wish> selected_from_;
  std::shared_ptr<std::atomic<std::size_t>> groundings_;
};

/// Turns the errors of the planner's parts into skua::Error.
template <class Work>
auto with_plain_errors(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(error.what());
  } catch (const std::invalid_argument& error) {
    throw Error(error.what());
  }
}

}  // namespace library
}  // namespace skua
