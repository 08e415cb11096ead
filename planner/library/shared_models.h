#pragma once

// The groundings that a task shares with its copies, which differ from it only in some initial values.

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"

namespace skua::model {
class Model;
}

namespace skua::library {

/// Any thread may use it.
class SharedModels {
 public:
  /// A model of the task for one solver, which is kept for the next when that lets go of it. The task must
  /// differ from the others only in the values of the `open` functions. This must outlive the model.
  std::shared_ptr<model::Model> lend(const pddl::Task& task, const std::set<std::string>& open,
                                     const pddl::TimeModel& time, std::optional<double> horizon);
  std::size_t groundings() const;

 private:
  struct Kept {
    std::set<std::string> open;
    std::shared_ptr<model::Model> model;
  };

  void take_back(Kept kept, std::size_t groundings_before);

  mutable std::mutex mutex_;
  std::vector<Kept> idle_;  ///< The last to come back is last.
  std::size_t groundings_ = 0;
};

/// A task's part in that. A copy may be changed in any way, so it begins with models of its own.
struct Sharing {
  Sharing() = default;
  Sharing(const Sharing& /*other*/) {}
  Sharing& operator=(const Sharing&) = delete;
  ~Sharing() = default;

  std::set<std::string> open{};
  std::shared_ptr<SharedModels> models = std::make_shared<SharedModels>();
};

}  // namespace skua::library
