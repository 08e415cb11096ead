#pragma once

#include "agent/iceblox/recording.h"
#include "cli/command.h"
#include "physics/iceblox/level.h"

namespace skua::cli {

struct IcebloxArguments : CommonArguments {
  std::string level;  ///< Empty for a random one.
  std::string rules = "paper";
  int stage = 1;
  int speed = 0;  ///< 0 for the rules' own.
  bool is_auto = false;
  bool is_headless = false;
  std::string output;
  std::string replay;

  const iceblox::Rules& chosen_rules() const {
    return rules == "applet" ? iceblox::kAppletRules : iceblox::kPaperRules;
  }
  iceblox::Level first_level() const;
  /// If one was asked for.
  void write_replay(const iceblox::Recording& recording) const;
};

void add_iceblox_commands(Command& root);
/// The flags of `iceblox play` that shape a game, which `batch iceblox` takes too.
void add_iceblox_flags(Command& command, IcebloxArguments& arguments);

ExitStatus play_iceblox_in_window(const IcebloxArguments& arguments, const std::stop_token& stop);

}  // namespace skua::cli
