#pragma once

#include "agent/birds/play.h"
#include "agent/birds/problem_form.h"
#include "cli/command.h"
#include "physics/birds/generator/generator.h"
#include "physics/birds/server/protocol.h"

namespace skua::cli {

struct RulesArguments : CommonArguments {
  std::string rules;  ///< Empty to infer them.
  birds::Quirks quirks;
};

struct GameArguments : RulesArguments {
  std::string level;
  birds::Perturbation perturbation;
  std::string replay;
  std::vector<std::string> shots;
};

struct AgentArguments {
  std::string agent = "skua";
  birds::AgentOptions options;
};

struct PlayArguments : GameArguments, AgentArguments {
  birds::Observation observation = birds::Observation::exact;
};

/// For the commands that turn a level into another kind of file.
struct ExportArguments : RulesArguments {
  std::string level;
  std::string output;
  birds::Observation observation = birds::Observation::exact;
  birds::ProblemForm form = birds::ProblemForm::single_shot;
  std::string agent = "hydra";
};

struct GenerateArguments : RulesArguments {
  std::size_t count = 1;
  birds::GeneratorOptions options;
  std::string won_by;
  std::string folder;
};

struct NetworkArguments : RulesArguments {
  std::string host = "127.0.0.1";
  std::uint16_t port = birds::kUsualPort;
  birds::Dialect dialect = birds::Dialect::phyq;
};

struct ServeArguments : NetworkArguments {
  enum class Mode { dev, normal };
  std::vector<std::string> paths;
  Mode mode = Mode::dev;
};

struct ConnectArguments : NetworkArguments, AgentArguments {
  std::size_t levels = SIZE_MAX;
};

void add_birds_commands(Command& root);
/// The flags of `birds play` that shape a game, which `batch birds` takes too.
void add_play_flags(Command& command, PlayArguments& arguments);

ExitStatus run_birds_play(const PlayArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_shoot(const GameArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_connect(const ConnectArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_pddl(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_scene(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_show(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_generate(const GenerateArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_serve(const ServeArguments& arguments, const std::stop_token& stop);

/// The rules that were asked for, or else the inferred ones, which it then names on standard error.
birds::Rules choose_rules(const RulesArguments& arguments, const birds::Rules& inferred);

}  // namespace skua::cli
