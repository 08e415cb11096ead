#pragma once

// Characters that have no place in PDDL or in a plan. Since a name may hold letters of any script, each of
// them would otherwise be read as a name, or as part of one.

#include <string_view>

#include "support/diagnostic.h"

namespace skua::pddl {

/// Records an error at each such character. `code` is a view into the file, with no comment in it.
void note_foreign_characters(const SourceFile& file, std::string_view code, Diagnostics& diagnostics);

/// Throws InputError for those outside comments.
void check_characters(const SourceFile& file);

}  // namespace skua::pddl
