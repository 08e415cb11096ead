#pragma once

// Declares commands and their flags. It keeps CLI11, which is slow to compile, to one source file.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "cli/exit_status.h"
#include "cli/named_files.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace skua::cli {

struct CommonArguments {
  bool json = false;
  std::uint64_t seed = 0;
};

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option required() const;
  Option excludes(Option other) const;
  Option needs(Option other) const;
  /// For a list with commas: if the flag is repeated, its lists add up.
  Option joined() const;

 private:
  CLI::Option* option_;
};

class Command {
 public:
  using Run = std::function<ExitStatus(const std::stop_token&)>;
  using Words = std::vector<std::string>;

  /// Parses the command line that `declare` describes, and runs the command that it names.
  static ExitStatus run_program(int argc, char** argv, const std::function<void(Command&)>& declare);

  Command add_group(const char* name, const char* summary);

  /// `declare` binds the flags of the new command to the arguments that `run` will get.
  template <class Arguments, class Declare>
  void add(const char* name, const char* summary, const char* example,
           ExitStatus (*run)(const Arguments&, const std::stop_token&), const Declare& declare) {
    const auto arguments = std::make_shared<Arguments>();
    Command command = add_runnable(name, summary, example,
                                   [=](const std::stop_token& stop) { return run(*arguments, stop); });
    // Declaring the flags of every command would take longer than solving a small task.
    if (!is_mentioned(name)) return;
    declare(command, *arguments);
    command.flag("--json", arguments->json, "Print one JSON object and nothing else");
    command.number("--seed", "N", arguments->seed, 0, 1e15, "Fix all randomness (default: 0)");
  }

  Option flag(const char* name, bool& target, const char* help);
  Option flag(const char* name, const std::function<void()>& set, const char* help);
  /// A name without dashes is a positional argument. `set` may throw std::invalid_argument.
  Option text(const char* name, const char* type, const std::function<void(const std::string&)>& set,
              const std::string& help);
  Option text(const char* name, const char* type, std::string& target, const std::string& help);
  /// Files, which are checked against each other before the command runs.
  Option input(const char* name, std::string& path, const char* help);
  Option inputs(const char* name, Words& paths, const char* help);
  /// A flag that may be repeated. `add` takes each value and returns the file in it, or throws
  /// std::invalid_argument.
  Option inputs(const char* name, const char* type, const std::function<std::string(std::string_view)>& add,
                const char* help);
  Option output(const char* name, const char* type, std::string& path, const char* help);
  /// A flag that may be repeated, or positional arguments.
  Option texts(const char* name, const char* type, Words& target, const std::string& help);

  template <class Number>
  Option number(const char* name, const char* type, Number& target, double low, double high,
                const char* help) {
    return checked_number(
        name, type, [&target](double value) { target = static_cast<Number>(value); },
        {low, high, std::is_integral_v<Number>}, help);
  }
  template <class Number>
  Option number(const char* name, const char* type, std::optional<Number>& target, double low, double high,
                const char* help) {
    return checked_number(
        name, type, [&target](double value) { target = static_cast<Number>(value); },
        {low, high, std::is_integral_v<Number>}, help);
  }

  /// The names are in the order of the enumerators.
  template <class Enum>
  Option choice(const char* name, Enum& target, std::span<const std::string_view> names, const char* help) {
    return numbered_choice(
        name, {names.begin(), names.end()},
        [&target](std::size_t place) { target = static_cast<Enum>(place); }, help);
  }
  Option choice(const char* name, std::string& target, const Words& names, const char* help);

  /// Whichever of the flags that `declare` adds are given will also be put in `words`, in a fixed order, for
  /// another process.
  void forwarding(Words& words, const std::function<void()>& declare);

 private:
  bool is_mentioned(std::string_view word) const;

  struct NumberRule {
    double low;
    double high;
    bool is_whole;
  };

  /// What the command line has asked for.
  struct Choice {
    std::span<char*> words;  ///< The command line.
    Run run;
    NamedFiles files;
  };

  Command(CLI::App& app, Choice& chosen) : app_(&app), chosen_(&chosen) {}
  Command add_runnable(const char* name, const char* summary, const char* example, const Run& run);
  Option checked_number(const char* name, const char* type, const std::function<void(double)>& set,
                        NumberRule rule, const char* help);
  Option numbered_choice(const char* name, const Words& names, const std::function<void(std::size_t)>& set,
                         const char* help);

  CLI::App* app_;
  Choice* chosen_;
};

}  // namespace skua::cli
