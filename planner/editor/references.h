#pragma once

#include "planner/editor/meaning.h"

namespace skua::editor {

struct Reference {
  DocumentPtr document;
  Span span;
  bool is_declaration = false;
};

/// The mentions of the same thing in the file itself.
std::vector<Reference> local_references(const Meanings& meanings, const Mention& mention);
/// The same in every file that can see it: a domain's names in all its problems and their plans.
std::vector<Reference> references_to(Workspace& workspace, const Meanings& meanings, const Mention& mention);

struct Renaming {
  std::vector<Reference> references;
  std::string name;
};

/// Throws std::invalid_argument if the new name is no name, or would change what a file means.
Renaming rename(Workspace& workspace, const Meanings& meanings, const Mention& mention,
                std::string_view typed);

}  // namespace skua::editor
