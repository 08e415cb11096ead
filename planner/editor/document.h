#pragma once

#include <memory>

#include "planner/editor/names.h"
#include "support/source_file.h"

namespace skua::editor {

/// As the Language Server Protocol counts: from 0, and along a line in units of UTF-16.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};

std::size_t utf16_length(std::string_view text);

struct TextEdit {
  Span span;
  std::string text;
};

/// One version of a file.
class Document {
 public:
  Document(std::string its_uri, SourcePtr its_source, bool holds_plan);

  std::string_view text() const { return source->text; }
  std::string_view text_of(Span span) const { return text().substr(span.begin, span.end - span.begin); }
  /// The last part of its path.
  std::string_view file_name() const;

  Position position_of(Offset offset) const;
  /// A position past the end of its line or of the text stands for that end.
  Offset offset_of(Position position) const;
  /// The same for a line and a column as messages give them: from 1, and in characters.
  Offset offset_of(std::size_t line, std::size_t column) const;
  /// What to underline for a message about this place: the word or the list that starts there.
  Span extent_at(Offset offset) const;
  /// The comment after a declaration on its line, or else on the lines just above it.
  std::string comment_on(const Declaration& declaration) const;

  std::string uri;
  SourcePtr source;
  bool is_plan;
  Outline outline;
  Names names;

 private:
  Span line_span(std::size_t line) const;
  template <class Width>
  Offset advance(std::size_t line, std::size_t count, const Width& width_of) const;

  std::vector<Offset> line_starts_{0};
};

using DocumentPtr = std::shared_ptr<const Document>;

}  // namespace skua::editor
