#include "planner/editor/outline.h"

#include "planner/pddl/parentheses.h"
#include "support/text.h"

namespace skua::editor {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";
constexpr std::size_t kDefinitionDepth = 1;
constexpr std::size_t kSectionDepth = 2;

class Outliner {
 public:
  explicit Outliner(std::string_view text) : text_(text), open_(1) {}

  Outline read() && {
    while ((next_ = end_of(text_.find_first_not_of(kWhiteSpace, next_))) < text_.size()) {
      if (text_[next_] == ';') {
        outline_.comments.push_back({next_, end_of(text_.find('\n', next_))});
        next_ = outline_.comments.back().end;
      } else if (text_[next_] == '(') {
        open();
      } else if (text_[next_] == ')') {
        ++next_;
        outline_.is_balanced &= depth() > 0;
        if (depth() > 0) close();
      } else {
        word();
      }
    }
    close_down_to(0);
    outline_.forms = std::move(open_.front().items);
    return std::move(outline_);
  }

 private:
  Offset end_of(std::size_t found) const { return static_cast<Offset>(std::min(found, text_.size())); }
  std::size_t depth() const { return open_.size() - 1; }

  /// The words are cut as the planner's reader cuts them.
  Offset word_end(Offset begin) const {
    constexpr std::string_view kOperators = "<>=*/^";
    constexpr std::string_view kBreaks = " \t\n\v\f\r();?";
    if (kOperators.find(text_[begin]) != std::string_view::npos)
      return end_of(text_.find_first_not_of(kOperators, begin));
    if (text_[begin] != '?') return end_of(text_.find_first_of(kBreaks, begin));
    const Offset name = end_of(text_.find_first_not_of(" \t", begin + 1));
    const Offset end = end_of(text_.find_first_of(kBreaks, name));
    return end == name ? begin + 1 : end;
  }

  void open() {
    const std::string_view rest = text_.substr(end_of(text_.find_first_not_of(kWhiteSpace, next_ + 1)));
    if (lower_case(rest.substr(0, rest.find_first_of(" \t\n\v\f\r();"))) == "define") close_down_to(0);
    if (rest.starts_with(':')) return_to(kDefinitionDepth);
    close_down_to(pddl::kMaxNesting - 1);
    open_.push_back({{next_, next_}});
    ++next_;
  }

  void close() {
    Form list = std::move(open_.back());
    open_.pop_back();
    list.span.end = next_;
    open_.back().items.push_back(std::move(list));
  }

  void close_down_to(std::size_t wanted) {
    outline_.is_balanced &= depth() <= wanted;
    while (depth() > wanted) close();
  }

  /// Goes back into the latest definition or section, which was left open too deep or closed too early.
  void return_to(std::size_t wanted) {
    while (depth() < wanted) {
      std::vector<Form>& siblings = open_.back().items;
      if (siblings.empty() || !siblings.back().head().starts_with(depth() == 0 ? "define" : ":")) return;
      Form reopened = std::move(siblings.back());
      siblings.pop_back();
      open_.push_back(std::move(reopened));
      outline_.is_balanced = false;
    }
    if (open_[kDefinitionDepth].head() == "define") close_down_to(wanted);
  }

  void word() {
    const Span span{next_, word_end(next_)};
    std::string text = lower_case(text_.substr(span.begin, span.end - span.begin));
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    if (text.starts_with(':') && !open_.back().items.empty()) return_to(kSectionDepth);
    open_.back().items.push_back({span, std::move(text)});
    next_ = span.end;
  }

  std::string_view text_;
  Offset next_ = 0;
  std::vector<Form> open_;
  Outline outline_;
};

}  // namespace

Outline outline_of(std::string_view text) {
  return Outliner(text).read();
}

}  // namespace skua::editor
