#pragma once

// What the goals of a task are about, and which part each object plays. It is found by what the actions do,
// and only guides the cutting: a wrong guess costs time, and never makes a plan invalid.

#include <memory>
#include <optional>
#include <vector>

#include "planner/lifted/task.h"
#include "support/budget.h"

namespace skua::pieces {

using lifted::RelationId;
using pddl::ObjectId;

enum class GoalId : std::uint32_t {};
/// The objects with the same types and the same static properties.
enum class SortId : std::uint32_t {};
/// The goals that say the same thing of the same sort of object.
enum class KindId : std::uint32_t {};

/// Whether plans for its parts can be joined: nothing happens by itself, is derived, or must hold throughout.
bool can_cut(const pddl::Task& task);

struct Survey {
  /// Null if the task has too many goals, or variables in one schema. It must be one that can be cut, and
  /// must need no lowering.
  static std::unique_ptr<Survey> of(const pddl::Task& task, const Budget& budget);

  struct Role {
    SortId sort{};
    bool is_always_in = false;  ///< The domain names it, or a quantifier ranges over it.
    bool is_node = false;       ///< Static facts link the objects of its sort, as roads do places.
    bool has_state = false;     ///< At first some fluent or fact belongs to it.
    std::optional<KindId> subject_of = std::nullopt;
  };
  struct Goal {
    std::vector<ObjectId> objects;
    std::vector<ObjectId> subjects{};  ///< Those that it is about: the parcel, and not its destination.
    KindId kind{};
    std::vector<GoalId> siblings{};  ///< The few of other kinds with the same subjects.
  };

  const pddl::Condition& condition_of(GoalId goal) const { return source.problem.goal.children[index(goal)]; }
  const lifted::Schema& schema_of(GoalId goal) const { return task.goals[index(goal)]; }

  pddl::Task source;  ///< Its goal is a conjunction with one child for each of `goals`.
  lifted::Task task{};
  IdVector<ObjectId, Role> roles{};
  IdVector<SortId, std::vector<ObjectId>> sorts{};
  IdVector<GoalId, Goal> goals{};
  IdVector<KindId, std::vector<GoalId>> kinds{};
  /// The places of a relation whose object a fact belongs to: whatever adds the fact takes another from it.
  IdVector<RelationId, std::vector<std::size_t>> owning_places{};
};

}  // namespace skua::pieces
