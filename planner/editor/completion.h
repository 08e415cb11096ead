#pragma once

#include "planner/editor/meaning.h"

namespace skua::editor {

struct Offer {
  std::string word;
  std::string detail;
  std::optional<Kind> kind;  ///< Empty for a word of the language.
  bool needs_parentheses = false;
  bool takes_arguments = false;
};

struct Completion {
  Offset begin = 0;  ///< Of the word that is being typed.
  std::vector<Offer> offers{};
};

/// What may stand at the cursor, the likeliest first. An argument is offered only if it has the right type.
Completion complete(const Context& context, Offset cursor);

/// The predicate, function or action whose arguments the cursor is among.
struct Call {
  Declaration callee;
  std::size_t place = 0;
};
std::optional<Call> call_at(const Context& context, Offset cursor);

}  // namespace skua::editor
