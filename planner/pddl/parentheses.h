#pragma once

#include <cstddef>
#include <vector>

#include "support/source_file.h"

namespace skua::pddl {

inline constexpr std::size_t kMaxNesting = 500;

/// A closing parenthesis without which the file is balanced.
struct StrayParenthesis {
  SourcePosition position;
  bool is_at_end;  ///< Otherwise it would end the definition, and more sections follow.
};

/// Throws InputError for any other imbalance, pointing at the likeliest culprit, and for nesting deeper than
/// kMaxNesting.
std::vector<StrayParenthesis> check_parentheses(const SourceFile& file);

}  // namespace skua::pddl
