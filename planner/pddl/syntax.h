#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/parentheses.h"
#include "support/budget.h"
#include "support/source_file.h"

namespace skua::pddl {

/// A word or a parenthesised list, before any name is resolved.
struct Syntax {
  enum class Kind : std::uint8_t { list, symbol, number };
  Kind kind = Kind::list;
  SourcePosition position;
  double number = 0;
  std::string text;  ///< In lower case; empty for a list.
  std::vector<Syntax> items;

  bool is_list() const { return kind == Kind::list; }
  /// The first word of a list, or nothing.
  std::string_view head() const { return items.empty() ? std::string_view() : items.front().text; }
  /// The items of a list after the first.
  std::span<const Syntax> tail() const { return std::span(items).subspan(items.empty() ? 0 : 1); }
};

/// The top-level forms of a file. Throws InputError.
std::vector<Syntax> parse_syntax(const SourceFile& file, const Budget& budget);
/// The same, but it passes over stray closing parentheses, and lists them.
std::vector<Syntax> parse_syntax(const SourceFile& file, const Budget& budget,
                                 std::vector<StrayParenthesis>& strays);

}  // namespace skua::pddl
