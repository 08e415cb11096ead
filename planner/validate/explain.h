#pragma once

#include <string>

#include "planner/validate/judge.h"

namespace skua::validation {

/// The part of a failed test that is to blame, with its values: `(>= (fuel) 5), where (fuel) = 3`.
std::string explain(const World& world, const Test& test, const Judge& judge, const Values& shown);

/// That part itself.
const Test& blamed_part(const Test& test, const Judge& judge);

/// An update with its values.
std::string explain(const World& world, const NumericChange& change, const Values& values);

/// `, where (fuel) = 3`, or nothing if there are no fluents.
std::string list_values(const World& world, std::vector<FluentSlot> fluents, const Values& values);

/// The values that a rate reads, other than its own target: `, where (demand) = 30`.
std::string list_inputs(const World& world, const NumericChange& rate, const Values& values);

std::string write(const World& world, const Number& number);
std::string write(const World& world, const Test& test);

}  // namespace skua::validation
