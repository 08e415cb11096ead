#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_file.h"

namespace skua::birds {

struct Attribute {
  std::string name;  ///< In lower case.
  std::string_view value;
  SourcePosition position;  ///< Of the value.
};

struct Tag {
  std::string_view name;
  bool is_closing = false;  ///< `</name>`
  bool is_empty = false;    ///< `<name/>`
  std::vector<Attribute> attributes;
  SourcePosition position;
};

/// Reads XML as a flat run of tags, as the game does. Most level files leave tags unclosed, so no XML library
/// accepts them. Throws InputError.
class TagReader {
 public:
  explicit TagReader(const SourceFile& file) : file_(file), text_(file.text) {}
  std::optional<Tag> next();

 private:
  [[noreturn]] void fail(std::size_t offset, std::string message) const;
  bool take(std::string_view expected);
  void skip_space();
  bool skip_to_tag();
  std::string_view take_name();
  Attribute take_attribute();

  const SourceFile& file_;
  std::string_view text_;
  std::size_t offset_ = 0;
};

}  // namespace skua::birds
