#pragma once

// A file may hold more than its reader wants: Markdown around the code, or both a domain and a problem. What
// is not wanted is overwritten with spaces, so that every position still points into the user's file.

#include <optional>
#include <string_view>
#include <vector>

#include "support/source_file.h"

namespace skua::pddl {

/// The insides of Markdown's code fences. There are none unless the text is Markdown.
std::vector<std::string_view> fenced_blocks(std::string_view text);

/// A copy of the file that is blank but for `part`, which is a view into it.
SourceFile keep_only(const SourceFile& file, std::string_view part);

/// Whether the text has a `(define (KIND ...` outside its comments. `kind` is "domain" or "problem".
bool defines(std::string_view text, std::string_view kind);

/// The same, but in Markdown only the code counts.
bool file_defines(const SourceFile& file, std::string_view kind);

struct Excerpt {
  std::optional<SourceFile> file;  ///< Empty if the whole file is to be read.
  /// Blocks of Markdown that hold sections such as `(:action ...)`, but are part of no definition.
  std::vector<SourcePosition> loose_sections;
};

/// The file's definition of a `kind`. Throws InputError if it has several.
Excerpt excerpt_of(const SourceFile& file, std::string_view kind);

}  // namespace skua::pddl
