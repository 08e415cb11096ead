#pragma once

#include <span>
#include <vector>

#include "planner/lifted/join.h"

namespace skua::lifted {

/// An action with its arguments.
struct Step {
  const Schema* schema = nullptr;
  Objects arguments;
};

class StepList {
 public:
  /// The parameters are the first of the objects.
  void add(const Schema& schema, Objects objects) {
    starts_.emplace_back(&schema, objects_.size());
    const Objects arguments = objects.first(schema.parameters());
    objects_.insert(objects_.end(), arguments.begin(), arguments.end());
  }
  /// Valid until the next is added.
  Step operator[](std::size_t i) const {
    const auto [schema, first] = starts_[i];
    return {schema, Objects(objects_).subspan(first, schema->parameters())};
  }
  std::size_t size() const { return starts_.size(); }
  void clear() {
    starts_.clear();
    objects_.clear();
  }

 private:
  std::vector<std::pair<const Schema*, std::size_t>> starts_;
  std::vector<ObjectId> objects_;
};

/// The value that an atom has on the other side of a step.
struct Change {
  AtomId atom;
  double value;
};
using Changes = std::vector<Change>;

/// The state, and what steps do to it.
class World {
 public:
  World(const Task& of, const Budget& budget);

  bool is_applicable(Step step);
  /// For a step whose precondition holds. Returns the time that it takes, which is 1 in a task without time,
  /// or nothing if it fails on the way. The state stays as it was, but the rows may be in another order.
  std::optional<double> find_changes(Step step, Changes& changes);
  /// Swaps the values with those of the state, and so both takes a step and takes it back.
  void exchange(std::span<Change> changes);
  /// Brings the derived facts up to date. It is due between an exchange and a query.
  void derive();

  bool holds(const Schema& goal) { return join.has_match(goal, goal.precondition); }
  /// The metric, negated if it is to be maximised. Without one, the time.
  double cost(double time);

  const Task& task;
  Tables tables;
  Join join;
  /// Some step has changed a fluent twice, in ways whose order matters.
  bool has_met_conflict = false;

 private:
  void bind(Step step);
  bool choose_duration(const Schema& schema);
  /// The change of this atom, which is added if it is new.
  std::pair<Change&, bool> change_of(AtomId atom, Changes& changes);
  bool collect(const Effect& effect, Changes& changes);
  bool collect(const Schema& schema, const std::vector<Effect>& effects, Changes& changes);
  bool add_end(Step step, Changes& changes);
  bool derive_by(const Schema& axiom);

  std::vector<std::uint32_t> places_;  ///< Of each atom among the changes, if the change there is its own.
  Changes at_end_;
  std::vector<AtomId> derived_;
  bool is_derived_ = false;
};

}  // namespace skua::lifted
