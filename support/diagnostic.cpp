#include "support/diagnostic.h"

#include <algorithm>

#include <fmt/format.h>

namespace skua {
namespace {

constexpr std::size_t kMaxErrors = 20;
constexpr std::size_t kMaxWarnings = 100;
constexpr std::size_t kExcerptReachBytes = 100;
constexpr std::size_t kMaxMessageBytes = 1000;

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

// Control bytes from a file must not reach the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7F; }, '?');
  return text;
}

std::string make_excerpt(std::string_view line, std::size_t caret) {
  std::size_t first = caret > kExcerptReachBytes ? caret - kExcerptReachBytes : 0;
  std::size_t last = std::min(line.size(), caret + kExcerptReachBytes);
  while (first < caret && continues_character(line[first])) ++first;
  while (last > caret && last < line.size() && continues_character(line[last])) --last;
  std::string padding;
  for (const char byte : line.substr(first, caret - first)) {
    if (!continues_character(byte)) padding += byte == '\t' ? '\t' : ' ';
  }
  return fmt::format("{}\n{}^\n", printable(std::string(line.substr(first, last - first))), padding);
}

std::string render_all(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += diagnostic.render();
  return text;
}

}  // namespace

Diagnostic::Diagnostic(Severity level, const SourceFile& file, SourcePosition position, std::string text)
    : severity(level), path(file.path), message(printable(std::move(text))) {
  if (message.size() > kMaxMessageBytes) message = message.substr(0, kMaxMessageBytes) + "...";
  const std::string_view all = file.text;
  const std::string_view before = all.substr(0, position.offset);
  const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0.
  line += static_cast<std::size_t>(std::ranges::count(before, '\n'));
  for (const char byte : before.substr(line_start)) column += continues_character(byte) ? 0 : 1;
  const std::string_view whole_line = all.substr(line_start, all.find('\n', line_start) - line_start);
  if (!whole_line.empty()) excerpt = make_excerpt(whole_line, before.size() - line_start);
}

std::string Diagnostic::render() const {
  return fmt::format("{}:{}:{}: {}: {}\n{}", path, line, column,
                     severity == Severity::error ? "error" : "warning", message, excerpt);
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(render_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(const SourceFile& file, SourcePosition position, std::string message)
    : InputError({Diagnostic(Severity::error, file, position, std::move(message))}) {}

void Diagnostics::error(const SourceFile& file, SourcePosition position, std::string message) {
  all_.emplace_back(Severity::error, file, position, std::move(message));
  if (++errors_ >= kMaxErrors) throw InputError(all_);
}

void Diagnostics::warning(const SourceFile& file, SourcePosition position, std::string message) {
  const std::size_t warnings = all_.size() - errors_;
  if (warnings > kMaxWarnings) return;
  all_.emplace_back(Severity::warning, file, position,
                    warnings == kMaxWarnings ? "more warnings follow and are not shown" : std::move(message));
}

void Diagnostics::throw_if_errors() const {
  if (errors_ > 0) throw InputError(all_);
}

std::vector<Diagnostic> Diagnostics::as_errors() const {
  std::vector<Diagnostic> errors = all_;
  for (Diagnostic& diagnostic : errors) diagnostic.severity = Severity::error;
  return errors;
}

}  // namespace skua
