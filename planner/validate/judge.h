#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

/// Decides tests in one state. The facts and values must outlive it.
class Judge {
 public:
  /// The way in which the difference of a comparison is about to move, as 1, -1 or 0, if it is on its
  /// boundary.
  using Departure = std::function<std::optional<int>(const Test&)>;

  Judge(const Facts& facts, const Values& values) : facts_(&facts), values_(&values) {}
  /// Judges the moment just after the state.
  Judge just_after(Departure departure) const;
  /// Lets strict comparisons hold on their boundary.
  Judge with_boundaries() const;
  /// Works out the derived facts anew under this judge's view of comparisons.
  Judge deriving(const std::vector<Derivation>& derivations) const;
  /// Only by the rules at these places, in order. With a rule must come all that read or derive its head.
  Judge deriving(const std::vector<Derivation>& derivations, std::span<const std::size_t> places) const;

  bool holds(const Test& test) const;
  const Facts& facts() const { return derived_ ? *derived_ : *facts_; }
  const Values& values() const { return *values_; }

 private:
  bool comparison_holds(const Test& test) const;

  const Facts* facts_;
  const Values* values_;
  std::optional<Facts> derived_;
  Departure departure_;
  bool includes_boundaries_ = false;
};

/// Visits the parts of a change whose conditions hold.
template <class Visit>
void for_each_applying(const Change& change, const Judge& judge, const Visit& visit) {
  if (!judge.holds(change.condition)) return;
  visit(change);
  for (const Change& part : change.conditional) for_each_applying(part, judge, visit);
}

/// The first applying update that computes with a missing value, or null.
const NumericChange* find_undefined(const Change& change, const Judge& judge);

/// Replaces each `at start` test by its truth now.
void fix_at_start(Change& change, const Judge& judge);

void collect_fluents(const Number& number, std::vector<FluentSlot>& fluents);
std::vector<FluentSlot> fluents_of(const Test& test);
/// Whether some part of the change writes what the test reads.
bool writes(const Change& change, const Test& test);

}  // namespace skua::validation
