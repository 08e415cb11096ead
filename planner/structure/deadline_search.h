#pragma once

#include <deque>

#include "planner/structure/relaxed_project.h"

namespace skua::structure {

/// Decides whether a relaxed project fits before a deadline. It branches on the order of two activities that
/// cannot overlap and then on start times, first where failures have been most frequent.
class DeadlineSearch {
 public:
  using Ticks = RelaxedProject::Ticks;
  enum class Answer : std::uint8_t { unknown, refuted, met };

  explicit DeadlineSearch(const RelaxedProject& project);

  void begin(Ticks deadline);
  /// Takes one decision or takes one back.
  Answer step();

  Work work = 0;

 private:
  using Job = RelaxedProject::Job;
  /// Two activities that cannot overlap.
  struct Pair {
    Job one;
    Job other;
    Ticks order = 0;  ///< 1 if `one` is first, -1 if `other` is, and 0 while that is open.
    double failures = 1;
  };
  /// Sets the order of a pair, or else the latest start of a job.
  struct Decision {
    Pair* pair = nullptr;
    Job job = 0;
    Ticks value = 0;
    std::size_t trail_size = 0;
  };

  void set(Ticks& place, Ticks value);
  bool raise(Job job, Ticks earliest);
  bool lower(Job job, Ticks latest);
  bool precede(Job first, Job second);
  bool propagate(Pair& pair);
  bool propagate_orders();
  void find_profile(const RelaxedProject::Pool& pool, const std::vector<Ticks>& starts);
  bool propagate(const RelaxedProject::Pool& pool);
  bool propagate();
  std::optional<Decision> choose_pair();
  std::optional<Decision> choose_start();
  bool take(const Decision& decision, bool is_negated);
  void undo(std::size_t trail_size);

  const RelaxedProject& project_;
  std::vector<Ticks> earliest_, latest_;
  std::vector<std::vector<Job>> predecessors_;
  std::vector<Pair> pairs_;
  std::vector<std::vector<std::size_t>> pairs_of_;
  std::vector<const RelaxedProject::Pool*> cumulatives_;  ///< The pools that the pairs do not cover.
  std::vector<double> failures_;                          ///< By job.
  std::vector<std::pair<Ticks*, Ticks>> trail_;
  std::vector<Decision> decisions_;
  std::deque<Job> changed_;
  std::vector<bool> is_changed_;
  std::vector<std::pair<Ticks, double>> profile_;
  bool has_failed_ = false;
  std::size_t until_restart_ = 0;
  std::size_t restart_interval_ = 0;
};

}  // namespace skua::structure
