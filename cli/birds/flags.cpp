#include <algorithm>

#include <fmt/ranges.h>

#include "agent/birds/agents.h"
#include "cli/birds/commands.h"
#include "physics/birds/mending.h"
#include "support/text.h"

namespace skua::cli {
namespace {

/// Calls the target's `set` with each part of `NAME=NUMBER,...`.
template <class Target>
Target parse_settings(const std::string& text, Target target = {}) {
  for (const std::string_view item : split(text, ',')) {
    const std::vector<std::string_view> parts = split(item, '=');
    target.set(parts.front(), parts.size() == 2 ? parse_number(parts.back()).value_or(NAN) : NAN);
  }
  return target;
}

void add_rule_set(Command& command, RulesArguments& arguments,
                  const char* help = "The rule set (default: inferred from the level)") {
  command.choice("--rules", arguments.rules, birds::rule_set_names(), help);
}

void add_rules(Command& command, RulesArguments& arguments) {
  add_rule_set(command, arguments);
  command
      .text(
          "--mend", "QUIRK,...",
          [&](const std::string& text) {
            for (const std::string_view name : split(text, ',')) birds::mend(arguments.quirks, name);
          },
          "Switch off quirks of the game: material-life, second-colliders, round-density, repeated-pay")
      .joined();
  std::vector<std::string> settings;
  for (const auto& [name, value] : birds::catalogue().settings)
    settings.push_back(fmt::format("{}={}", name, value));
  command
      .text(
          "--set", "NAME=VALUE,...",
          [&](const std::string& text) { arguments.settings = parse_settings<birds::Rules>(text).settings; },
          fmt::format("Change the numbers of NovPhy's novelties (default: {})", fmt::join(settings, ", ")))
      .joined();
}

template <class Arguments>
void add_game(Command& command, Arguments& arguments) {
  add_rules(command, arguments);
  command
      .text(
          "--perturb", "NAME=FACTOR,...",
          [&](const std::string& text) {
            arguments.perturbation = parse_settings(text, arguments.perturbation);
          },
          "Change the game's gravity, launch (speed), friction, bounce, or the strength or mass of blocks, "
          "without telling the agent. A name such as wood.friction or red.mass changes one material or bird")
      .joined();
  command.inputs(
      "--force", "ax=FORMULA",
      [&](std::string_view text) {
        const std::size_t sign = text.find('=');
        if (sign == std::string_view::npos) throw std::invalid_argument("expected ax=FORMULA or ay=FORMULA");
        arguments.perturbation.add_force(text.substr(0, sign), text.substr(sign + 1));
        return std::string();
      },
      "Add an acceleration on birds, without telling the agent: ax or ay as a formula in x, y, vx, vy and "
      "the "
      "time of flight t, such as ax=-0.1*vx. Repeat it for more");
}

void add_level_and_replay(Command& command, GameArguments& arguments) {
  command.input("LEVEL", arguments.level, "A Science Birds level file").required();
  command.output("--replay", "FILE.html", arguments.replay, "Write the game as a page that plays it back");
}

void add_observation(Command& command, birds::Observation& observation) {
  command.choice("--observe", observation, birds::kObservationNames,
                 "True outlines, whole pixels, or pixels with the game's noise (default: exact)");
}

Option add_agent_name(Command& command, AgentArguments& arguments,
                      const std::vector<std::string>& names = birds::agent_names()) {
  add_domain_flag(command, arguments);
  return command.choice("--agent", arguments.agent, names, "Who plays (default: skua)");
}

Option add_client(Command& command, PlayArguments& arguments) {
  return command.text("--client", "COMMAND", arguments.guest.command,
                      "Let a command play that speaks the game's protocol, with {port} in it");
}

Option add_learnt(Command& command, PlayArguments& arguments) {
  return command.text("--learnt", "DIR", arguments.learnt,
                      "Write domain.pddl, the model as skua or sampler has repaired it, for --domain");
}

void add_dialect(Command& command, SpeechArguments& arguments) {
  command.choice("--dialect", arguments.dialect, birds::kDialectNames,
                 "Whose version of the protocol to speak (default: phyq)");
}

void add_mode(Command& command, SpeechArguments& arguments) {
  command.choice(
      "--mode", arguments.mode, std::to_array<std::string_view>({"dev", "normal"}),
      "For a client: dev mode names objects; normal mode gives only colours, with noise (default: dev)");
}

void add_evaluation(Command& command, ServeArguments& arguments) {
  birds::Evaluation& evaluation = arguments.evaluation;
  command.number("--attempts", "N", evaluation.attempts, 1, 1e6, "At each level (default: 1)");
  command.flag("--informed", evaluation.is_informed,
               "Tell clients which levels are novel: those in a folder novelty_level_N with N above 0");
  command.number("--ask-every", "K", evaluation.asks_every, 0, 1e9,
                 "Ask for the chance of novelty after every Kth load or shot (default: never)");
  const Option trials =
      command.number("--trials", "N", evaluation.trials, 1, 1e6,
                     "Hold an evaluation of so many trials, with the levels in order (default: open play)");
  command
      .texts("--test", "PATH", arguments.tests,
             "A test set, played at each checkpoint and after training; repeat it for more")
      .needs(trials);
  command.flag("--free-order", evaluation.is_free_order, "Let clients choose among the levels of a set")
      .needs(trials);
  command.number("--time-limit", "S", evaluation.limit.time, 0, 1e9, "For each set").needs(trials);
  command
      .number("--interaction-limit", "N", evaluation.limit.interactions, 1, 1e9,
              "Loads and shots for each set")
      .needs(trials);
  command.number("--checkpoint-time", "S", evaluation.checkpoint.time, 0.1, 1e9, "Of training between tests")
      .needs(trials);
  command
      .number("--checkpoint", "N", evaluation.checkpoint.interactions, 1, 1e9,
              "Loads and shots of training between tests")
      .needs(trials);
}

void add_agent_options(Command& command, birds::AgentOptions& options) {
  command.number("--stage-timeout", "S", options.stage_timeout, 0, 1e9,
                 "Seconds for each planning stage (default: 30)");
  command.number("--rehearsals", "N", options.rehearsals, 0, 1e4,
                 "The most trials in the agent's own world for each shot; 0 is pure planning (default: by "
                 "the size of the level for skua, 24 for sampler)");
  command
      .text(
          "--believe", "NAME=FACTOR,...",
          [&](const std::string& text) {
            options.beliefs = parse_settings<birds::Perturbation>(text);
            if (!options.beliefs.particular.empty())
              throw std::invalid_argument("an agent has no beliefs about one material or bird");
          },
          "Start skua or sampler with these factors")
      .joined();
  command.text("--recall", "TEXT", options.memory,
               "Start skua or sampler with the text of `memory` from the JSON of an earlier game");
  command.flag(
      "--forget", options.forgets,
      "skua remembers no shots or scenes from earlier levels; what it has learnt of the physics stays");
  command.number("--threads", "N", options.threads, 1, 1024,
                 "Threads to think with (default: one for each core; in a batch, 1)");
}

void add_network(Command& command, NetworkArguments& arguments, const char* host_help) {
  command.text("--host", "ADDRESS", arguments.host, host_help);
  command.number("--port", "N", arguments.port, 0, UINT16_MAX, "The TCP port (default: 2004)");
  add_dialect(command, arguments);
}

void add_export(Command& command, ExportArguments& arguments, const char* type) {
  command.input("LEVEL", arguments.level, "A Science Birds level file").required();
  command.output("-o,--output", type, arguments.output, "The file to write").required();
  add_rules(command, arguments);
}

void add_games(Command& birds) {
  birds.add(
      "play", "Let an agent play a level", "skua birds play levels/demo/watchtower.xml --replay game.html",
      run_birds_play, [](Command& command, PlayArguments& arguments) {
        add_level_and_replay(command, arguments);
        std::vector<std::string> names = birds::agent_names();
        names.emplace_back("human");
        const Option agent = add_agent_name(command, arguments, names);
        add_client(command, arguments)
            .excludes(agent)
            .excludes(add_learnt(command, arguments))
            .excludes(command.flag("--window", arguments.has_window,
                                   "Show the game as it is played. With --agent human, the mouse plays"));
        command.forwarding(arguments.given_flags, [&] { add_play_flags(command, arguments); });
      });
  birds.add(
      "trial", "Play one trial in NovPhy's style: normal tasks, and then novel ones",
      "skua birds trial levels/demo/watchtower.xml --perturb gravity=1.2 --tasks 2 --rehearsals 4",
      run_birds_trial, [](Command& command, TrialArguments& arguments) {
        command.input("NORMAL", arguments.level, "The template of the normal tasks").required();
        command.input(
            "NOVEL", arguments.novel,
            "The template of the novel tasks (default: the same, with --perturb or --force as the novelty)");
        command.text("--replays", "DIR", arguments.replay, "Write task-1.html and so on");
        const Option agent = add_agent_name(command, arguments);
        add_client(command, arguments).excludes(agent).excludes(add_learnt(command, arguments));
        command.forwarding(arguments.given_flags, [&] { add_trial_flags(command, arguments); });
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
  birds.add("serve", "Let Science Birds agents play skua's simulator",
            "skua birds serve levels/generated --dialect hydra", run_birds_serve,
            [](Command& command, ServeArguments& arguments) {
              command.texts("PATH", "", arguments.paths, "Level files, or folders of them").required();
              add_network(command, arguments,
                          "The address to listen on (default: 127.0.0.1, this machine only)");
              command.number("--observer-port", "N", arguments.observer_port, 0, UINT16_MAX,
                             "The port for observers, which AiBirds needs (default: 2006, if it is free)");
              add_mode(command, arguments);
              const Option folder = command.text("-o,--output", "DIR", arguments.folder,
                                                 "Record rows and replays there, as a batch does");
              command.text("--name", "NAME", arguments.name, "What the rows call the agent (default: client)")
                  .needs(folder);
              add_evaluation(command, arguments);
              command.forwarding(arguments.game_flags, [&] { add_game(command, arguments); });
            });
  birds.add(
      "connect", "Let an agent play a Science Birds server", "skua birds connect --port 2004 --agent hydra",
      run_birds_connect, [](Command& command, ConnectArguments& arguments) {
        add_network(command, arguments, "The server's address (default: 127.0.0.1)");
        add_agent_name(command, arguments);
        command.forwarding(arguments.given_flags, [&] { add_agent_options(command, arguments.options); });
        add_rule_set(command, arguments, "The game's rule set (default: inferred from the shapes)");
        command.number("--levels", "N", arguments.levels, 1, 1e9,
                       "Stop after this many levels (default: play them all)");
      });
}

}  // namespace

void add_play_flags(Command& command, PlayArguments& arguments) {
  add_game(command, arguments);
  add_observation(command, arguments.observation);
  command.number(
      "--looks", "N", arguments.looks, 1, 100,
      "For a built-in agent, average so many noisy views of each scene, as a client may (default: 1)");
  add_agent_options(command, arguments.options);
  add_dialect(command, arguments);
  add_mode(command, arguments);
  command.number("--stall-timeout", "S", arguments.guest.patience, 0, 1e9,
                 "A client that takes longer over a shot is stopped, and fails (default: 120)");
}

void add_trial_flags(Command& command, TrialArguments& arguments) {
  command.number("--tasks", "N", arguments.tasks, 1, 1000,
                 "The novel tasks in a trial, and the most normal ones (default: 40)");
  command.flag("--winnable", arguments.seeks_wins,
               "Say in the JSON of each novel task whether it was won, or one shot at a whole number of "
               "degrees wins it");
  add_play_flags(command, arguments);
}

void add_domain_flag(Command& command, AgentArguments& arguments) {
  command.input("--domain", arguments.domain,
                "An edited copy of skua's or hydra's PDDL+ domain, for that agent to plan with");
}

void add_birds_commands(Command& root) {
  Command birds = root.add_group("birds", "Play Angry Birds in skua's simulator");
  add_games(birds);
  add_files(birds);
  add_protocol(birds);
}

}  // namespace skua::cli
