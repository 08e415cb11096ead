#pragma once

#include "planner/editor/document.h"

namespace skua::editor {

/// Changes only white space. It keeps the line breaks and indents each line by its place; and it adds a break
/// before a section or a field, and between the parts of a list that is too long for its line. There are no
/// edits for a plan, or for a text that is unbalanced or has prose in it.
std::vector<TextEdit> format(const Document& document, std::size_t indent_width);

}  // namespace skua::editor
