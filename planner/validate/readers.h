#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "planner/validate/world.h"

namespace skua::validation {

/// A fact, the value of a fluent, or a fluent as something that is added to.
enum class Variable : std::uint32_t {};
/// Something that has to be looked at again when a variable changes.
enum class Watcher : std::uint32_t {};

inline Variable variable_of(FactSlot fact) {
  return static_cast<Variable>(3 * index(fact));
}
inline Variable variable_of(FluentSlot fluent) {
  return static_cast<Variable>(3 * index(fluent) + 1);
}
/// To add to a value is to ask only whether there is one, so a common total does not tie its sources
/// together.
inline Variable sum_of(FluentSlot fluent) {
  return static_cast<Variable>(3 * index(fluent) + 2);
}
/// Empty unless it is the value of a fluent.
inline std::optional<FluentSlot> fluent_of(Variable variable) {
  return index(variable) % 3 == 1 ? std::optional(static_cast<FluentSlot>(index(variable) / 3))
                                  : std::nullopt;
}

/// Of a number or a test.
template <class Formula, class Visit>
void for_each_variable(const Formula& formula, const Visit& visit) {
  reads_any(formula, [&](auto slot) {
    visit(variable_of(slot));
    return false;
  });
}

template <class Visit>
void for_each_variable(const Change& change, const Visit& visit) {
  change.for_each_part([&](const Change& part) {
    for_each_variable(part.condition, visit);
    for (const NumericChange& numeric : part.numeric) {
      visit(pddl::is_additive(numeric.update) ? sum_of(numeric.target) : variable_of(numeric.target));
      for_each_variable(numeric.value, visit);
    }
  });
}

/// Which watchers read which variables. The lists are linked within one array, so that a pair comes and goes
/// in constant time, and the simulator's copies are cheap.
class Readers {
 public:
  explicit Readers(const World& world)
      : by_variable_(3 * std::max(world.initial_facts.size(), world.initial_values.size()), kNone) {}

  std::size_t variable_count() const { return by_variable_.size(); }
  bool is_read(Variable variable) const { return by_variable_[variable] != kNone; }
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
