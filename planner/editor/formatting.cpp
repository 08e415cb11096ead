#include "planner/editor/formatting.h"

namespace skua::editor {
namespace {

constexpr std::size_t kLineWidth = 100;

class Formatter {
 public:
  Formatter(const Document& document, std::size_t indent_width)
      : document_(document), step_(indent_width), comments_(document.outline.comments) {}

  std::vector<TextEdit> run() && {
    for (const Form& form : document_.outline.forms) {
      move_to(form.span.begin, {0, Gap::line_break});
      write(form, 0);
    }
    move_to(static_cast<Offset>(document_.text().size()), {0, Gap::line_break});
    return std::move(edits_);
  }

 private:
  /// What goes before a token, unless the text has a line break there.
  enum class Gap : std::uint8_t { none, space, line_break };
  struct Placing {
    std::size_t indent;
    Gap gap;
  };

  void rewrite_gap(Offset end, Placing placing) {
    const std::string_view old = document_.text_of({done_, end});
    const auto breaks = static_cast<std::size_t>(std::ranges::count(old, '\n'));
    const std::size_t most_breaks = end == document_.text().size() ? 1 : 2;
    std::string gap;
    if (done_ == 0) {
      column_ = 0;
    } else if (breaks > 0 || placing.gap == Gap::line_break) {
      gap = std::string(std::clamp<std::size_t>(breaks, 1, most_breaks), '\n') +
            std::string(placing.indent, ' ');
      column_ = line_indent_ = placing.indent;
      ++lines_;
    } else if (placing.gap == Gap::space) {
      // Several spaces are kept, since they line up tables.
      gap.assign(std::max<std::size_t>(old.size(), 1), ' ');
      column_ += gap.size();
    }
    if (gap != old) edits_.push_back({{done_, end}, std::move(gap)});
    done_ = end;
  }

  void move_to(Offset token, Placing placing, std::optional<std::size_t> comment_indent = std::nullopt) {
    for (; !comments_.empty() && comments_.front().begin < token; comments_ = comments_.subspan(1)) {
      rewrite_gap(comments_.front().begin, {comment_indent.value_or(placing.indent), Gap::space});
      const std::string_view comment = document_.text_of(comments_.front());
      done_ += static_cast<Offset>(comment.find_last_not_of(" \t") + 1);
    }
    rewrite_gap(token, placing);
  }

  void pass(Offset end) {
    column_ += utf16_length(document_.text_of({done_, end}));
    done_ = end;
  }

  /// `base` is the column from which its body is indented.
  void write(const Form& form, std::size_t base) {
    if (!form.is_list()) return pass(form.span.end);
    const std::string_view head = form.head();
    const bool has_fields =
        head == "define" || (head != ":requirements" && std::ranges::any_of(form.from(1), is_field));
    const bool has_body =
        has_fields || head == "forall" || head == "exists" || head == "preference" || head == ":derived";
    const bool is_too_long = overflows(form) && first_line_of(form).size() == form.span.end - form.span.begin;
    std::size_t indent = head.empty() || head.starts_with('?') ? column_ + 1 : base + step_;
    pass(form.span.begin + 1);
    for (std::size_t i = 0; i < form.items.size(); ++i) {
      const Form& item = form.items[i];
      const bool is_value = has_fields && i > 0 && item.is_list() && is_field(form.items[i - 1]);
      const bool wraps =
          i > 1 && item.is_list() && form.items[i - 1].is_list() && (is_too_long || overflows(item));
      const bool starts_line = has_fields ? is_field(item) || (head == "define" && i > 1) : wraps;
      const std::size_t line = lines_;
      move_to(item.span.begin, {indent + (is_value ? step_ : 0),
                                i == 0 ? Gap::none : (starts_line ? Gap::line_break : Gap::space)});
      // As in Lisp, the later operands stand under a first one that follows the head.
      if (i == 1 && !has_body && line == lines_ && !head.empty() && !head.starts_with('?')) indent = column_;
      write(item, is_value ? line_indent_ : column_);
    }
    move_to(form.span.end - 1, {base, Gap::none}, indent);
    pass(form.span.end);
  }

  std::string_view first_line_of(const Form& form) const {
    const std::string_view text = document_.text_of(form.span);
    return text.substr(0, text.find('\n'));
  }
  bool overflows(const Form& form) const { return column_ + first_line_of(form).size() > kLineWidth; }
  static bool is_field(const Form& form) { return form.word.starts_with(':'); }

  const Document& document_;
  std::size_t step_;
  std::span<const Span> comments_;
  std::vector<TextEdit> edits_;
  Offset done_ = 0;
  std::size_t column_ = 0;
  std::size_t line_indent_ = 0;
  std::size_t lines_ = 0;
};

}  // namespace

std::vector<TextEdit> format(const Document& document, std::size_t indent_width) {
  const Outline& outline = document.outline;
  if (document.is_plan || !outline.is_balanced || !std::ranges::all_of(outline.forms, &Form::is_list))
    return {};
  return Formatter(document, indent_width).run();
}

}  // namespace skua::editor
