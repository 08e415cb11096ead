#pragma once

// The library's side of a search: from a snapshot of a World to a Plan.

#include <atomic>
#include <future>

#include <skua/planner.h>

#include "planner/library/translation.h"
#include "planner/model/model.h"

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

/// It is a Task as it stands, so that planning copies nothing.
struct Snapshot : Task::Data {
  using Data::Data;

  std::vector<Object> game_objects;
  std::vector<Wish> wishes;
};

/// The groundings that a world keeps from one plan to the next. They serve one job at a time, and only while
/// the objects and the metric stay the same.
struct Models {
  model::OpenSymbols symbols;
  std::shared_ptr<std::atomic<std::size_t>> groundings;
  std::unique_ptr<model::Model> plain{};
  std::unique_ptr<model::Model> wishing{};
  std::vector<Wish> wishes{};  ///< That `wishing` was made for.
};

}  // namespace library

class Planning::Job {
 public:
  Job(std::shared_ptr<library::Models> models, std::shared_ptr<const library::Snapshot> snapshot,
      const SolveOptions& options);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  /// From now on it runs on a thread of its own.
  void run_in_background();
  bool is_done() const;
  bool advance(Seconds slice);
  void cancel() { stop_.request_stop(); }
  Plan get();

 private:
  void begin();
  solver::Options inner_options();
  void begin_solver(const pddl::Task& task, std::unique_ptr<model::Model>& model,
                    const solver::Options& options);
  /// Returns whether it is done.
  bool work_for(Work work);
  void take_result();
  void raise(solver::Solution& solution);
  void release();

  std::shared_ptr<library::Models> models_;
  std::shared_ptr<const library::Snapshot> snapshot_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_cancel_;
  std::optional<library::Translation> call_;

  // With wishes.
  std::optional<pddl::Task> judged_;  ///< With each as a preference.
  pddl::Expression price_;            ///< Of those that are not met.
  std::optional<lower::Lowered> lowered_;
  pddl::Violated violated_;                 ///< By the solution that was last raised, wishes included.
  std::unique_ptr<model::Model> refining_;  ///< For the best plan that meets wishes of the same worth.

  model::Model* model_ = nullptr;
  std::size_t groundings_before_ = 0;
  std::optional<repair::Repairer> solver_;
  Plan plan_;
  std::exception_ptr failure_;
  std::atomic<bool> is_done_ = false;
  std::future<void> background_;  ///< It is last, so that its thread has ended before the rest is destroyed.
};

}  // namespace skua
