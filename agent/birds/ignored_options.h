#pragma once

// Which players heed which options, so that none is ignored in silence.

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace skua::birds {

/// Players that are none of our agents.
inline constexpr std::string_view kClient = "client";
inline constexpr std::string_view kHuman = "human";

/// The option is a flag of the command line. One that is not listed here concerns the game, whoever plays.
inline bool ignores(std::string_view player, std::string_view flag) {
  const auto is_among = [](std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
  };
  if (is_among(flag, {"--rehearsals", "--believe", "--recall"}))
    return !is_among(player, {"skua", "sampler"});
  if (is_among(flag, {"--stage-timeout", "--domain"})) return !is_among(player, {"skua", "hydra"});
  if (is_among(flag, {"--dialect", "--mode", "--stall-timeout"})) return player != kClient;
  if (flag == "--threads") return !is_among(player, {"skua", "sampler", "hydra"});
  if (flag == "--forget") return player != "skua";
  if (flag == "--looks") return is_among(player, {kClient, kHuman});
  return flag == "--observe" && player == kHuman;
}

}  // namespace skua::birds
