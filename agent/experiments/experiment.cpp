#include "agent/experiments/experiment.h"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/hash.h"
#include "support/ranges.h"
#include "support/system/endings.h"

namespace skua::experiments {

std::string_view name(Kind kind) {
  constexpr std::array kNames = {"birds", "plan", "iceblox", "novelty"};
  return kNames[static_cast<std::size_t>(kind)];
}
const char* subject_key(Kind kind) {
  return kind == Kind::plan ? "problem" : "level";
}

Finished run_skua(const Setup& setup, const Words& arguments, Seconds timeout, const std::stop_token& stop) {
  Words command{setup.program};
  append(command, arguments);
  command.emplace_back("--json");
  if (arguments.front() != name(Kind::iceblox)) append(command, Words{"--threads", "1"});
  append(command, setup.flags);
  Finished finished = run_process(command, timeout, stop);
  // Whoever kills a whole batch may reach a run first. A second try tells that from a run that is always
  // killed.
  return finished.signal == kKillSignal && !finished.timed_out ? run_process(command, timeout, stop)
                                                               : finished;
}

std::optional<std::string> value_of_flag(const Words& words, std::string_view flag) {
  std::optional<std::string> value;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == flag && i + 1 < words.size()) value = words[i + 1];
    if (words[i].starts_with(std::string(flag) + '=')) value = words[i].substr(flag.size() + 1);
  }
  return value;
}

Json failed_row(Json keys, const Finished& finished) {
  keys["error"] = finished.failure();
  if (finished.is_fault_of_machine()) keys["transient"] = true;
  return keys;
}

std::string digest_of(std::span<const std::string> paths) {
  std::uint64_t digest = 0;
  for (const std::string& path : paths) {
    std::ifstream file;
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
      file.open(std::filesystem::path(path), std::ios::binary);
    for (std::array<std::uint64_t, 512> words{};
         file.read(reinterpret_cast<char*>(words.data()), sizeof words).gcount() > 0; words = {})
      digest = mix_hash(mix_hash(digest, RangeHash()(words)), static_cast<std::uint64_t>(file.gcount()));
    digest = mix_hash(digest, 0);
  }
  return fmt::format("{:016x}", digest);
}

std::string digest_of_command(const std::string& command) {
  constexpr std::size_t kWordsOfProgram = 3;  // As in "java -jar agent.jar".
  Words words = split_words(command);
  words.resize(std::min(words.size(), kWordsOfProgram));
  words.erase(std::ranges::find_if(words, [](const std::string& word) { return word.starts_with("--"); }),
              words.end());
  std::uint64_t digest = 0;
  for (const unsigned char letter : command + digest_of(words)) digest = mix_hash(digest, letter);
  return fmt::format("{:016x}", digest);
}

std::string as_argument(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

Named parse_named(const std::string& text, std::string_view flag, const Words& taken) {
  const std::size_t equals = std::min(text.size(), text.find('='));
  Named named{text.substr(0, equals), text.substr(std::min(text.size(), equals + 1))};
  if (named.name.empty() || split_words(named.command).empty() || std::ranges::count(taken, named.name) > 0)
    throw std::invalid_argument(
        fmt::format("{} takes NAME=COMMAND, with a name of its own; not '{}'", flag, text));
  return named;
}

Experiment Games::outline(Kind kind, const Setup& setup, const Words& subjects) const {
  Experiment experiment{kind, subjects, {}, setup.first_seed, setup.seeds, setup.flags};
  for (const Player& player : players) {
    experiment.agents.push_back(player.name);
    if (player.flags.front() == "--client") experiment.other_settings.push_back(player.flags.back());
    const auto domain = std::ranges::find(player.flags, "--domain");
    experiment.flags.insert(experiment.flags.end(), domain, player.flags.end());
  }
  return experiment;
}

}  // namespace skua::experiments
