#include "planner/pddl/excerpts.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

std::string_view without_leading_comments(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
    if (!text.starts_with(';')) return text;
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
}

/// Whether the text starts with these tokens, in any letter case.
bool opens_with(std::string_view text, std::initializer_list<std::string_view> tokens) {
  for (const std::string_view token : tokens) {
    text = without_leading_comments(text);
    if (lower_case(text.substr(0, token.size())) != token) return false;
    text.remove_prefix(token.size());
  }
  return true;
}

bool opens_definition(std::string_view text, std::string_view kind) {
  return opens_with(text, {"(", "define", "(", kind});
}

/// The text, cut before each definition but the first.
std::vector<std::string_view> cut_at_definitions(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  bool is_first = true;
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (text[place] == ';') {
      place = std::min(text.find('\n', place), text.size());
    } else if (text[place] == '(' && opens_with(text.substr(place), {"(", "define", "("}) &&
               !std::exchange(is_first, false)) {
      parts.push_back(text.substr(start, place - start));
      start = place;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

std::vector<std::string_view> code_of(const SourceFile& file) {
  std::vector<std::string_view> blocks = fenced_blocks(file.text);
  if (blocks.empty()) blocks.emplace_back(file.text);
  return blocks;
}

}  // namespace

std::vector<std::string_view> fenced_blocks(std::string_view text) {
  std::vector<std::string_view> blocks;
  if (text.find("```") == std::string_view::npos && text.find("~~~") == std::string_view::npos) return blocks;
  std::string_view fence;
  const char* start = nullptr;
  for (const std::string_view line : split(text, '\n')) {
    std::string_view code = line;
    if (fence.empty() && (line.starts_with("```") || line.starts_with("~~~"))) {
      fence = line.substr(0, line.find_first_not_of(line.front()));
      // The name of a language may follow the fence, and so may the code itself.
      code = line.substr(std::min(line.find('('), line.size()));
      start = code.data();
      if (code.empty() && line.substr(fence.size()).ends_with(fence)) fence = {};  // It is inline code.
    }
    if (fence.empty() || !code.ends_with(fence) || code.starts_with(';')) continue;
    blocks.emplace_back(start, code.data() + (code.find_last_not_of(fence.front()) + 1));  // npos + 1 is 0.
    fence = {};
  }
  if (fence.empty()) return blocks;
  // A lone fence at the very end closes a block whose opening was cut off.
  const std::string_view rest(start, text.data() + text.size());
  blocks.push_back(blocks.empty() && trim(rest).empty() ? std::string_view(text.data(), fence.data()) : rest);
  return blocks;
}

SourceFile keep_only(const SourceFile& file, std::string_view part) {
  SourceFile copy = file;
  std::ranges::replace_if(
      copy.text, [](char byte) { return byte != '\n'; }, ' ');
  copy.text.replace(file.position_of(part).offset, part.size(), part);
  return copy;
}

bool defines(std::string_view text, std::string_view kind) {
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (text[place] == '(' && opens_definition(text.substr(place), kind)) return true;
    if (text[place] == ';') place = std::min(text.find('\n', place), text.size());
  }
  return false;
}

bool file_defines(const SourceFile& file, std::string_view kind) {
  return std::ranges::any_of(code_of(file), [&](std::string_view block) { return defines(block, kind); });
}

Excerpt excerpt_of(const SourceFile& file, std::string_view kind) {
  const std::vector<std::string_view> blocks = code_of(file);
  Excerpt excerpt;
  std::optional<std::string_view> wanted;
  std::optional<std::string_view> other;
  for (const std::string_view block : blocks) {
    for (const std::string_view part : cut_at_definitions(block)) {
      if (defines(part, kind)) {
        if (wanted) {
          throw InputError(file, file.position_of(without_leading_comments(part)),
                           fmt::format("a second {0} starts here; put each {0} in a file of its own", kind));
        }
        wanted = part;
      } else if (defines(part, kind == "domain" ? "problem" : "domain")) {
        other = part;
      } else if (opens_with(part, {"(", ":"})) {
        excerpt.loose_sections.push_back(file.position_of(without_leading_comments(part)));
      }
    }
  }
  // With no such definition, the reader says what it finds in the likeliest place.
  const std::string_view chosen = wanted.value_or(other.value_or(blocks.front()));
  if (!wanted) excerpt.loose_sections.clear();
  if (chosen.size() < file.text.size()) excerpt.file = keep_only(file, chosen);
  return excerpt;
}

}  // namespace skua::pddl
