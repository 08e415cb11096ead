#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "agent/birds/translation.h"
#include "agent/loop/stages.h"
#include "cli/exit_status.h"

namespace skua::cli {

struct LevelArguments {
  std::string level;
  std::string rules = "anu";
  bool json = false;
};

struct PlayArguments : LevelArguments {
  std::string agent = "skua";
  double stage_timeout_s = loop::kDefaultStageTimeout.count();
  std::uint64_t seed = 0;
};

struct ShootArguments : LevelArguments {
  std::vector<std::string> shots;
};

struct PddlArguments : LevelArguments {
  birds::ProblemForm form = birds::ProblemForm::single_shot;
  std::string folder;
};

ExitStatus run_birds_play(const PlayArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_shoot(const ShootArguments& arguments, const std::stop_token& stop);
ExitStatus run_birds_pddl(const PddlArguments& arguments, const std::stop_token& stop);

}  // namespace skua::cli
