#pragma once

// The effects that could make one false fact or comparison true.

#include "planner/validate/achievers.h"

namespace skua::validation {

struct Remedy : Contribution {
  std::string change{};     ///< Such as "raise (level)". Empty for a fact.
  double span = 0;          ///< The flows take at least this long to get there.
  bool is_opposed = false;  ///< In the present state it has the opposite effect.
};

struct Remedies {
  std::vector<Remedy> all;
  std::string why_none{};  ///< If there is none for a comparison: a clause that says so.
};

/// The test is a leaf, and false in the state of the achievers.
Remedies remedies_for(const Test& test, Achievers& achievers);

/// For a comparison that holds, and that a clock will make false whatever is done: how long that takes.
std::optional<double> time_left(const Test& test, Achievers& achievers);

/// What each running process does to the fluent, which shows where they cancel. Empty if none runs.
std::string describe_rates(FluentSlot fluent, const Achievers& achievers);

}  // namespace skua::validation
