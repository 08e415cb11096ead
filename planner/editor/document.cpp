#include "planner/editor/document.h"

#include <numeric>

#include "support/text.h"

namespace skua::editor {
namespace {

/// Of the character that starts with this byte of UTF-8. It is 0 for the bytes that follow.
std::size_t utf16_units(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if ((value & 0xC0U) == 0x80U) return 0;
  return value >= 0xF0U ? 2 : 1;
}

}  // namespace

std::size_t utf16_length(std::string_view text) {
  return std::transform_reduce(text.begin(), text.end(), std::size_t{0}, std::plus(), utf16_units);
}

Document::Document(std::string its_uri, SourcePtr its_source, bool holds_plan)
    : uri(std::move(its_uri)),
      source(std::move(its_source)),
      is_plan(holds_plan),
      outline(outline_of(text())),
      names(is_plan ? names_in_plan(text()) : names_in_model(outline)) {
  for (std::size_t end = text().find('\n'); end != std::string_view::npos; end = text().find('\n', end + 1))
    line_starts_.push_back(static_cast<Offset>(end + 1));
}

std::string_view Document::file_name() const {
  return std::string_view(source->path).substr(source->path.find_last_of("/:") + 1);
}

Span Document::line_span(std::size_t line) const {
  const auto size = static_cast<Offset>(text().size());
  if (line >= line_starts_.size()) return {size, size};
  return {line_starts_[line], line + 1 < line_starts_.size() ? line_starts_[line + 1] - 1 : size};
}

Position Document::position_of(Offset offset) const {
  const auto line =
      static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()) - 1;
  return {line, utf16_length(text_of({line_starts_[line], offset}))};
}

template <class Width>
Offset Document::advance(std::size_t line, std::size_t count, const Width& width_of) const {
  auto [offset, end] = line_span(line);
  for (; offset < end && width_of(text()[offset]) <= count; ++offset) count -= width_of(text()[offset]);
  return offset;
}

Offset Document::offset_of(Position position) const {
  return advance(position.line, position.character, utf16_units);
}

Offset Document::offset_of(std::size_t line, std::size_t column) const {
  return advance(line - 1, column - 1, [](char byte) { return std::min<std::size_t>(utf16_units(byte), 1); });
}

Span Document::extent_at(Offset offset) const {
  if (const Mention* word = names.mention_at(offset); word != nullptr && word->span.begin == offset)
    return word->span;
  const Offset line_end = line_span(position_of(offset).line).end;
  for (std::span<const Form> forms = outline.forms;;) {
    const auto after =
        std::ranges::upper_bound(forms, offset, {}, [](const Form& form) { return form.span.begin; });
    if (after == forms.begin()) break;
    const Form& form = *std::prev(after);
    if (form.span.begin == offset) {
      const bool is_long = form.span.end > line_end && !form.head().empty();
      return {offset, std::min(is_long ? form.items.front().span.end : form.span.end, line_end)};
    }
    forms = form.items;
  }
  Offset end = std::min(offset + 1, line_end);
  while (end < line_end && utf16_units(text()[end]) == 0) ++end;
  return {offset, end};
}

std::string Document::comment_on(const Declaration& declaration) const {
  const auto comment_in = [&](std::size_t line) {
    const std::string_view whole = text_of(line_span(line));
    return trim(whole.substr(std::min(whole.find_first_not_of(';', whole.find(';')), whole.size())));
  };
  std::size_t line = position_of(declaration.span.begin).line;
  std::string comment(comment_in(line));
  if (!comment.empty() || declaration.kind == Kind::variable) return comment;
  while (line-- > 0 && trim(text_of(line_span(line))).starts_with(';'))
    comment.insert(0, std::string(comment_in(line)) + '\n');
  return std::string(trim(comment));
}

}  // namespace skua::editor
