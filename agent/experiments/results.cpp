#include "agent/experiments/results.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/statistics.h"
#include "support/files.h"
#include "support/ranges.h"

namespace skua::experiments {
namespace {

/// An agent that plays only its plans gives no origin, and one that does not plan gives no stage.
std::string source_of(const Json& shot) {
  const std::string origin = shot.value("origin", "planned");
  const std::string stage = shot.value("stage", "");
  if (origin != "planned") return origin;
  return stage.empty() || stage == "default" ? stage : "planned: " + stage;
}

}  // namespace

Results::Results(const std::vector<std::filesystem::path>& from, std::optional<Seconds> limit)
    : time_limit(limit), folders(from) {
  for (const std::filesystem::path& folder : folders) manifests.push_back(read_manifest(folder));
  kind = manifests.at(0).kind;
  std::map<Variant, std::uint32_t> numbers;
  // Another batch may have reached the same file by another path.
  std::map<Variant, std::pair<std::uint32_t, std::string>> first_paths;
  for (std::uint32_t folder = 0; folder < folders.size(); ++folder) {
    const Manifest& manifest = manifests[folder];
    if (manifest.kind != kind)
      throw std::invalid_argument(fmt::format("{} and {} hold different kinds of batch", folders[0].string(),
                                              folders[folder].string()));
    for (const std::string& name : manifest.agents) agent_number(name, manifest);
    for_each_row(folders[folder], kind, [&](const Json& row, std::uint64_t offset) {
      Variant variant{row[subject_key(kind)].get<std::string>(), row.value("options", ""),
                      row.value("input", "")};
      if (!variant[2].empty() && !numbers.contains(variant)) {
        const Variant file{std::filesystem::path(variant[0]).filename().string(), variant[1], variant[2]};
        const auto& [seen_in, path] = first_paths.try_emplace(file, folder, variant[0]).first->second;
        if (seen_in != folder && manifest.inputs != manifests[seen_in].inputs) variant[0] = path;
      }
      const std::uint32_t subject = numbers.try_emplace(variant, numbers.size()).first->second;
      builds.insert(row.contains("commit")
                        ? fmt::format("{} ({})", row.value("skua", ""), row.value("commit", ""))
                        : manifest.version);
      Record record{subject,
                    agent_number(row["agent"].get<std::string>(), manifest, row.value("player", "")),
                    row["seed"].get<std::uint64_t>(),
                    offset,
                    folder,
                    false,
                    row.contains("error")};
      read_outcome(row, record);
      records.push_back(record);
    });
  }
  sort(numbers);
  for (const Record& record : kind == Kind::birds ? std::span(records) : std::span<Record>()) {
    const Json game = row(record);
    for (const Json& shot : game["shots"]) {
      agents[record.agent].shot_seconds.push_back(shot["seconds"].get<double>());
      if (const std::string source = source_of(shot); !source.empty())
        ++agents[record.agent].shots_by_source[source];
    }
  }
}

std::uint32_t Results::agent_number(const std::string& name, const Manifest& manifest,
                                    const std::string& digest) {
  const bool flags_agree =
      std::ranges::all_of(manifests, [&](const Manifest& other) { return other.flags == manifest.flags; });
  const std::string label =
      flags_agree || manifest.flags.empty() ? name : name + ' ' + quote_words(manifest.flags);
  const auto place_of = [&](const std::string& wanted) {
    const auto place = std::ranges::find(agents, wanted, &AgentRecord::name) - agents.begin();
    if (place == std::ssize(agents)) agents.push_back({wanted});
    return static_cast<std::uint32_t>(place);
  };
  const std::uint32_t place = place_of(label);
  if (agents[place].digest.empty()) agents[place].digest = digest;
  return digest.empty() || agents[place].digest == digest
             ? place
             : place_of(fmt::format("{} [contents {:.8}]", label, digest));
}

void Results::read_outcome(const Json& row, Record& record) const {
  if (kind == Kind::birds) {
    read_game(row, record);
  } else if (kind == Kind::iceblox) {
    read_iceblox(row, record);
  } else if (kind == Kind::novelty) {
    record.is_unplayed = row.value("won_unplayed", false);
    record.won = row.at("detected").get<bool>();
    record.score = 100 * row.at("pass_rate_novel").get<double>();
  } else {
    read_plan(row, record);
  }
}

void Results::read_game(const Json& game, Record& record) const {
  double score_in_time = 0;
  bool is_in_time = true;
  for (const Json& shot : game.at("shots")) {
    record.seconds += shot.at("seconds").get<double>();
    is_in_time = record.seconds <= time_limit.value_or(Seconds::max()).count();
    if (is_in_time) score_in_time = shot.at("score").get<double>();
  }
  record.is_unplayed = game.at("won").get<bool>() && game.at("shots").empty();
  record.won = is_in_time && game.at("won").get<bool>() && !record.is_unplayed;
  record.score = is_in_time ? game.at("score").get<double>() : score_in_time;
}

void Results::read_iceblox(const Json& game, Record& record) const {
  for (const Json& plan : game.value("plan_seconds", Json::array())) record.seconds += plan.get<double>();
  record.won = game.at("won").get<bool>() && record.seconds <= time_limit.value_or(Seconds::max()).count();
  record.score = game.at("score").get<double>();
}

void Results::read_plan(const Json& attempt, Record& record) const {
  record.seconds = attempt.at("seconds").get<double>();
  record.won =
      attempt.at("status") == "solved" && record.seconds <= time_limit.value_or(Seconds::max()).count();
  if (record.won) record.score = attempt.at("end_time").get<double>();
  if (!attempt.contains("best_known")) return;
  record.quality = 0;
  if (!record.won) return;
  const Json metric = attempt.value("metric", Json());
  record.quality = static_cast<float>(quality_score(metric.is_null() ? record.score : metric.get<double>(),
                                                    attempt["best_known"].get<double>(),
                                                    attempt.value("maximised", false)));
}

void Results::sort(const std::map<Variant, std::uint32_t>& numbers) {
  // Rows that are too old to have a digest are taken to be of the first variant that has one.
  std::map<std::string, std::vector<Variant>> stamped;
  for (const auto& [variant, number] : numbers) {
    if (!variant[2].empty()) stamped[variant[0]].push_back(variant);
  }
  Words labels(numbers.size());
  for (const auto& [given, number] : numbers) {
    const std::vector<Variant>& others = stamped[given[0]];
    const Variant& variant = given[2].empty() && !others.empty() ? others.front() : given;
    const auto differs = [&](std::size_t part) {
      return std::ranges::any_of(others, [&](const Variant& other) { return other[part] != variant[part]; });
    };
    labels[number] =
        variant[0] +
        (differs(1) ? fmt::format(" [{}]", variant[1].empty() ? "no options" : variant[1]) : "") +
        (differs(2) ? fmt::format(" [contents {:.8}]", variant[2]) : "");
  }
  subjects = labels;
  sort_unique(subjects);
  std::ranges::stable_sort(subjects, comes_before);
  std::map<std::string, std::uint32_t> place_of;
  for (const std::string& subject : subjects) place_of.emplace(subject, place_of.size());
  std::vector<std::uint32_t> places;
  for (const std::string& label : labels) places.push_back(place_of.at(label));
  for (Record& record : records) record.subject = places[record.subject];
  const auto key = [](const Record& record) { return std::tuple(record.subject, record.agent, record.seed); };
  std::ranges::sort(records, {}, [&](const Record& record) {
    return std::tuple(key(record), record.folder, record.offset);
  });
  repeats = records.size();
  records.erase(std::unique(records.begin(), records.end(),
                            [&](const Record& a, const Record& b) { return key(a) == key(b); }),
                records.end());
  repeats -= records.size();
}

Json Results::row(const Record& record) const {
  if (std::exchange(open_folder_, record.folder) != record.folder)
    open_file_ = std::ifstream(results_path(folders[record.folder]), std::ios::binary);
  open_file_.clear();
  std::string line;
  std::getline(open_file_.seekg(static_cast<std::streamoff>(record.offset)), line);
  return Json::parse(line);
}

std::span<const Record> Results::of(std::size_t subject) const {
  const auto [first, last] = std::ranges::equal_range(
      records, subject, {}, [](const Record& record) { return std::size_t{record.subject}; });
  return {first, last};
}

}  // namespace skua::experiments
