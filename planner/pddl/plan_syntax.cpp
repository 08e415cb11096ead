#include "planner/pddl/plan_syntax.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/characters.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr double kLatestTime = 1e12;
constexpr std::size_t kNowhere = std::string_view::npos;

constexpr std::string_view kSequentialList = "SequentialPlan([";
constexpr std::string_view kTimedList = "TimeTriggeredPlan([";

/// `start` is in lower case.
bool starts_as(std::string_view text, std::string_view start) {
  return lower_case(text.substr(0, start.size())) == start;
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

/// The items of a Python list or tuple, given what is inside its brackets.
std::vector<std::string_view> python_items(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    depth += static_cast<int>(text[place] == '(') - static_cast<int>(text[place] == ')');
    if (text[place] != ',' || depth != 0) continue;
    items.push_back(trim(text.substr(start, place - start)));
    start = place + 1;
  }
  if (!items.empty() || !trim(text).empty()) items.push_back(trim(text.substr(start)));
  return items;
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
    for (std::string_view rest = file_.text; !rest.empty();) {
      poller_.tick();
      const std::string_view line = take_line(rest);
      if (!line.starts_with(';') && is_python_list(line)) {
        scan_python_list(line);
      } else if (!scan_old_waiting(line)) {
        scan_line(line, rest);
      }
    }
    return end_time_;
  }

 private:
  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  double time_in(std::string_view text) const {
    text = trim(text);
    const std::optional<double> time = parse_number(text);
    if (!time || *time < 0 || *time > kLatestTime)
      fail(text, fmt::format("'{}' is not a time from 0 to {}", text, kLatestTime));
    return *time;
  }

  /// Older versions of ENHSP write `(0.0,1.0)------>waiting`.
  bool scan_old_waiting(std::string_view line) const {
    const std::size_t comma = line.find(',');
    const std::size_t close = line.find(")-");
    if (!line.starts_with('(') || !line.ends_with("-->waiting") || close == kNowhere || comma > close)
      return false;
    visit_({line,
            time_in(line.substr(1, comma - 1)),
            {line.substr(close + 1)},
            time_in(line.substr(comma + 1, close - comma - 1))});
    return true;
  }

  /// `Fraction(1, 100)`, or a plain number.
  double python_time_in(std::string_view text) const {
    constexpr std::string_view kFraction = "Fraction(";
    if (!text.starts_with(kFraction) || !text.ends_with(')')) return time_in(text);
    const std::vector<std::string_view> terms =
        split(text.substr(kFraction.size(), text.size() - kFraction.size() - 1), ',');
    const double time = parse_number(terms.front()).value_or(-1) / parse_number(terms.back()).value_or(0);
    if (terms.size() != 2 || !(time >= 0 && time <= kLatestTime))
      fail(text, fmt::format("'{}' is not a time from 0 to {}", text, kLatestTime));
    return time;
  }

  void scan_python_list(std::string_view line) {
    const bool is_timed = line.find(kTimedList) != kNowhere;
    const std::string_view opening = is_timed ? kTimedList : kSequentialList;
    line.remove_prefix(line.find(opening));
    if (!line.ends_with("])")) fail(line, "this list of steps must end with '])' on the same line");
    for (const std::string_view item :
         python_items(line.substr(opening.size(), line.size() - opening.size() - 2))) {
      poller_.tick();
      WrittenStep step{item, std::nullopt, {}, std::nullopt};
      std::string_view call = item;
      if (is_timed) {
        const bool is_tuple = item.starts_with('(') && item.ends_with(')');
        const std::vector<std::string_view> parts =
            python_items(is_tuple ? item.substr(1, item.size() - 2) : "");
        if (parts.size() != 3) fail(item, "expected (START, ACTION, DURATION)");
        step.time = python_time_in(parts[0]);
        call = parts[1];
        if (parts[2] != "None") step.bracket = python_time_in(parts[2]);
      }
      step.words = take_words(call);
      if (step.words.empty() || !call.empty()) fail(item, "expected a step such as action(object, object)");
      visit_(step);
    }
  }

  void add_named_controls(std::string_view following, WrittenStep& step) const {
    constexpr std::string_view kControl = "control parameter:";
    for (std::string_view line = take_line(following); line.starts_with(';'); line = take_line(following)) {
      line = trim(line.substr(1));
      if (!starts_as(line, kControl)) continue;
      const std::vector<std::string_view> sides = split(line.substr(kControl.size()), '=');
      if (sides.size() != 2) fail(line, "expected a line such as ; Control parameter: ?x = 1.5");
      step.named_controls.emplace_back(sides.front(), sides.back());
    }
  }

  void scan_line(std::string_view line, std::string_view following) {
    constexpr std::string_view kEnd = "plan end:";
    if (line.starts_with(';') && starts_as(trim(line.substr(1)), kEnd))
      end_time_ = time_in(trim(line.substr(1)).substr(kEnd.size()));
    std::string_view rest = trim(without_comment(line));
    Diagnostics diagnostics;
    for (const std::string_view piece : is_python_call(rest) ? split(rest, ',') : std::vector{rest})
      note_foreign_characters(file_, piece, diagnostics);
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
      WrittenStep step{text, time, std::move(words), take_bracket(rest)};
      if (rest.empty()) add_named_controls(following, step);
      visit_(step);
    }
  }

  std::string_view take_parenthesised(std::string_view& rest) const {
    const std::size_t close = rest.find_first_of("()[", 1);
    if (close == kNowhere || rest[close] != ')')
      fail(rest, "the step must end with the ')' that closes this parenthesis");
    const std::string_view inside = rest.substr(1, close - 1);
    rest = trim(rest.substr(close + 1));
    return inside;
  }

  std::vector<std::string_view> take_python_call(std::string_view& rest) const {
    const std::string_view name = rest.substr(0, rest.find('('));
    rest.remove_prefix(name.size());
    std::vector<std::string_view> words = python_items(take_parenthesised(rest));
    words.insert(words.begin(), name);
    return words;
  }

  std::vector<std::string_view> take_words(std::string_view& rest) const {
    constexpr std::string_view kBlanks = " \t";
    if (!has_label(rest) && is_python_call(rest)) return take_python_call(rest);
    std::string_view call;
    if (rest.starts_with('(')) {
      call = take_parenthesised(rest);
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

bool has_label(std::string_view line) {
  const std::size_t colon = line.find_first_of(":([");
  return colon != kNowhere && line[colon] == ':' &&
         parse_number(trim(without_step_word(line.substr(0, colon))));
}

bool is_python_call(std::string_view step) {
  if (has_label(step)) step = trim(step.substr(step.find(':') + 1));
  const std::size_t name_end = step.find_first_of(" \t:([");
  return name_end > 0 && name_end != kNowhere && step[name_end] == '(';
}

bool is_python_list(std::string_view line) {
  return line.find(kSequentialList) != kNowhere || line.find(kTimedList) != kNowhere;
}

std::optional<double> for_each_written_step(const SourceFile& file, const Budget& budget,
                                            const std::function<void(const WrittenStep&)>& visit) {
  return PlanScanner(file, budget, visit).scan();
}

}  // namespace skua::pddl
