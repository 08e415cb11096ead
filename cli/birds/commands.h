#pragma once

#include "agent/birds/guest.h"
#include "agent/birds/own_domain.h"
#include "agent/birds/play.h"
#include "agent/birds/problem_form.h"
#include "cli/command.h"
#include "physics/birds/generator/generator.h"
#include "physics/birds/server/protocol.h"

namespace skua::cli {

struct RulesArguments : CommonArguments {
  std::string rules;  ///< Empty to infer them.
  birds::Quirks quirks;
  std::map<std::string, double> settings;
};

struct GameArguments : RulesArguments {
  std::string level;
  birds::Perturbation perturbation;
  std::string replay;
  std::vector<std::string> shots;
};

struct AgentArguments {
  std::string agent;  ///< Empty for skua, or for the owner of the domain.
  birds::AgentOptions options;
  std::string domain;
  std::vector<std::string> given_flags;  ///< Those that a player might ignore, with their values.
};

/// How the server speaks to clients.
struct SpeechArguments {
  enum class Mode { dev, normal };
  birds::Dialect dialect = birds::Dialect::phyq;
  Mode mode = Mode::dev;
};

struct PlayArguments : GameArguments, AgentArguments, SpeechArguments {
  birds::Observation observation = birds::Observation::exact;
  std::size_t looks = 1;
  birds::Guest guest;
  bool has_window = false;
  std::string learnt;  ///< A folder.
};

/// `level` is the normal template, and `replay` a folder.
struct TrialArguments : PlayArguments {
  std::string novel;
  std::size_t tasks = 40;
  bool seeks_wins = false;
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

struct NetworkArguments : RulesArguments, SpeechArguments {
  std::string host = "127.0.0.1";
  std::uint16_t port = birds::kUsualPort;
};

struct ServeArguments : NetworkArguments {
  std::vector<std::string> paths;
  std::vector<std::string> tests;
  std::optional<std::uint16_t> observer_port;
  birds::Evaluation evaluation;
  birds::Perturbation perturbation;
  std::string folder;
  std::string name = "client";
  std::vector<std::string> game_flags;  ///< As they were given, for the record.
};

struct ConnectArguments : NetworkArguments, AgentArguments {
  std::size_t levels = SIZE_MAX;
};

void add_birds_commands(Command& root);
/// The flags of `birds play` that shape a game, which `batch birds` takes too.
void add_play_flags(Command& command, PlayArguments& arguments);
void add_trial_flags(Command& command, TrialArguments& arguments);
void add_domain_flag(Command& command, AgentArguments& arguments);

ExitStatus run_birds_play(const PlayArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_trial(const TrialArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_shoot(const GameArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_connect(const ConnectArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_pddl(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_scene(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_show(const ExportArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_generate(const GenerateArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_serve(const ServeArguments& arguments, const std::stop_token& stop);

/// The rules that were asked for, or else the inferred ones, which it then names on standard error.
birds::Rules choose_rules(const RulesArguments& arguments, birds::Inference inferred);
/// Prints its warnings.
birds::OwnDomain load_own_domain(const std::string& path, const std::string& agent);

void warn_of_ignored_flags(std::string_view player, const std::vector<std::string>& words);

struct NamedAgent {
  std::string name;
  std::unique_ptr<birds::Agent> agent;
};

NamedAgent make_agent(const AgentArguments& arguments, std::uint64_t seed, const birds::Rules& rules);

/// Plays as `birds::play` does, and shows it. Without an agent, the mouse plays. Closing the window throws
/// Stopped, unless the game is over.
birds::Outcome play_in_window(const birds::Level& level, const birds::Rules& rules, birds::Agent* agent,
                              birds::PlayOptions options);

}  // namespace skua::cli
