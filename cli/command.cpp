#include "cli/command.h"

#include <filesystem>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "support/platform/program.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::cli {
namespace {

/// Later versions of CLI11 wrap the footer, which would break an example's command in two.
void keep_footer_as_written(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); })
    formatter.enable_footer_formatting(false);
}

std::vector<std::string> commands_of(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return names;
}

/// What may follow the words that have been typed: commands, a flag's choices, or flags.
void print_completions(const CLI::App& root, std::span<char*> words) {
  const CLI::App* app = &root;
  for (const std::string word : words.first(words.size() - 1)) {
    const auto named = app->get_subcommands([&](const CLI::App* each) { return each->get_name() == word; });
    if (!named.empty()) app = named.front();
  }
  const std::string_view typed = words.back();
  std::vector<std::string> offers = commands_of(*app);
  const CLI::Option* last = words.size() > 1 ? app->get_option_no_throw(words[words.size() - 2]) : nullptr;
  if (const std::string type = last != nullptr ? last->get_type_name() : "";
      type.find('|') != std::string::npos) {
    for (const std::string_view choice : split(type, '|')) offers.emplace_back(choice);
  }
  for (const CLI::Option* option :
       typed.starts_with('-') ? app->get_options() : std::vector<const CLI::Option*>())
    offers.push_back(option->get_name());
  for (const std::string& offer : offers) {
    if (offer.starts_with(typed)) print(offer + '\n');
  }
}

/// Names the words that no command, flag or argument took.
std::string complaint_about_strays(const CLI::App& root) {
  const CLI::App* app = &root;
  std::string typed = root.get_name();
  while (app->remaining().empty() && !app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    typed += ' ' + app->get_name();
  }
  const std::vector<std::string> strays = app->remaining();
  const std::vector<std::string> commands = commands_of(*app);
  const std::string help = fmt::format("Run '{} --help' for more information.\n", typed);
  if (!commands.empty() && !strays.empty() && !strays.front().starts_with('-')) {
    const std::string& word = strays.front();
    const auto longer =
        std::ranges::find_if(commands, [&](const std::string& name) { return name.starts_with(word); });
    return fmt::format("unknown command '{}'{}\nThe commands of '{}' are {}.\n{}", word,
                       suggestion(longer != commands.end() ? *longer : word, commands), typed,
                       fmt::join(commands, ", "), help);
  }
  std::vector<std::string> flags;
  for (const CLI::Option* option : app->get_options()) flags.push_back(option->get_name());
  const auto flag =
      std::ranges::find_if(strays, [](const std::string& word) { return word.starts_with("--"); });
  return fmt::format("'{}' does not take {}: {}{}\n{}", typed,
                     strays.size() == 1 ? "this argument" : "these arguments", fmt::join(strays, " "),
                     flag != strays.end() ? suggestion(flag->substr(0, flag->find('=')), flags) : "", help);
}

/// A word in the place of a command explains whatever else is wrong after it.
bool has_stray_before_command(const CLI::App& app) {
  if (commands_of(app).empty()) return false;
  return !app.remaining().empty() ||
         (!app.get_subcommands().empty() && has_stray_before_command(*app.get_subcommands().front()));
}

std::string overview() {
  std::error_code ignored;
  const std::filesystem::path installed =
      (program_path().parent_path() / SKUA_DATA_FROM_PROGRAM).lexically_normal();
  return fmt::format(
      "Example:\n  skua plan domains/kettle/domain.pddl domains/kettle/problem.pddl\n\n"
      "Every command has --help. The files that the examples name are in {}.",
      std::filesystem::exists(installed / "levels", ignored) ? installed.string() : "skua's source folder");
}

}  // namespace

Option Option::required() const {
  return Option(option_->required());
}
Option Option::excludes(Option other) const {
  return Option(option_->excludes(other.option_));
}
Option Option::needs(Option other) const {
  return Option(option_->needs(other.option_));
}

Option Option::joined() const {
  return Option(option_->delimiter(',')->join());
}

ExitStatus Command::run_program(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app{"skua: a PDDL+ planner, and game agents that play by planning", "skua"};
  keep_footer_as_written(*app.get_formatter());
  app.set_version_flag("--version", "skua " SKUA_VERSION);
  app.require_subcommand(0, 1);
  app.option_defaults()->take_last();
  Choice chosen;
  chosen.words = std::span(argv, static_cast<std::size_t>(argc));
  Command root(app, chosen);
  declare(root);
  app.footer(overview());
  if (argc > 2 && std::string_view(argv[1]) == "--complete") {
    print_completions(app, chosen.words.subspan(2));
    return ExitStatus::success;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr || has_stray_before_command(app)) {
      print_message("skua: error: " + complaint_about_strays(app));
      return ExitStatus::bad_input;
    }
    std::ostringstream help;
    std::ostringstream complaint;
    const bool is_request = app.exit(error, help, complaint) == 0;
    print(help.str());
    if (!is_request) print_message("skua: error: " + complaint.str());
    return is_request ? ExitStatus::success : ExitStatus::bad_input;
  }
  chosen.files.check();
  watch_outputs(chosen.files.outputs);
  if (chosen.run) return chosen.run(stop_on_interrupt());
  print_message(app.help());
  return ExitStatus::bad_input;
}

bool Command::is_mentioned(std::string_view word) const {
  return std::ranges::find(chosen_->words, word) != chosen_->words.end();
}

Command Command::add_group(const char* name, const char* summary) {
  return {*app_->add_subcommand(name, summary)->require_subcommand(0, 1)->footer(std::string()), *chosen_};
}

Command Command::add_runnable(const char* name, const char* summary, const char* example, const Run& run) {
  CLI::App& command = *app_->add_subcommand(name, summary);
  command.footer(fmt::format("Example:\n  {}", example));
  // A group shows the example of its first command.
  if (app_->get_footer().empty()) app_->footer(command.get_footer());
  command.final_callback([chosen = chosen_, run] { chosen->run = run; });
  return {command, *chosen_};
}

Option Command::flag(const char* name, bool& target, const char* help) {
  return flag(
      name, [&target] { target = true; }, help);
}

Option Command::flag(const char* name, const std::function<void()>& set, const char* help) {
  return Option(app_->add_flag_callback(name, set, help));
}

Option Command::text(const char* name, const char* type, const std::function<void(const std::string&)>& set,
                     const std::string& help) {
  const auto checked = [name, set](const std::string& value) {
    try {
      set(value);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return Option(app_->add_option_function<std::string>(name, checked, help)->type_name(type));
}

Option Command::text(const char* name, const char* type, std::string& target, const std::string& help) {
  return text(
      name, type, [&target](const std::string& value) { target = value; }, help);
}

Option Command::input(const char* name, std::string& path, const char* help) {
  const auto set = [&path, chosen = chosen_](const std::string& value) {
    path = chosen->files.inputs.emplace_back(value);
  };
  return text(name, "", set, help);
}

Option Command::inputs(const char* name, Words& paths, const char* help) {
  const auto set = [&paths, chosen = chosen_](const Words& values) {
    paths = values;
    append(chosen->files.inputs, values);
  };
  return Option(app_->add_option_function<Words>(name, set, help)->type_name("")->take_all());
}

Option Command::inputs(const char* name, const char* type,
                       const std::function<std::string(std::string_view)>& add, const char* help) {
  const auto set = [name, add, chosen = chosen_](const Words& values) {
    try {
      for (const std::string& value : values) chosen->files.inputs.push_back(add(value));
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return Option(app_->add_option_function<Words>(name, set, help)
                    ->type_name(type)
                    ->take_all()
                    ->allow_extra_args(false));
}

Option Command::output(const char* name, const char* type, std::string& path, const char* help) {
  const auto set = [&path, chosen = chosen_](const std::string& value) {
    path = chosen->files.outputs.emplace_back(value);
  };
  return text(name, type, set, help);
}

Option Command::texts(const char* name, const char* type, Words& target, const std::string& help) {
  CLI::Option* option = app_->add_option(name, target, help)->type_name(type)->take_all();
  return Option(option->get_positional() ? option : option->allow_extra_args(false));
}

Option Command::checked_number(const char* name, const char* type, const std::function<void(double)>& set,
                               NumberRule rule, const char* help) {
  const auto parse = [=](const std::string& word) {
    const std::optional<double> value = parse_number(word);
    if (!value || *value < rule.low || *value > rule.high ||
        (rule.is_whole && *value != std::floor(*value))) {
      throw std::invalid_argument(fmt::format("'{}' is not a {}number from {} to {}", word,
                                              rule.is_whole ? "whole " : "", plain_decimal(rule.low),
                                              plain_decimal(rule.high)));
    }
    set(*value);
  };
  return text(name, type, parse, help);
}

Option Command::numbered_choice(const char* name, const Words& names,
                                const std::function<void(std::size_t)>& set, const char* help) {
  const std::string type = fmt::format("{}", fmt::join(names, "|"));
  const auto parse = [=](const std::string& word) { set(place_among(word, names)); };
  return text(name, type.c_str(), parse, help);
}

Option Command::choice(const char* name, std::string& target, const Words& names, const char* help) {
  return numbered_choice(
      name, names, [&target, names](std::size_t place) { target = names[place]; }, help);
}

void Command::forwarding(Words& words, const std::function<void()>& declare) {
  const auto known = std::ssize(app_->get_options());
  declare();
  std::vector<CLI::Option*> options = app_->get_options();
  options.erase(options.begin(), options.begin() + known);
  app_->parse_complete_callback([&words, options] {
    for (const CLI::Option* option : options) {
      const bool is_list = option->get_delimiter() == ',' && option->count() > 0;
      for (const std::string& value :
           is_list ? Words{fmt::format("{}", fmt::join(option->results(), ","))} : option->results()) {
        words.push_back(option->get_name());
        if (option->get_expected_max() > 0) words.push_back(value);
      }
    }
  });
}

}  // namespace skua::cli
