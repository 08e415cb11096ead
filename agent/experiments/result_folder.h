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
};

/// Throws InputError if the folder holds no batch, or one of a later format.
Manifest read_manifest(const std::filesystem::path& folder);

std::filesystem::path results_path(const std::filesystem::path& folder);

/// Calls `visit` with each row and its offset. It leaves out a torn last line, and throws InputError for any
/// other that is damaged.
void for_each_row(const std::filesystem::path& folder, Kind kind,
                  const std::function<void(const Json&, std::uint64_t)>& visit);

/// A folder, open for one shard to write to. Other shards may write to it at the same time, from any machine
/// that shares its locks.
class ResultFolder {
 public:
  /// Makes the folder if it is new. Throws std::runtime_error if it holds a batch with other settings, or if
  /// another writer has any of these runs.
  ResultFolder(std::filesystem::path folder, const Experiment& experiment, Shard shard);

  /// For each run, whether it has a row.
  std::vector<bool> finished_runs() const;
  /// On the disk when it returns. Safe on any thread.
  void append(const Run& run, const Json& keys);
  /// Runs `work` while no other shard does.
  void exclusively(const std::function<void()>& work) const;

 private:
  class Turn;

  void claim(Shard shard) const;
  void check_settings() const;
  void mend_last_line() const;

  std::filesystem::path folder_;
  const Experiment& experiment_;
  Descriptor locks_;
  Descriptor results_;
  std::mutex mutex_;
};

}  // namespace skua::experiments
