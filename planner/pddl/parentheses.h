#pragma once

#include <cstddef>

#include "support/source_file.h"

namespace skua::pddl {

inline constexpr std::size_t kMaxNesting = 500;

/// Throws InputError for unbalanced parentheses, pointing at the likeliest culprit, for nesting deeper than
/// kMaxNesting, and for bytes that no text file holds.
void check_parentheses(const SourceFile& file);

}  // namespace skua::pddl
