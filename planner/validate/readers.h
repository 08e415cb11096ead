#pragma once

#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

/// A fact or a fluent.
enum class Variable : std::uint32_t {};
/// Something that has to be looked at again when a variable changes.
enum class Watcher : std::uint32_t {};

inline Variable variable_of(FactSlot fact) {
  return static_cast<Variable>(2 * index(fact));
}
inline Variable variable_of(FluentSlot fluent) {
  return static_cast<Variable>(2 * index(fluent) + 1);
}

template <class Visit>
void for_each_variable(const Number& number, const Visit& visit) {
  if (number.kind == Number::Kind::fluent) visit(variable_of(number.fluent));
  for (const Number& operand : number.operands) for_each_variable(operand, visit);
}

template <class Visit>
void for_each_variable(const Test& test, const Visit& visit) {
  test.for_each_leaf([&](const Test& leaf) {
    if (leaf.kind == Test::Kind::fact) visit(variable_of(leaf.fact));
    for (const Number& side : leaf.sides) for_each_variable(side, visit);
  });
}

/// With the targets of its updates, as one that has no value blocks it.
template <class Visit>
void for_each_variable(const Change& change, const Visit& visit) {
  change.for_each_part([&](const Change& part) {
    for_each_variable(part.condition, visit);
    for (const NumericChange& numeric : part.numeric) {
      visit(variable_of(numeric.target));
      for_each_variable(numeric.value, visit);
    }
  });
}

/// Which watchers read which variables. The lists are linked within one array, so that a pair comes and goes
/// in constant time, and the simulator's copies are cheap.
class Readers {
 public:
  explicit Readers(const World& world)
      : by_variable_(2 * std::max(world.initial_facts.size(), world.initial_values.size()), kNone) {}

  std::size_t variable_count() const { return by_variable_.size(); }
  void add(Watcher watcher, Variable variable);
  /// Forgets all that it reads.
  void clear(Watcher watcher);

  template <class Visit>
  void for_each_reader(Variable variable, const Visit& visit) const {
    for (Place at = by_variable_[variable]; at != kNone; at = links_[at].next) visit(links_[at].watcher);
  }
  template <class Visit>
  void for_each_read(Watcher watcher, const Visit& visit) const {
    if (index(watcher) >= by_watcher_.size()) return;
    for (Place at = by_watcher_[watcher]; at != kNone; at = links_[at].sibling) visit(links_[at].variable);
  }

 private:
  enum class Place : std::uint32_t {};
  static constexpr Place kNone{std::numeric_limits<std::uint32_t>::max()};

  struct Link {
    Watcher watcher;
    Variable variable;
    Place previous, next;  ///< Among those of the variable.
    Place sibling;         ///< The next of the watcher, or the next that is free.
  };

  IdVector<Place, Link> links_;
  IdVector<Variable, Place> by_variable_;
  IdVector<Watcher, Place> by_watcher_;
  Place free_ = kNone;
};

}  // namespace skua::validation
