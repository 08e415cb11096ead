#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "planner/editor/names.h"

namespace skua::editor {

/// A word of the language.
struct Keyword {
  std::string_view word;
  std::vector<Slot> slots;  ///< Where it is offered.
  std::string_view meaning;
};

std::span<const Keyword> glossary();
/// Null for any other word.
const Keyword* keyword_named(std::string_view word);

}  // namespace skua::editor
