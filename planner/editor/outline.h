#pragma once

// The lists and words of a text that may be half typed. The planner's reader refuses a text with a
// parenthesis too few or too many; an editor must go on working in it.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skua::editor {

/// A count of bytes from the start of a text.
using Offset = std::uint32_t;

struct Span {
  Offset begin = 0;
  Offset end = 0;

  /// A cursor just after a word is still on it.
  bool touches(Offset offset) const { return begin <= offset && offset <= end; }
  bool operator==(const Span&) const = default;
};

struct Form {
  Span span;
  std::string word{};  ///< In lower case; empty for a list.
  std::vector<Form> items{};

  bool is_list() const { return word.empty(); }
  /// The word at this place in a list, or nothing.
  std::string_view word_at(std::size_t place) const {
    return place < items.size() ? std::string_view(items[place].word) : std::string_view();
  }
  std::string_view head() const { return word_at(0); }
  std::span<const Form> from(std::size_t place) const {
    return std::span(items).subspan(std::min(place, items.size()));
  }
};

struct Outline {
  std::vector<Form> forms;
  std::vector<Span> comments;
  bool is_balanced = true;  ///< Otherwise some lists end where they probably should, and not where they do.
};

/// Takes any text. A keyword such as `(:action` or `:effect` shows how deep its place must be.
Outline outline_of(std::string_view text);

}  // namespace skua::editor
