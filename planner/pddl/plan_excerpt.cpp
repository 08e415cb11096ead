#include "planner/pddl/plan_excerpt.h"

#include <algorithm>
#include <array>

#include "planner/pddl/excerpts.h"
#include "planner/pddl/plan_syntax.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

/// How the lines start that FF, LPG, ENHSP, OPTIC and TFD print just before a plan.
constexpr auto kHeadingStarts = std::to_array<std::string_view>(
    {"ff: found legal plan", "ff: goal can be simplified to true", "plan computed:", "time: (action)",
     "problem solved", "found plan:", "; plan found with metric", "found new plan:", "rescheduled plan:"});

/// A shorter file with no step is more likely a plan with a slip in it, which the scanner can name.
constexpr std::size_t kLinesOfShortestOutput = 4;

bool is_python_heading(std::string_view line) {
  return line.ends_with("SequentialPlan:") || line.ends_with("TimeTriggeredPlan:");
}

bool is_heading(std::string_view line) {
  const std::string words = lower_case(line);
  return std::ranges::any_of(kHeadingStarts,
                             [&](std::string_view start) { return words.starts_with(start); }) ||
         words.ends_with(";;;; solution found") || is_python_heading(line);  // POPF's follows its progress.
}

bool is_blank_or_comment(std::string_view line) {
  return line.empty() || line.starts_with(';');
}

bool starts_with_digit(std::string_view line) {
  return !line.empty() && line.front() >= '0' && line.front() <= '9';
}

/// Overwrites each escape sequence of a terminal, such as ESC[01;34m, with spaces.
void erase_colours(std::string& text) {
  constexpr std::string_view kOpening = "\x1B[";
  for (std::size_t first = text.find(kOpening); first != std::string::npos;
       first = text.find(kOpening, first + 1)) {
    const std::size_t last = text.find_first_not_of("0123456789;?", first + kOpening.size());
    if (last != std::string::npos && text[last] >= '@' && text[last] <= '~')
      text.replace(first, last + 1 - first, last + 1 - first, ' ');
  }
}

class PlanFinder {
 public:
  PlanFinder(const SourceFile& file, const Vocabulary& vocabulary, const Budget& budget)
      : file_(file), vocabulary_(vocabulary), poller_(budget) {}

  std::string_view find() { return last_plan_in(block_with_plan()); }

 private:
  using Lines = std::span<const std::string_view>;

  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  /// Whether an operator of the domain and nothing but objects follow, as in `lift pan` or `(lift pan) [2]`.
  bool is_call(std::string_view text) const {
    constexpr std::string_view kBreaks = " \t(),";
    text = text.substr(0, text.find_first_of("[;"));
    bool has_name = false;
    for (std::size_t first = text.find_first_not_of(kBreaks); first != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(kBreaks, first);
      const std::string word = lower_case(text.substr(first, end - first));
      if (!(has_name ? vocabulary_.is_object(word) : vocabulary_.is_operator(word))) return false;
      has_name = true;
      first = text.find_first_not_of(kBreaks, end);
    }
    return has_name;
  }

  /// Whether the line can only be meant as a step, even if its time is damaged or missing.
  bool is_surely_step(std::string_view line) {
    poller_.tick();
    if (is_blank_or_comment(line)) return false;
    const std::string_view after_colon = line.substr(line.find(':') + 1);  // npos + 1 is 0.
    const std::string_view after_time = line.substr(std::min(line.find_first_of(" \t("), line.size()));
    return (has_label(line) && !parse_number(trim(after_colon))) || is_call(after_colon) ||
           (starts_with_digit(line) && is_call(after_time)) || is_python_list(line);
  }

  /// Next to other steps, the shape of one is enough.
  bool may_be_step(std::string_view line) {
    const std::string_view code = trim(line.substr(0, line.find(';')));
    const bool has_call =
        code.find('(') != std::string_view::npos && (code.ends_with(')') || code.ends_with(']'));
    return is_surely_step(line) || code.starts_with('(') ||
           (has_call &&
            (starts_with_digit(code) || code.find(": (") != std::string_view::npos || is_python_call(code)));
  }

  bool has_steps(Lines lines) {
    return std::ranges::any_of(lines, [&](std::string_view line) { return is_surely_step(line); });
  }

  std::string_view block_with_plan() {
    std::vector<std::string_view> blocks = fenced_blocks(file_.text);
    if (blocks.empty()) return file_.text;
    const char* prose = file_.text.data();
    for (const std::string_view block : blocks) {
      expect_no_loose_steps({prose, block.data()});
      prose = block.data() + block.size();
    }
    expect_no_loose_steps({prose, file_.text.data() + file_.text.size()});

    std::erase_if(
        blocks, [](std::string_view block) { return defines(block, "domain") || defines(block, "problem"); });
    if (blocks.size() > 1)
      std::erase_if(blocks, [&](std::string_view block) { return !has_steps(split(block, '\n')); });
    if (blocks.empty()) fail(file_.text, "none of the code blocks of this file holds a plan");
    if (blocks.size() > 1)
      fail(trim(blocks[1]), "a second code block with steps starts here; keep only one plan");
    return blocks.front();
  }

  void expect_no_loose_steps(std::string_view prose) {
    for (const std::string_view line : split(prose, '\n')) {
      if ((line.starts_with('(') || has_label(line)) && is_call(line.substr(line.find(':') + 1)))
        fail(line, "this step is outside the code block that holds the plan");
    }
  }

  std::string_view last_plan_in(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    auto end = lines.end();
    // A heading with no steps after it may follow its plan. If no heading has any, the plan is empty.
    for (auto start = lines.end(); start != lines.begin(); --start) {
      poller_.tick();
      if (!is_heading(start[-1])) continue;
      const std::string_view plan = steps_among({start, end}, is_python_heading(start[-1]));
      if (!plan.empty()) return plan;
      end = start - 1;
    }
    const Lines first(lines.begin(), end);
    const auto step =
        std::ranges::find_if(first, [&](std::string_view line) { return is_surely_step(line); });
    if (end != lines.end())
      return step == first.end() ? text.substr(0, 0) : steps_among({step, first.end()}, false);
    // FF's plan is also known by its first word.
    if (step != first.end() && lower_case(step->substr(0, 4)) == "step" && has_label(*step))
      return steps_among({step, first.end()}, false);
    const auto remark = std::ranges::find_if_not(first, is_blank_or_comment);
    if (remark != first.end() && lines.size() > kLinesOfShortestOutput && steps_among(first, false).empty())
      fail(*remark, "there is no plan in this file: none of its lines is a step");
    return text;
  }

  /// The steps in a stretch of a planner's output, with the comments around them. unified-planning may print
  /// a step as a bare word, but it indents them all.
  std::string_view steps_among(Lines lines, bool are_indented) {
    const auto is_step = [&](std::string_view line) {
      return !is_blank_or_comment(line) &&
             (may_be_step(line) || (are_indented && *(line.data() - 1) != '\n'));
    };
    auto first = std::ranges::find_if(lines, is_step);
    if (first == lines.end()) return {};
    const auto end = std::find_if(first, lines.end(), [&](std::string_view line) {
      return !is_blank_or_comment(line) && !is_step(line) && !starts_with_digit(line);
    });
    // A damaged step must not pass for the end of the plan.
    if (has_steps({end, lines.end()})) fail(*end, "this line is not a step, but more steps follow it");
    while (first != lines.begin() && is_blank_or_comment(first[-1])) --first;
    return {first->data(), end[-1].data() + end[-1].size()};
  }

  const SourceFile& file_;
  const Vocabulary& vocabulary_;
  BudgetPoller poller_;
};

}  // namespace

SourceFile plan_excerpt_of(const SourceFile& file, const Vocabulary& vocabulary, const Budget& budget) {
  SourceFile plain = file;
  erase_colours(plain.text);
  const std::string_view plan = PlanFinder(plain, vocabulary, budget).find();
  return plan.size() == plain.text.size() ? plain : keep_only(plain, plan);
}

}  // namespace skua::pddl
