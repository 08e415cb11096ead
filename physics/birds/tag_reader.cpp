#include "physics/birds/tag_reader.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMaxAttributes = 100;
constexpr std::array<std::string_view, 4> kFormulaAttributes = {"ax", "ay", "dx", "dy"};

SourcePosition position_at(std::size_t offset) {
  return {static_cast<std::uint32_t>(offset)};
}

}  // namespace

void TagReader::fail(std::size_t offset, std::string message) const {
  throw InputError(file_, position_at(offset), std::move(message));
}

bool TagReader::take(std::string_view expected) {
  if (!text_.substr(offset_).starts_with(expected)) return false;
  offset_ += expected.size();
  return true;
}

void TagReader::skip_space() {
  offset_ = std::min(text_.find_first_not_of(" \t\n", offset_), text_.size());
}

bool TagReader::skip_to_tag() {
  for (skip_space(); offset_ < text_.size(); skip_space()) {
    const std::size_t start = offset_;
    std::string_view ending;
    if (take("<!--")) {
      ending = "-->";
    } else if (take("<?") || take("<!")) {
      ending = ">";
    } else if (text_[offset_] == '<') {
      return true;
    } else {
      fail(offset_, "expected a tag here, such as <Level> or <Block .../>");
    }
    offset_ = text_.find(ending, offset_);
    if (offset_ == std::string_view::npos)
      fail(start, fmt::format("the file ends before the '{}' that closes this", ending));
    offset_ += ending.size();
  }
  return false;
}

std::string_view TagReader::take_name() {
  const std::size_t start = offset_;
  offset_ = std::min(text_.find_first_of(" \t\n<>/=\"'", offset_), text_.size());
  return text_.substr(start, offset_ - start);
}

Attribute TagReader::take_attribute() {
  const std::size_t start = offset_;
  const std::string_view name = take_name();
  if (name.empty()) fail(start, "expected an attribute, or the '>' that ends the tag");
  skip_space();
  const bool has_value = take("=");
  skip_space();
  const std::string_view quote = text_.substr(offset_, 1);
  if (!has_value || !(take("\"") || take("'"))) {
    fail(start, offset_ == text_.size() ? "the file ends inside this tag"
                                        : fmt::format("expected {}=\"VALUE\"", name));
  }
  const std::size_t first = offset_;
  // People write a comparison in a formula as it is, though XML forbids that.
  const bool is_formula = std::ranges::count(kFormulaAttributes, lower_case(name)) > 0;
  offset_ =
      std::min(text_.find_first_of(std::string(quote) + (is_formula ? "" : "<"), offset_), text_.size());
  const std::string_view value = text_.substr(first, offset_ - first);
  if (!take(quote))
    fail(first - 1,
         offset_ == text_.size() ? "the file ends inside this value" : "this quote is never closed");
  return {lower_case(name), trim(value), position_at(first)};
}

std::optional<Tag> TagReader::next() {
  if (!skip_to_tag()) return std::nullopt;
  Tag tag;
  tag.position = position_at(offset_++);
  tag.is_closing = take("/");
  tag.name = take_name();
  while (true) {
    skip_space();
    tag.is_empty = take("/");
    if (take(">")) return tag;
    if (offset_ == text_.size()) fail(tag.position.offset, "the file ends inside this tag");
    if (tag.attributes.size() == kMaxAttributes)
      fail(offset_, fmt::format("more attributes than the limit of {}", kMaxAttributes));
    Attribute attribute = take_attribute();
    if (std::ranges::count(tag.attributes, attribute.name, &Attribute::name) > 0) {
      fail(attribute.position.offset, fmt::format("'{}' is given twice", attribute.name));
    }
    tag.attributes.push_back(std::move(attribute));
  }
}

}  // namespace skua::birds
