#pragma once

// All that an operator needs, as tests of the state before it. Where that state does not tell, they ask too
// little, so a need that can never be met does rule the operator out.

#include <vector>

#include "planner/validate/judge.h"

namespace skua::validation {

enum class When : std::uint8_t { start, throughout, end };

struct Need {
  /// What rules the operator out in every state, though the test may hold.
  enum class Clash : std::uint8_t { none, own_start, constraint };

  Test test;
  When when = When::start;
  const void* origin = nullptr;  ///< The part of the model that it is an instance of, if one is.
  Clash clash = Clash::none;
};

/// One need for each conjunct.
void append_needs(const Test& test, When when, const void* origin, std::vector<Need>& needs);

struct DurationRange {
  double shortest = 0;
  bool is_exact = false;  ///< It is always that.
};

/// The bounds must have values, and leave room for a duration.
DurationRange append_duration_needs(World& world, const pddl::DurativeAction& action,
                                    const World::Context& context, std::vector<Need>& needs);
/// The constants that its effects compute with must have values.
void append_value_needs(const World& world, const Change& change, std::vector<Need>& needs);

/// The conjuncts of the constraints that hold at every instant. Empty if they are very many.
std::vector<Test> limits_of(const World& world);
void append_limit_needs(const World& world, const std::vector<Test>& limits, const Change& start,
                        const Change& end, std::vector<Need>& needs);

/// Rewrites the later needs of a durative action by what it does itself before they are tested.
void regress_to_start(const World& world, const Judge& judge, const Change& start, const Change& flow,
                      DurationRange range, std::vector<Need>& needs);
/// The same for a test at some time after the change.
Test later_than(Test test, const Change& change);

/// Whether the unconditional effects leave the fact with this truth.
bool makes(const Change& change, FactSlot fact, bool truth);
/// Whether it reads nothing that can change, but perhaps `except`.
bool is_fixed(const World& world, const Number& number, std::optional<FluentSlot> except = std::nullopt);
bool is_fixed(const World& world, const Test& test, std::optional<FluentSlot> except = std::nullopt);

}  // namespace skua::validation
