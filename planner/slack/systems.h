#pragma once

// What goes on between the steps of a plan, in parts that cannot affect each other. A system is made of
// processes, events and continuous effects, and of the conditions that watch them all the while. If the
// happenings that touch it keep their order, and their distances while it moves, it takes the same course.

#include <optional>
#include <set>
#include <vector>

#include "planner/slack/course.h"

namespace skua::slack {

using Variables = std::vector<validation::Variable>;

/// Adds what the formula reads and something may change, with what is behind its derived facts.
void add_reads(const validation::World& world, const validation::Test& test, Variables& reads);
void add_reads(const validation::World& world, const validation::Number& number, Variables& reads);

class Systems {
 public:
  using Places = std::vector<std::size_t>;

  /// A time that a constraint names.
  struct Deadline {
    double time;
    std::size_t system;
    bool binds_finish;  ///< It matters whether the plan ends before it.
  };

  /// An event that has not fired only watches. Whatever bears on no condition is left out.
  Systems(const Course& course, const std::set<const validation::Rule*>& fired);

  std::size_t size() const { return processes_.size(); }
  /// The systems that read or change it.
  const Places& fed_by(validation::Variable variable) const { return fed_[variable]; }
  std::optional<std::size_t> changing(validation::Variable variable) const { return changing_[variable]; }
  /// By its continuous effects, and by its `over all` conditions.
  const Places& driven_by(std::size_t step) const { return driven_[step]; }
  const Places& watched_by(std::size_t step) const { return watched_[step]; }
  /// Whether the passing of time makes a difference to it just now.
  bool is_moving(std::size_t system, const validation::Execution& execution) const;

  std::vector<Deadline> deadlines;
  Places guarded;  ///< They could spoil the plan for as long as it lasts.

 private:
  void add_times(const pddl::Trajectory& trajectory, std::size_t system);

  IdVector<validation::Variable, Places> fed_;
  IdVector<validation::Variable, std::optional<std::size_t>> changing_;
  std::vector<Places> driven_;
  std::vector<Places> watched_;
  std::vector<std::vector<const validation::Rule*>> processes_;
  std::set<std::size_t> timers_;  ///< They count the time since something happened.
};

}  // namespace skua::slack
