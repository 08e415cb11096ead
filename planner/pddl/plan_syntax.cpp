#include "planner/pddl/plan_syntax.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "planner/pddl/characters.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr double kLatestTime = 1e12;
constexpr std::size_t kNowhere = std::string_view::npos;

/// How the lines start that FF, LPG and ENHSP print just before a plan, and just after it.
constexpr auto kHeadings =
    std::to_array<std::string_view>({"ff: found legal plan", "ff: goal can be simplified to true",
                                     "plan computed:", "time: (action)", "found plan:"});
constexpr auto kClosings = std::to_array<std::string_view>(
    {"time spent:", "plan cost:", "solution number:", "solution found:", "plan-length:"});

/// `start` is in lower case.
bool starts_as(std::string_view text, std::string_view start) {
  return lower_case(text.substr(0, start.size())) == start;
}

bool starts_as_any(std::string_view line, std::span<const std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return starts_as(line, start); });
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return trim(line);
}

/// FF writes "step" before the number of the first.
std::string_view without_step_word(std::string_view label) {
  constexpr std::string_view kStep = "step";
  return starts_as(label, kStep) ? trim(label.substr(kStep.size())) : label;
}

bool has_label(std::string_view line) {
  const std::size_t colon = line.find(':');
  return colon != kNowhere && parse_number(trim(without_step_word(line.substr(0, colon))));
}

/// Up to the comment. In LPG's brackets, a semicolon starts none.
std::string_view without_comment(std::string_view line) {
  std::size_t place = line.find_first_of(";[");
  while (place != kNowhere && line[place] == '[') {
    const std::size_t close = line.find(']', place);
    if (close == kNowhere) return line.substr(0, line.find(';', place));
    place = line.find_first_of(";[", close);
  }
  return line.substr(0, place);
}

class PlanScanner {
 public:
  PlanScanner(const SourceFile& file, const Budget& budget,
              const std::function<void(const WrittenStep&)>& visit)
      : file_(file), poller_(budget), visit_(visit) {}

  std::optional<double> scan() {
    const std::optional<std::string_view> output = from_last_plan();
    bool follows_gap = false;
    bool has_steps = false;
    for (std::string_view rest = output.value_or(file_.text); !rest.empty();) {
      poller_.tick();
      const std::string_view line = take_line(rest);
      const bool is_prose =
          !line.empty() && !line.starts_with(';') && !line.starts_with('(') && !has_label(line);
      if (output && is_prose && (follows_gap || starts_as_any(line, kClosings))) {
        expect_no_more_steps(line, rest);
        break;
      }
      scan_line(line);
      has_steps |= !line.empty();
      follows_gap = line.empty() && has_steps;
    }
    return end_time_;
  }

 private:
  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  /// If the file is a planner's whole output, the text from the start of its last plan.
  std::optional<std::string_view> from_last_plan() {
    std::optional<std::string_view> plan;
    bool has_steps = false;
    for (std::string_view rest = file_.text; !rest.empty();) {
      poller_.tick();
      const std::string_view from_line = rest;
      const std::string_view line = take_line(rest);
      if (starts_as_any(line, kHeadings)) plan = rest;
      if (!plan && !has_steps && starts_as(line, "step") && has_label(line)) plan = from_line;
      has_steps |= line.starts_with('(') || has_label(line);
    }
    return plan;
  }

  // A damaged step must not pass for the end of the plan.
  void expect_no_more_steps(std::string_view prose, std::string_view rest) {
    while (!rest.empty()) {
      poller_.tick();
      if (has_label(take_line(rest))) fail(prose, "this line is not a step, but more steps follow it");
    }
  }

  double time_in(std::string_view text) const {
    text = trim(text);
    const std::optional<double> time = parse_number(text);
    if (!time || *time < 0 || *time > kLatestTime)
      fail(text, fmt::format("'{}' is not a time from 0 to {}", text, kLatestTime));
    return *time;
  }

  void scan_line(std::string_view line) {
    constexpr std::string_view kEnd = "plan end:";
    if (line.starts_with(';') && starts_as(trim(line.substr(1)), kEnd))
      end_time_ = time_in(trim(line.substr(1)).substr(kEnd.size()));
    std::string_view rest = trim(without_comment(line));
    Diagnostics diagnostics;
    note_foreign_characters(file_, rest, diagnostics);
    diagnostics.throw_if_errors();

    // A step with no time of its own has that of the one before it on the line.
    std::optional<double> time;
    while (!rest.empty()) {
      poller_.tick();
      const std::string_view text = rest;
      if (const std::size_t colon = rest.find_first_of(":(["); colon != kNowhere && rest[colon] == ':') {
        time = time_in(without_step_word(rest.substr(0, colon)));
        rest = trim(rest.substr(colon + 1));
      }
      // Only the first may do without both a time and parentheses, or any trailing word would be a step.
      if (rest.data() == text.data() && text.data() != line.data() && !rest.starts_with('('))
        fail(text, "expected another step or the end of the line");
      std::vector<std::string_view> words = take_words(rest);
      if (words.empty()) fail(text, "expected a step such as 0.5: (action object) [2.0]");
      visit_({text, time, std::move(words), take_bracket(rest)});
    }
  }

  std::vector<std::string_view> take_words(std::string_view& rest) const {
    constexpr std::string_view kBlanks = " \t";
    std::string_view call;
    if (rest.starts_with('(')) {
      const std::size_t close = rest.find_first_of("()[", 1);
      if (close == kNowhere || rest[close] != ')')
        fail(rest, "the step must end with the ')' that closes this parenthesis");
      call = rest.substr(1, close - 1);
      rest = trim(rest.substr(close + 1));
    } else {
      std::size_t end = std::min(rest.find_first_of(":(["), rest.size());
      if (rest.substr(end).starts_with('('))
        fail(rest, "the parenthesis comes before the name of the action, as in (action object)");
      // The word before a colon is the time of the next step.
      if (rest.substr(end).starts_with(':')) end = trim(rest.substr(0, end)).find_last_of(kBlanks) + 1;
      call = rest.substr(0, end);
      rest.remove_prefix(end);
    }
    std::vector<std::string_view> words;
    for (call = trim(call); !call.empty(); call = trim(call.substr(words.back().size())))
      words.push_back(call.substr(0, call.find_first_of(kBlanks)));
    return words;
  }

  /// `[DURATION]`, or LPG's `[D:DURATION; C:COST]`.
  std::optional<double> take_bracket(std::string_view& rest) const {
    if (!rest.starts_with('[')) return std::nullopt;
    const std::size_t close = rest.find(']');
    if (close == kNowhere) fail(rest, "the step must end with the ']' that closes this bracket");
    const std::string_view inside = rest.substr(1, close - 1);
    rest = trim(rest.substr(close + 1));
    if (rest == ")") rest.remove_prefix(1);  // LPG ends the lines of its plan files so.

    std::optional<double> duration;
    for (const std::string_view field : split(inside, ';')) {
      if (starts_as(field, "c:") && parse_number(trim(field.substr(2)))) continue;
      if (duration) fail(field, "expected one duration, as in [2.0] or [D:2.0; C:1.0]");
      duration = time_in(starts_as(field, "d:") ? field.substr(2) : field);
    }
    return duration;
  }

  const SourceFile& file_;
  BudgetPoller poller_;
  const std::function<void(const WrittenStep&)>& visit_;
  std::optional<double> end_time_;
};

}  // namespace

std::optional<double> for_each_written_step(const SourceFile& file, const Budget& budget,
                                            const std::function<void(const WrittenStep&)>& visit) {
  return PlanScanner(file, budget, visit).scan();
}

}  // namespace skua::pddl
