// From flags to the rules and the agent that they name.

#include <fmt/ranges.h>

#include "agent/birds/agents.h"
#include "agent/birds/ignored_options.h"
#include "cli/birds/commands.h"
#include "cli/console.h"

namespace skua::cli {

birds::Rules choose_rules(const RulesArguments& arguments, birds::Inference inferred) {
  if (arguments.rules.empty())
    print_message(
        fmt::format(fmt::runtime(inferred.is_sure ? "Rules: {} (inferred; --rules overrides)\n"
                                                  : "warning: unsure of the rules, since the level's objects "
                                                    "do not tell; taking {} (--rules overrides)\n"),
                    inferred.rules->name));
  birds::Rules rules = arguments.rules.empty() ? *inferred.rules : birds::rules_named(arguments.rules);
  rules.quirks = arguments.quirks;
  rules.settings = arguments.settings;
  return rules;
}

birds::OwnDomain load_own_domain(const std::string& path, const std::string& agent) {
  Diagnostics diagnostics;
  birds::OwnDomain own = birds::read_own_domain(load_source(path), agent, diagnostics);
  print_diagnostics(diagnostics.all());
  return own;
}

void warn_of_ignored_flags(std::string_view player, const std::vector<std::string>& words) {
  std::vector<std::string> ignored;
  for (const std::string& word : words) {
    if (birds::ignores(player, word) && std::ranges::count(ignored, word) == 0) ignored.push_back(word);
  }
  // The protocol has only pixels.
  if (player == birds::kClient &&
      !std::ranges::search(words, std::array<std::string, 2>{"--observe", "exact"}).empty())
    ignored.emplace_back("--observe exact");
  if (!ignored.empty())
    print_message(fmt::format("warning: {} ignores {}\n",
                              player == birds::kClient ? "a client" : fmt::format("the {} agent", player),
                              fmt::join(ignored, ", ")));
}

NamedAgent make_agent(const AgentArguments& arguments, std::uint64_t seed, const birds::Rules& rules) {
  birds::AgentOptions options = arguments.options;
  options.seed = seed;
  std::string name = arguments.agent.empty() ? "skua" : arguments.agent;
  if (!arguments.domain.empty()) {
    const birds::OwnDomain own = load_own_domain(arguments.domain, arguments.agent);
    name = own.agent;
    options.domain = own.task;
  }
  warn_of_ignored_flags(name, arguments.given_flags);
  return {name, birds::make_agent(name, rules, options)};
}

}  // namespace skua::cli
