#include "cli/planning/prompt.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/planning/reports.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::cli {
namespace {

constexpr std::string_view kPromptHelp = R"(list                  the applicable actions, with numbers
do ACTION [DURATION]  take an action, by its number or as (name object ...)
wait [TIME]           let time pass, by default for one step
why ACTION|goal       why an action is not applicable, or the goal is not reached
show                  the whole state
undo                  take back the last do or wait
save FILE             write the state as a problem
plan [FILE]           show or write the steps so far
quit
)";

std::string listed(std::string_view title, const std::vector<std::string>& items) {
  std::string text = fmt::format("{}:{}\n", title, items.empty() ? " none" : "");
  for (const std::string& item : items) text += fmt::format("  {}\n", item);
  return text;
}

std::string changes_text(const Simulator& before, const Simulator& after) {
  std::string text = fmt::format("Time {}\n", plain_decimal(after.time()));
  const auto add_missing = [&](const std::vector<std::string>& some, const std::vector<std::string>& others,
                               std::string_view word) {
    std::vector<std::string> missing;
    std::ranges::set_difference(some, others, std::back_inserter(missing));
    for (const std::string& name : missing) text += fmt::format("  {} {}\n", name, word);
  };
  add_missing(after.facts(), before.facts(), "is true");
  add_missing(before.facts(), after.facts(), "is false");
  add_missing(after.processes(), before.processes(), "runs");
  add_missing(before.processes(), after.processes(), "has stopped");
  const std::map<std::string, double> old = before.values();
  for (const auto& [fluent, value] : after.values()) {
    if (!old.contains(fluent) || old.at(fluent) != value)
      text += fmt::format("  {} = {}\n", fluent, rounded_decimal(value));
  }
  return text + (after.goal_reached() ? "The goal is reached\n" : "");
}

class Prompt {
 public:
  Prompt(const Task& task, Simulator first, const SimulateArguments& arguments)
      : task_(task), arguments_(arguments), history_{std::move(first)} {}

  const Simulator& state() const { return history_.back(); }

  std::string obey(const std::string& command, const std::string& rest) {
    if (command == "help" || command == "?") return std::string(kPromptHelp);
    if (command == "list") return list();
    if (command == "show") return state_text(state());
    if (command == "do") return act(rest);
    if (command == "wait") return wait(rest.empty() ? arguments_.time.delta : number_in(rest));
    if (command == "why") return why(rest);
    if (command == "undo") return undo();
    if (command == "plan" && rest.empty()) return steps();
    if (command == "save" || command == "plan") return save(command == "plan", rest);
    const std::vector<std::string> known{"list", "do",   "wait", "why",  "show",
                                         "undo", "save", "plan", "quit", "help"};
    throw Error(
        fmt::format("there is no command '{}'{} ('help' lists them)", command, suggestion(command, known)));
  }

 private:
  static double number_in(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number) throw Error(fmt::format("'{}' is not a number", text));
    return *number;
  }

  std::string list() const {
    std::string text;
    std::size_t number = 0;
    for (const std::string& action : state().applicable()) {
      const auto [shortest, longest] = state().duration_bounds(action);
      text += fmt::format("{:3}  {}", ++number, action);
      if (longest > 0)
        text += shortest < longest ? fmt::format("  for {:g} to {:g}", shortest, longest)
                                   : fmt::format("  for {:g}", longest);
      text += '\n';
    }
    return text.empty() ? "No action is applicable\n" : text;
  }

  std::string action_named(std::string_view text) const {
    if (text.empty()) throw Error("name an action, or give its number from 'list'");
    const std::optional<double> number = parse_number(text);
    if (!number) return std::string(text);
    const std::vector<std::string> actions = state().applicable();
    if (*number < 1 || *number > static_cast<double>(actions.size()) || *number != std::floor(*number))
      throw Error(fmt::format("'list' has no action with the number {}", text));
    return actions[static_cast<std::size_t>(*number) - 1];
  }

  bool is_whole_action(const std::string& text) const {
    try {
      state().is_durative(text);
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  std::string act(const std::string& text) {
    // A duration may be written as in a plan. A last number may also be the value of a control parameter.
    const std::string plain(trim(replace_all(replace_all(text, "[", " "), "]", " ")));
    const std::size_t space = plain.rfind(' ');
    const std::optional<double> duration = space == std::string::npos || is_whole_action(text)
                                               ? std::nullopt
                                               : parse_number(plain.substr(space + 1));
    const std::string action = action_named(trim(duration ? plain.substr(0, space) : plain));
    if (const std::string reason = state().why_not(action); !reason.empty() && !duration) throw Error(reason);
    Simulator next = state();
    next.apply(action, duration);
    return go_to(std::move(next));
  }

  std::string wait(double time) {
    if (!task_.has_time()) throw Error("this task has no time");
    Simulator next = state();
    next.wait(time);
    return go_to(std::move(next));
  }

  std::string go_to(Simulator next) {
    std::string text = changes_text(state(), next);
    history_.push_back(std::move(next));
    return text;
  }

  std::string why(const std::string& text) const {
    if (lower_case(text) == "goal") {
      const Verdict verdict = validate(task_, state().plan(), {arguments_.time});
      return verdict.valid ? "The goal is reached\n"
                           : std::string(trim(verdict.reason + '\n' + verdict.explanation)) + '\n';
    }
    const std::string reason = state().why_not(action_named(text));
    return reason.empty() ? "It is applicable\n" : reason + '\n';
  }

  std::string undo() {
    if (history_.size() == 1) throw Error("there is nothing to undo");
    const Simulator undone = std::move(history_.back());
    history_.pop_back();
    return changes_text(undone, state());
  }

  std::string steps() const {
    std::vector<std::string> lines;
    for (const TimedStep& step : state().plan().steps) lines.push_back(step_text(step));
    return listed("Steps", lines);
  }

  std::string save(bool is_plan, const std::string& path) const {
    if (path.empty()) throw Error("name a file");
    for (const std::string& input : {arguments_.domain, arguments_.problem, arguments_.plan}) {
      if (std::error_code error; std::filesystem::equivalent(path, input, error))
        throw Error(fmt::format("'{}' is an input, so it is not written over", path));
    }
    is_plan ? save_plan(task_, state(), path) : write_atomically(path, state().to_problem().text);
    return fmt::format("Wrote {}\n", path);
  }

  const Task& task_;
  const SimulateArguments& arguments_;
  std::vector<Simulator> history_;
};

}  // namespace

std::string state_text(const Simulator& state) {
  std::vector<std::string> values;
  for (const auto& [fluent, value] : state.values())
    values.push_back(fmt::format("{} = {}", fluent, rounded_decimal(value)));
  std::vector<std::string> running = state.processes();
  for (const TimedStep& step : state.running())
    running.push_back(
        fmt::format("{} until {}", step.text(), rounded_decimal(step.time + step.duration.value_or(0))));
  return fmt::format("Time {}\n", plain_decimal(state.time())) + listed("Facts", state.facts()) +
         listed("Values", values) + listed("Running", running) + listed("Applicable", state.applicable()) +
         (state.goal_reached() ? "The goal is reached\n" : "The goal is not reached\n");
}

void save_plan(const Task& task, const Simulator& state, const std::string& path) {
  write_atomically(path, write_steps(task, state.plan()));
}

Simulator run_prompt(const Task& task, Simulator state, const SimulateArguments& arguments,
                     std::istream& input, bool is_terminal) {
  Prompt prompt(task, std::move(state), arguments);
  // Under --json, standard output is kept for the last state.
  const auto say = arguments.json ? print_message : print;
  if (is_terminal)
    say(state_text(prompt.state()) + "Commands: list, do, wait, why, show, undo, save, plan, quit, help\n");
  for (std::string line;;) {
    if (is_terminal) say("skua> ");
    if (!std::getline(input, line)) break;
    const std::string words = replace_all(trim(make_source("", line)->text), "\t", " ");
    if (words.empty() || words.starts_with(';') || words.starts_with('#')) continue;
    if (!is_terminal) say(fmt::format("skua> {}\n", words));
    const std::size_t end = std::min(words.find_first_of(" ("), words.size());
    const std::string command = lower_case(words.substr(0, end));
    if (command == "quit" || command == "exit") break;
    try {
      say(prompt.obey(command, std::string(trim(words.substr(end)))));
    } catch (const LimitReached&) {
      throw;
    } catch (const std::runtime_error& error) {
      print_message(fmt::format("error: {}\n", trim(error.what())));
    }
  }
  return prompt.state();
}

}  // namespace skua::cli
