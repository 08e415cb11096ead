#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "support/files.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

/// The normal template, and then the novel one.
using TemplatePair = std::array<std::string, 2>;

/// How many of the last parts of two paths are the same.
std::size_t shared_ending(const fs::path& first, const fs::path& second) {
  const std::vector<fs::path> a(first.begin(), first.end());
  const std::vector<fs::path> b(second.begin(), second.end());
  return static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first -
                                  a.rbegin());
}

/// NovPhy's own tasks are all numbered alike, and only their folders tell the templates apart.
std::string normal_template_of(const std::string& novel, const Words& levels) {
  std::map<std::size_t, Words> by_likeness;
  for (const std::string& level : levels) {
    if (const std::size_t likeness = shared_ending(level, novel);
        likeness > 0 && novelty_level_of(level) == 0)
      by_likeness[likeness].push_back(level);
  }
  if (by_likeness.empty())
    throw std::invalid_argument(fmt::format(
        "{} has no normal template: none of the levels has its name and lies in novelty_level_0", novel));
  const Words& likest = by_likeness.rbegin()->second;
  if (likest.size() > 1)
    throw std::invalid_argument(
        fmt::format("{} has more than one normal template: {} and {}", novel, likest[0], likest[1]));
  return likest.front();
}

std::vector<TemplatePair> pair_templates(const Words& levels, const Words& flags) {
  std::vector<TemplatePair> pairs;
  for (const std::string& novel : levels) {
    if (novelty_level_of(novel).value_or(0) == 0) continue;
    pairs.push_back({normal_template_of(novel, levels), novel});
  }
  if (!pairs.empty()) return pairs;
  if (std::ranges::count(flags, "--perturb") + std::ranges::count(flags, "--force") == 0)
    throw std::invalid_argument(
        "there is no novelty: give levels in folders novelty_level_0, novelty_level_1 and so on, or give "
        "--perturb or --force");
  for (const std::string& level : levels) pairs.push_back({level, level});
  return pairs;
}

}  // namespace

std::optional<int> novelty_level_of(const fs::path& path) {
  constexpr std::string_view kStem = "novelty_level_";
  std::optional<int> found;
  for (const fs::path& part : fs::absolute(path).lexically_normal()) {
    const std::optional<double> number =
        part.string().starts_with(kStem) ? parse_number(part.string().substr(kStem.size())) : std::nullopt;
    if (number && *number >= 0 && *number < 1e6) found = static_cast<int>(*number);
  }
  return found;
}

Experiment novelty_experiment(const Setup& setup, const Words& levels, const Games& games) {
  const std::vector<TemplatePair> pairs = pair_templates(levels, setup.flags);
  Words subjects;
  for (const TemplatePair& pair : pairs) subjects.push_back(pair[1]);
  Experiment experiment = games.outline(Kind::novelty, setup, subjects);
  experiment.stamp = [=](const Run& run) {
    Json keys{{"input", digest_of(pairs[run.subject])}};
    if (const std::string& player = games.players[run.agent].digest; !player.empty()) keys["player"] = player;
    return keys;
  };
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    const auto& [normal, novel] = pairs[run.subject];
    Words arguments{
        "birds", "trial", as_argument(normal), as_argument(novel), "--seed", std::to_string(run.seed)};
    append(arguments, games.players[run.agent].flags);
    // A full experiment has a hundred thousand games, so only each pair's first trial is kept to watch.
    const bool keeps_replays = games.replays != Replays::none && run.seed == setup.first_seed;
    const std::string replays = replay_name(run, games.players[run.agent]);
    if (keeps_replays) append(arguments, Words{"--replays", as_argument((setup.folder / replays).string())});
    const Finished finished = run_skua(setup, arguments, games.run_timeout, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || finished.exit_status != 0)
      row = failed_row({{"detected", false},
                        {"false_alarm", false},
                        {"delay", nullptr},
                        {"pass_rate_normal", 0},
                        {"pass_rate_novel", 0},
                        {"tasks", Json::array()}},
                       finished);
    for (std::size_t task = 0; keeps_replays && task < row["tasks"].size(); ++task) {
      const std::string page = fmt::format("{}/task-{}.html", replays, task + 1);
      if (games.replays == Replays::lost && row["tasks"][task]["won"] == true) {
        fs::remove(setup.folder / page);
      } else if (row["tasks"][task]["novel"] == true && !row.contains("replay")) {
        row["replay"] = page;
      }
    }
    row.update({{"normal", normal},
                {"novelty", normal == novel ? 0 : novelty_level_of(novel).value_or(0)},
                {"seconds", finished.time.count()}});
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
