#include "planner/pddl/parentheses.h"

#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "support/diagnostic.h"

namespace skua::pddl {
namespace {

/// Counting finds that a parenthesis is missing, but only at the end of the file. To find where, this
/// watches for keywords that stand too deep or too shallow, and for lines whose indentation says that a list
/// should have ended.
class Balance {
 public:
  explicit Balance(const SourceFile& file) : file_(&file), text_(file.text) {}

  std::vector<StrayParenthesis> check() {
    for (offset_ = 0; offset_ < text_.size(); ++offset_) read(text_[offset_]);
    if (open_.empty()) return std::move(strays_);
    if (!strays_.empty())
      fail(strays_.back().position.offset, "this parenthesis ends the definition too early");
    if (left_open_) fail(*left_open_, "this parenthesis is never closed");
    fail(open_.size() > 1 && outdented_ ? *outdented_ : open_.back().offset,
         "this parenthesis is still open at the end of the file");
  }

 private:
  static constexpr std::string_view kBlanks = " \t\n\v\f\r";

  struct Opening {
    std::size_t offset;
    std::size_t indent;
  };

  [[noreturn]] void fail(std::size_t offset, const std::string& message) const {
    throw InputError(*file_, {static_cast<std::uint32_t>(offset)}, message);
  }

  void read(char byte) {
    if (byte == ';') {
      offset_ = std::min(text_.find('\n', offset_), text_.size()) - 1;
    } else if (byte == '\n') {
      at_line_start_ = true;
      indent_ = 0;
    } else if (byte == ' ' || (byte >= '\t' && byte <= '\r')) {
      constexpr std::size_t kTabWidth = 8;
      if (at_line_start_) indent_ += byte == '\t' ? kTabWidth - indent_ % kTabWidth : 1;
    } else {
      read_visible(byte);
    }
  }

  void read_visible(char byte) {
    if (byte != ')' && !strays_.empty() && strays_.back().is_at_end)
      fail(strays_.back().position.offset, "this closing parenthesis has no opening one");
    if (at_line_start_ && byte != ')' && open_.size() > 1 && indent_ <= open_.back().indent && !outdented_) {
      outdented_ = open_.back().offset;
    }
    at_line_start_ = false;
    if (byte == '(') open();
    if (byte == ')') close();
    if (byte == ':') keyword();
  }

  void open() {
    if (open_.size() == kMaxNesting) {
      fail(offset_, fmt::format("parentheses are nested deeper than the limit of {}", kMaxNesting));
    }
    open_.push_back({offset_, indent_});
  }

  bool is_section_next() const {
    std::size_t next = offset_;
    for (const char wanted : {'(', ':'}) {
      next = text_.find_first_not_of(kBlanks, next + 1);
      while (next != std::string_view::npos && text_[next] == ';')
        next = text_.find_first_not_of(kBlanks, text_.find('\n', next));
      if (next == std::string_view::npos || text_[next] != wanted) return false;
    }
    return true;
  }

  void close() {
    if (open_.empty() && closed_early_) fail(*closed_early_, "this closing parenthesis is one too many");
    if (open_.empty() && !last_close_) fail(offset_, "this closing parenthesis has no opening one");
    if (open_.empty() || (open_.size() == 1 && !closed_early_ && is_section_next()))
      return strays_.push_back({{static_cast<std::uint32_t>(offset_)}, open_.empty()});
    open_.pop_back();
    last_close_ = offset_;
  }

  // A section such as (:action stands at depth 2, and so do its fields, such as :effect.
  void keyword() {
    constexpr std::size_t kKeywordDepth = 2;
    if (open_.size() < kKeywordDepth && !closed_early_) closed_early_ = last_close_;
    if (open_.size() > kKeywordDepth && !left_open_) {
      const bool starts_section = text_.find_first_not_of(kBlanks, open_.back().offset + 1) == offset_;
      const std::size_t innermost = open_[open_.size() - (starts_section ? 2 : 1)].offset;
      left_open_ = outdented_ && *outdented_ > innermost ? *outdented_ : innermost;
    }
    outdented_.reset();
  }

  const SourceFile* file_;
  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t indent_ = 0;
  bool at_line_start_ = true;
  std::vector<Opening> open_;
  std::vector<StrayParenthesis> strays_;
  std::optional<std::size_t> last_close_;
  std::optional<std::size_t> outdented_;
  std::optional<std::size_t> left_open_;
  std::optional<std::size_t> closed_early_;
};

}  // namespace

std::vector<StrayParenthesis> check_parentheses(const SourceFile& file) {
  return Balance(file).check();
}

}  // namespace skua::pddl
