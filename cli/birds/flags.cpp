#include <algorithm>

#include <fmt/format.h>

#include "agent/birds/agents.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "support/text.h"

namespace skua::cli {
namespace {

template <class Field, std::size_t Count>
Field field_named(const std::array<std::pair<const char*, Field>, Count>& fields, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& field : fields) names.emplace_back(field.first);
  return fields[place_among(name, names)].second;
}

void mend(birds::Quirks& quirks, const std::string& text) {
  using birds::Quirks;
  constexpr std::array kQuirks = {std::pair{"material-life", &Quirks::material_leaves_life},
                                  std::pair{"second-colliders", &Quirks::second_colliders},
                                  std::pair{"round-density", &Quirks::round_things_miss_density},
                                  std::pair{"repeated-pay", &Quirks::deaths_pay_again}};
  for (const std::string_view name : split(text, ',')) quirks.*field_named(kQuirks, name) = false;
}

birds::Perturbation parse_factors(const std::string& text) {
  birds::Perturbation factors;
  for (const std::string_view item : split(text, ',')) {
    const std::vector<std::string_view> parts = split(item, '=');
    factors.set(parts.front(), parts.size() == 2 ? parse_number(parts.back()).value_or(0) : 0);
  }
  return factors;
}

void add_rule_set(Command& command, RulesArguments& arguments,
                  const char* help = "The rule set (default: inferred from the level)") {
  command.choice("--rules", arguments.rules, {"anu", "phyq", "original"}, help);
}

void add_rules(Command& command, RulesArguments& arguments) {
  add_rule_set(command, arguments);
  command.text(
      "--mend", "QUIRK,...", [&](const std::string& text) { mend(arguments.quirks, text); },
      "Switch off quirks of the game: material-life, second-colliders, round-density, repeated-pay");
}

void add_game(Command& command, GameArguments& arguments) {
  add_rules(command, arguments);
  command.text(
      "--perturb", "NAME=FACTOR,...",
      [&](const std::string& text) { arguments.perturbation = parse_factors(text); },
      "Change the game's gravity, launch (speed) or strength (of blocks), without telling the agent");
}

void add_level_and_replay(Command& command, GameArguments& arguments) {
  command.input("LEVEL", arguments.level, "A Science Birds level file").required();
  command.output("--replay", "FILE.html", arguments.replay, "Write the game as a page that plays it back");
}

void add_observation(Command& command, birds::Observation& observation) {
  command.choice("--observe", observation, birds::kObservationNames,
                 "True outlines, whole pixels, or pixels with the game's noise (default: exact)");
}

void add_agent_name(Command& command, AgentArguments& arguments) {
  command.choice("--agent", arguments.agent, birds::agent_names(), "Who plays (default: skua)");
}

void add_agent_options(Command& command, birds::AgentOptions& options) {
  command.number("--stage-timeout", "S", options.stage_timeout, 0, 1e9,
                 "Seconds for each planning stage (default: 30)");
  command.number("--rehearsals", "N", options.rehearsals, 0, 1e4,
                 "The most trials in the agent's own world for each shot; 0 is pure planning (default: by "
                 "the size of the level for skua, 24 for sampler)");
  command.text(
      "--believe", "NAME=FACTOR,...", [&](const std::string& text) { options.beliefs = parse_factors(text); },
      "Start the skua agent with the beliefs that it reported after an earlier level");
  command.number("--threads", "N", options.threads, 1, 1024,
                 "Threads to think with (default: one for each core; in a batch, 1)");
}

void add_network(Command& command, NetworkArguments& arguments, const char* host_help) {
  command.text("--host", "ADDRESS", arguments.host, host_help);
  command.number("--port", "N", arguments.port, 0, UINT16_MAX, "The TCP port (default: 2004)");
  command.choice("--dialect", arguments.dialect, birds::kDialectNames,
                 "Whose version of the protocol to speak (default: phyq)");
}

void add_export(Command& command, ExportArguments& arguments, const char* type) {
  command.input("LEVEL", arguments.level, "A Science Birds level file").required();
  command.output("-o,--output", type, arguments.output, "The file to write").required();
  add_rules(command, arguments);
}

void add_games(Command& birds) {
  birds.add("play", "Let an agent play a level",
            "skua birds play levels/demo/watchtower.xml --replay game.html", run_birds_play,
            [](Command& command, PlayArguments& arguments) {
              add_level_and_replay(command, arguments);
              add_agent_name(command, arguments);
              add_play_flags(command, arguments);
            });
  birds.add("shoot", "Play given shots",
            "skua birds shoot levels/demo/watchtower.xml --shot 20 --shot 35,1.2", run_birds_shoot,
            [](Command& command, GameArguments& arguments) {
              add_level_and_replay(command, arguments);
              command.texts("--shot", "DEGREES[,TAP[,POWER[,NEXT]]]", arguments.shots,
                            "One shot; repeat it for more. TAP and NEXT are the seconds until the tap and "
                            "the next shot, and POWER is up to 1. Any of the three may be empty");
              add_game(command, arguments);
            });
}

void add_files(Command& birds) {
  birds.add(
      "pddl", "Write a level or a scene as a PDDL+ task",
      "skua birds pddl levels/demo/watchtower.xml -o task", run_birds_pddl,
      [](Command& command, ExportArguments& arguments) {
        command.input("LEVEL", arguments.level, "A level file, or a state in the game's JSON").required();
        command.text("-o,--output", "DIR", arguments.output, "The folder for domain.pddl and problem.pddl")
            .required();
        add_rules(command, arguments);
        command.choice("--stage", arguments.form, birds::kProblemFormNames,
                       "The form of the problem (default: single-shot)");
        command.choice("--agent", arguments.agent, {"hydra", "skua"},
                       "Whose model to write (default: hydra, which more planners read)");
      });
  birds.add("scene", "Write what an agent sees of a level, in the game's JSON",
            "skua birds scene levels/demo/watchtower.xml --observe pixels -o scene.json", run_birds_scene,
            [](Command& command, ExportArguments& arguments) {
              add_export(command, arguments, "FILE.json");
              add_observation(command, arguments.observation);
            });
  birds.add("show", "Draw a level", "skua birds show levels/demo/watchtower.xml -o level.svg", run_birds_show,
            [](Command& command, ExportArguments& arguments) { add_export(command, arguments, "FILE.svg"); });
  birds.add("generate", "Make levels that stand",
            "skua birds generate -n 20 --difficulty hard --won-by hydra -o my-levels", run_birds_generate,
            [](Command& command, GenerateArguments& arguments) {
              command.number("-n,--count", "COUNT", arguments.count, 1, 1e6, "How many levels").required();
              command.text("-o,--output", "DIR", arguments.folder, "The folder for level-1.xml and so on")
                  .required();
              command.choice("--size", arguments.options.size,
                             std::to_array<std::string_view>({"small", "medium", "large"}),
                             "How much is built (default: medium)");
              command.choice("--difficulty", arguments.options.difficulty,
                             std::to_array<std::string_view>({"easy", "medium", "hard"}),
                             "Harder levels have more stone, more shelter and fewer birds (default: medium)");
              command.choice("--won-by", arguments.won_by, birds::agent_names(),
                             "Keep only levels that this agent wins");
              add_rule_set(command, arguments, "The rule set that the levels are for (default: anu)");
            });
}

void add_protocol(Command& birds) {
  birds.add(
      "serve", "Let Science Birds agents play skua's simulator",
      "skua birds serve levels/generated --dialect hydra", run_birds_serve,
      [](Command& command, ServeArguments& arguments) {
        command.texts("PATH", "", arguments.paths, "Level files, or folders of them").required();
        add_network(command, arguments, "The address to listen on (default: 127.0.0.1, this machine only)");
        command.choice("--mode", arguments.mode, std::to_array<std::string_view>({"dev", "normal"}),
                       "Dev mode names objects; normal mode gives only colours, with noise (default: dev)");
        add_rules(command, arguments);
      });
  birds.add("connect", "Let an agent play a Science Birds server",
            "skua birds connect --port 2004 --agent hydra", run_birds_connect,
            [](Command& command, ConnectArguments& arguments) {
              add_network(command, arguments, "The server's address (default: 127.0.0.1)");
              add_agent_name(command, arguments);
              add_agent_options(command, arguments.options);
              add_rule_set(command, arguments, "The game's rule set (default: inferred from the shapes)");
              command.number("--levels", "N", arguments.levels, 1, 1e9,
                             "Stop after this many levels (default: play them all)");
            });
}

}  // namespace

void add_play_flags(Command& command, PlayArguments& arguments) {
  add_game(command, arguments);
  add_observation(command, arguments.observation);
  add_agent_options(command, arguments.options);
}

void add_birds_commands(Command& root) {
  Command birds = root.add_group("birds", "Play Angry Birds in skua's simulator");
  add_games(birds);
  add_files(birds);
  add_protocol(birds);
}

birds::Rules choose_rules(const RulesArguments& arguments, const birds::Rules& inferred) {
  if (arguments.rules.empty())
    print_message(fmt::format("Rules: {} (inferred; --rules overrides)\n", inferred.name));
  birds::Rules rules = arguments.rules.empty() ? inferred : birds::rules_named(arguments.rules);
  rules.quirks = arguments.quirks;
  return rules;
}

}  // namespace skua::cli
