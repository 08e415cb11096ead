#pragma once

// A batch's folder: `batch.json` has the format, the version and the settings, and `results.jsonl` one line
// for each finished run.

#include <mutex>

#include "agent/experiments/experiment.h"
#include "support/descriptor.h"

namespace skua::experiments {

inline constexpr int kResultsFormat = 1;

struct Manifest {
  Kind kind = Kind::birds;
  std::string version;
  Words agents;
  Words flags;
  /// Where the batch was started, which its subjects' paths count from.
  std::filesystem::path origin;
  std::string inputs{};  ///< A digest of its subjects' names, which the shards of one batch share.
};

/// Throws InputError if the folder holds no batch, or one of a later format.
Manifest read_manifest(const std::filesystem::path& folder);

std::filesystem::path results_path(const std::filesystem::path& folder);

/// Calls `visit` with each row and its offset. It leaves out a torn last line, and throws InputError for any
/// other that is damaged.
void for_each_row(const std::filesystem::path& folder, Kind kind,
                  const std::function<void(const Json&, std::uint64_t)>& visit);

/// The version and the commit of this skua, as a table names them.
std::string own_build();

/// The rows that a batch has taken out, to do their runs again.
struct SetAside {
  Words changed;  ///< The subjects whose inputs are not what they were.
  std::size_t failed = 0;
  std::size_t unstamped = 0;  ///< Rows that stay, but are too old to say what their inputs were.
};

/// A folder, open for one shard to write to. Other shards may write to it at the same time, from any machine
/// that shares its locks.
class ResultFolder {
 public:
  /// Makes the folder if it is new. Throws std::runtime_error if it holds a batch with other settings, or if
  /// another writer has any of these runs.
  ResultFolder(std::filesystem::path folder, const Experiment& experiment, Shard shard);

  /// For each run, whether it has a row.
  std::vector<bool> finished_runs() const;
  /// Moves to `superseded.jsonl` the shard's rows that are out of date or that the machine failed and, if
  /// asked, all that failed.
  SetAside set_aside(Shard shard, bool retries_failed);
  /// On the disk when it returns. Safe on any thread.
  void append(const Run& run, const Json& keys);
  /// Runs `work` while no other shard does.
  void exclusively(const std::function<void()>& work) const;

 private:
  class Turn;

  void claim(Shard shard) const;
  void check_settings() const;
  /// Another shard may have put a new file in its place, or died in the middle of a line.
  Descriptor open_results() const;
  void mend_last_line(const Descriptor& results) const;
  /// Calls `visit` with each row, and the number of its run if it has one.
  void for_each_run(const std::function<void(const Json&, std::optional<std::size_t>)>& visit) const;

  std::filesystem::path folder_;
  const Experiment& experiment_;
  Descriptor locks_;
  std::mutex mutex_;
};

}  // namespace skua::experiments
