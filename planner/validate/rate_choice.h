#pragma once

// Which rates apply from an instant on. A process whose condition is on its boundary runs if the condition
// holds just afterwards, which in turn depends on what runs.

#include <deque>
#include <vector>

#include "planner/validate/execution.h"
#include "planner/validate/lookahead.h"

namespace skua::validation {

class RateChoice;

/// The execution's values as they stand or are being tried, with a judge for their instant and one for just
/// after.
struct Moment {
  /// The state follows the `boundaries`.
  Moment(Execution& execution, const RateChoice& choice, const std::vector<const Test*>& boundaries);
  Moment(const Moment&) = delete;
  Moment& operator=(const Moment&) = delete;
  ~Moment() = default;

  Lookahead lookahead;
  Judge now;
  Judge after;
  /// As `after`, for a state that is a little above or below the boundaries. Empty if there are none.
  std::optional<Judge> above;
  std::optional<Judge> below;
};

/// One set of rates, and the tests that switch it on.
struct Source {
  const Rule* process;  ///< Null for a durative action.
  std::vector<const Test*> conditions;
  const Change* change;
  bool is_on = false;
  bool is_suppressed = false;
  /// If it is on for only one side of a boundary: whether that is above.
  std::optional<bool> is_above = std::nullopt;

  bool is_wanted(const Judge& judge) const;
  /// For at least a part of the time.
  bool is_wanted_after(const Moment& moment) const;
};

class RateChoice {
 public:
  explicit RateChoice(Execution& execution) : execution_(execution) {}

  /// For the execution's present state. Throws Failure.
  void choose();
  bool is_followed(const Test& comparison) const;

  /// All that the rates may affect, and the places of the derivations among that.
  Watchers affected;
  std::vector<std::size_t> derivations;
  std::vector<Source> sources;
  Rates rates;
  /// The comparisons whose boundaries the state follows, and the tests that hold for as long as it can.
  std::vector<const Test*> boundaries;
  std::vector<Test> limits;

 private:
  void list_sources();
  void add_sources(const Rule* process, std::vector<const Test*> conditions, const Change& change);
  /// With those behind the derived facts that it reads.
  std::vector<const Test*> comparisons_of(const Source& source) const;
  std::optional<std::size_t> boundary_of(const Source& source) const;
  /// Returns the place of a boundary that cannot be followed, if there is one.
  std::optional<std::size_t> collect_rates();
  bool correct(const Moment& moment);
  /// A comparison on whose boundary a source switches itself off, and would at once be switched on again.
  const Test* find_chatter();
  const Test* find_standoff();
  [[noreturn]] void fail() const;

  Execution& execution_;
  std::deque<NumericChange> weighed_;
  const Source* culprit_ = nullptr;
};

}  // namespace skua::validation
