#include "agent/experiments/result_folder.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/atomic_write.h"
#include "support/diagnostic.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/platform/disk.h"
#include "support/ranges.h"

namespace skua::embedded {
const char* commit();
}

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

// Locks are byte ranges of one file: a byte for appending, a byte for reporting, and for each count of shards
// a band with a byte for each.
constexpr std::int64_t kAppendByte = 0;
constexpr std::int64_t kReportByte = 1;
constexpr std::int64_t kBandBytes = 1 << 20;
constexpr std::int64_t kEndOfBands = std::int64_t{1} << 60;

void require(bool succeeded, std::string_view action, const fs::path& path) {
  if (const int error = errno; !succeeded)
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot {} {}", action, path.string()));
}

Json settings_of(const Experiment& experiment) {
  std::uint64_t digest = 0;
  for (const std::string& subject : experiment.subjects) {
    for (const char letter : subject + '\n') digest = mix_hash(digest, static_cast<unsigned char>(letter));
  }
  return {{"kind", name(experiment.kind)},
          {"agents", experiment.agents},
          {"seed", experiment.first_seed},
          {"seeds", experiment.seeds},
          {"flags", experiment.flags},
          {"other", experiment.other_settings},
          {"inputs",
           {{"count", experiment.subjects.size()},
            {"first", experiment.subjects.at(0)},
            {"digest", fmt::format("{:016x}", digest)}}}};
}

bool is_row(const Json& row, Kind kind) {
  const auto has = [&](const char* key, bool (Json::*is_right)() const) {
    return row.contains(key) && (row[key].*is_right)();
  };
  return has(subject_key(kind), &Json::is_string) && has("agent", &Json::is_string) &&
         has("seed", &Json::is_number_unsigned);
}

/// Rows are appended and found by their place in bytes, so the file cannot be decoded as it is read.
void reject_utf16(const fs::path& path) {
  std::array<char, 2> start{'{', '"'};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  if (is_utf16({start.data(), start.size()}))
    throw InputError({path.string(), ""}, {}, "this file has been saved as UTF-16; save it as UTF-8");
}

/// As it reads back from a row, where bytes that are not UTF-8 have been replaced.
std::string as_stored(const std::string& text) {
  return Json::parse(json_text(text)).get<std::string>();
}

bool has_stamp(const Json& row, const Json& stamp) {
  return std::ranges::all_of(
      std::array{"input", "options", "player", "context", "best_known"}, [&](const char* key) {
        return json_text(row.value(key, Json())) == json_text(stamp.value(key, Json()));
      });
}

}  // namespace

std::string own_build() {
  return fmt::format("{} ({})", SKUA_VERSION, embedded::commit());
}

fs::path results_path(const fs::path& folder) {
  return folder / "results.jsonl";
}

Manifest read_manifest(const fs::path& folder) {
  if (std::error_code ignored; fs::is_regular_file(folder, ignored))
    throw std::invalid_argument(
        fmt::format("{} is a file; name the folder that skua batch wrote", folder.string()));
  const SourcePtr file = load_source(folder / "batch.json");
  const Json manifest = parse_json(*file);
  try {
    if (manifest.at("format").get<int>() > kResultsFormat)
      throw InputError(*file, {}, "these results are in a later format; use a newer skua");
    const Json& settings = manifest.at("settings");
    for (const Kind kind : {Kind::birds, Kind::plan, Kind::iceblox, Kind::novelty}) {
      if (settings.at("kind") == name(kind))
        return {kind,
                manifest.at("skua").get<std::string>(),
                settings.at("agents").get<Words>(),
                settings.at("flags").get<Words>(),
                manifest.at("origin").get<std::string>(),
                settings.at("inputs").at("digest").get<std::string>()};
    }
    throw InputError(*file, {}, "this kind of batch is unknown; use a newer skua");
  } catch (const Json::exception& error) {
    throw InputError(*file, {}, fmt::format("this is not the record of a batch: {}", error.what()));
  }
}

void for_each_row(const fs::path& folder, Kind kind,
                  const std::function<void(const Json&, std::uint64_t)>& visit) {
  reject_utf16(results_path(folder));
  std::ifstream file(results_path(folder), std::ios::binary);
  require(file.is_open() || errno == ENOENT, "read", results_path(folder));
  std::uint64_t offset = 0;
  std::size_t number = 1;
  for (std::string line; std::getline(file, line); offset += line.size() + 1, ++number) {
    const Json row = parse_json_or_null(line);
    if (line.find_first_not_of(" \r") == std::string::npos || (file.eof() && !is_row(row, kind))) continue;
    try {
      if (!is_row(row, kind)) throw std::invalid_argument("it is not a row");
      visit(row, offset);
    } catch (const std::exception& error) {
      if (dynamic_cast<const Json::exception*>(&error) == nullptr && is_row(row, kind)) throw;
      Diagnostic damage(Severity::error, {results_path(folder).string(), ""}, {},
                        "this line is damaged; delete it, and the batch will do that run again");
      damage.line = number;
      throw InputError({damage});
    }
  }
}

/// Holds one byte's lock for a scope.
class ResultFolder::Turn {
 public:
  Turn(const ResultFolder& owner, std::int64_t byte) : file_(owner.locks_), range_{byte} {
    require(wait_for_lock(file_, range_), "lock", owner.folder_);
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { unlock(file_, range_); }

 private:
  const Descriptor& file_;
  ByteRange range_;
};

ResultFolder::ResultFolder(fs::path folder, const Experiment& experiment, Shard shard)
    : folder_(std::move(folder)), experiment_(experiment) {
  make_folder(folder_);
  locks_ = open_file(folder_ / ".lock", Opening::appending);
  require(locks_.is_open(), "write in", folder_);
  const Turn turn(*this, kAppendByte);
  check_settings();
  reject_utf16(results_path(folder_));
  claim(shard);
  open_results();
  sync_folder(folder_);
}

Descriptor ResultFolder::open_results() const {
  Descriptor results = open_file(results_path(folder_), Opening::appending);
  require(results.is_open(), "write", results_path(folder_));
  mend_last_line(results);
  return results;
}

void ResultFolder::check_settings() const {
  const fs::path path = folder_ / "batch.json";
  const Json settings = Json::parse(json_text(settings_of(experiment_)));
  if (!fs::exists(path)) {
    if (fs::exists(results_path(folder_)) && !fs::is_empty(results_path(folder_)))
      throw std::runtime_error(
          fmt::format("{} has results but no batch.json; choose another folder", folder_.string()));
    const Json manifest{{"format", kResultsFormat},
                        {"skua", SKUA_VERSION},
                        {"origin", as_stored(fs::current_path().string())},
                        {"settings", settings}};
    return write_atomically(path, manifest.dump(2) + '\n');
  }
  read_manifest(folder_);
  Json recorded = parse_json(*load_source(path))["settings"];
  for (const auto& [key, value] : settings.items()) {
    if (recorded[key] == value) continue;
    throw std::runtime_error(
        fmt::format("{} holds a batch with different settings: its {} are {}, not {}. Repeat its command, or "
                    "choose another folder",
                    folder_.string(), key, json_text(recorded[key]), json_text(value)));
  }
}

void ResultFolder::claim(Shard shard) const {
  const std::int64_t band = static_cast<std::int64_t>(shard.count) * kBandBytes;
  // Shards claim in turn, so none sees the lock that another only tries.
  const auto is_held = [&](std::int64_t start, std::int64_t end) {
    const bool is_free = try_lock(locks_, {start, end - start});
    require(is_free || errno == EAGAIN || errno == EACCES, "lock", folder_);
    if (is_free) unlock(locks_, {start, end - start});
    return !is_free;
  };
  if (is_held(kBandBytes - 1, band) || is_held(band + kBandBytes, kEndOfBands))
    throw std::runtime_error(fmt::format(
        "another batch is already writing to {}, with another number of shards", folder_.string()));
  if (!try_lock(locks_, {band + static_cast<std::int64_t>(shard.number % shard.count)}))
    throw std::runtime_error(fmt::format(
        "another batch is already writing {}to {}",
        shard.count > 1 ? fmt::format("shard {}/{} ", shard.number, shard.count) : "", folder_.string()));
}

void ResultFolder::mend_last_line(const Descriptor& results) const {
  const std::int64_t size = size_of(results);
  std::string tail;
  for (char letter = 0; std::ssize(tail) < size && letter != '\n';) {
    require(read_byte(results, size - std::ssize(tail) - 1, letter), "read", results_path(folder_));
    if (letter != '\n') tail += letter;
  }
  if (tail.empty()) return;
  std::ranges::reverse(tail);
  const bool is_whole = is_row(parse_json_or_null(tail), experiment_.kind);
  require(is_whole ? results.write("\n") : cut_to(results, size - std::ssize(tail)), "write",
          results_path(folder_));
}

void ResultFolder::for_each_run(
    const std::function<void(const Json&, std::optional<std::size_t>)>& visit) const {
  const auto places_of = [](const Words& names) {
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < names.size(); ++place) places.emplace(as_stored(names[place]), place);
    return places;
  };
  const auto subjects = places_of(experiment_.subjects);
  const auto agents = places_of(experiment_.agents);
  for_each_row(folder_, experiment_.kind, [&](const Json& row, std::uint64_t /*offset*/) {
    const auto subject = subjects.find(row[subject_key(experiment_.kind)].get<std::string>());
    const auto agent = agents.find(row["agent"].get<std::string>());
    const std::uint64_t seed = row["seed"].get<std::uint64_t>() - experiment_.first_seed;
    const bool is_ours = subject != subjects.end() && agent != agents.end() && seed < experiment_.seeds;
    visit(row, is_ours ? std::optional(subject->second * experiment_.runs_per_subject() +
                                       agent->second * experiment_.seeds + seed)
                       : std::nullopt);
  });
}

std::vector<bool> ResultFolder::finished_runs() const {
  std::vector<bool> finished(experiment_.run_count());
  const Turn turn(*this, kAppendByte);
  for_each_run([&](const Json& /*row*/, std::optional<std::size_t> number) {
    if (number) finished[*number] = true;
  });
  return finished;
}

SetAside ResultFolder::set_aside(Shard shard, bool retries_failed) {
  const Turn no_report(*this, kReportByte);
  const Turn turn(*this, kAppendByte);
  SetAside aside;
  std::vector<bool> leaves;
  for_each_run([&](const Json& row, std::optional<std::size_t> number) {
    leaves.push_back(false);
    if (!number || !experiment_.is_in(shard, *number)) return;
    const Run run = experiment_.run(*number);
    if (experiment_.stamp && !row.contains("input")) ++aside.unstamped;
    if (experiment_.stamp && row.contains("input") && !has_stamp(row, experiment_.stamp(run))) {
      aside.changed.push_back(experiment_.subjects[run.subject]);
      leaves.back() = true;
    } else if (row.contains("error") && (retries_failed || row.contains("transient"))) {
      ++aside.failed;
      leaves.back() = true;
    }
  });
  sort_unique(aside.changed);
  if (std::ranges::count(leaves, true) == 0) return aside;
  const fs::path old_path = folder_ / "superseded.jsonl";
  const Descriptor old = open_file(old_path, Opening::appending);
  AtomicFile kept(results_path(folder_));
  std::size_t place = 0;
  for_each_run([&](const Json& row, std::optional<std::size_t> /*number*/) {
    if (!leaves.at(place++)) return kept.write(json_text(row) + '\n');
    require(old.is_open() && old.write(json_text(row) + '\n'), "write", old_path);
  });
  require(sync_file(old), "write", old_path);
  kept.commit();
  return aside;
}

void ResultFolder::append(const Run& run, const Json& keys) {
  Json row{{subject_key(experiment_.kind), experiment_.subjects[run.subject]},
           {"agent", experiment_.agents[run.agent]},
           {"seed", run.seed}};
  row.update(keys);
  row.update({{"skua", SKUA_VERSION}, {"commit", embedded::commit()}});
  const std::scoped_lock lock(mutex_);
  const Turn turn(*this, kAppendByte);
  const Descriptor results = open_results();
  const std::int64_t size = size_of(results);
  if (results.write(json_text(row) + '\n') && sync_file(results)) return;
  const int error = errno;
  require(cut_to(results, size), "write", results_path(folder_));
  throw std::system_error(error, std::generic_category(), "cannot write " + results_path(folder_).string());
}

void ResultFolder::exclusively(const std::function<void()>& work) const {
  const Turn turn(*this, kReportByte);
  work();
}

}  // namespace skua::experiments
