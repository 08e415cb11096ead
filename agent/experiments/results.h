#pragma once

#include <array>
#include <fstream>
#include <map>
#include <set>
#include <span>

#include "agent/experiments/result_folder.h"

namespace skua::experiments {

/// What the statistics need of one row. The rest stays on the disk, so that large batches take little memory.
struct Record {
  std::uint32_t subject = 0;
  std::uint32_t agent = 0;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  std::uint32_t folder = 0;
  bool won = false;  ///< Or solved.
  bool failed = false;
  bool is_unplayed = false;  ///< The level fell down by itself, so it counts for nobody.
  double score = 0;          ///< For a problem, when its plan ends.
  double seconds = 0;        ///< Of thinking; for a problem, of the whole process.
  /// For a problem with a best known metric: from 0 for no plan to 1 for one that is as good.
  std::optional<float> quality = std::nullopt;
};

struct AgentRecord {
  std::string name;
  std::string digest{};  ///< Of its command or its domain, once a row has given one.
  /// A planned shot counts for its stage, and any other for its origin.
  std::map<std::string, std::size_t> shots_by_source{};
  std::vector<double> shot_seconds{};
};

/// The rows of one or more folders. A run that is in two counts once. Where the folders' flags or an agent's
/// program differ, that becomes part of the agent's name, and where the options or the contents of a subject
/// do, of its name.
class Results {
 public:
  /// With a time limit, a game counts only the shots whose thinking ended within it. Throws InputError.
  Results(const std::vector<std::filesystem::path>& from, std::optional<Seconds> limit);

  Json row(const Record& record) const;
  /// The records of one subject.
  std::span<const Record> of(std::size_t subject) const;

  Kind kind = Kind::birds;
  std::optional<Seconds> time_limit;
  std::vector<std::filesystem::path> folders;
  std::vector<Manifest> manifests;
  Words subjects;                ///< In natural order.
  std::set<std::string> builds;  ///< The versions and commits of skua that made the rows.
  std::size_t repeats = 0;       ///< Rows that were left out, since an earlier one is of the same run.
  std::vector<AgentRecord> agents;
  std::vector<Record> records;  ///< By subject, agent and seed.

 private:
  std::uint32_t agent_number(const std::string& name, const Manifest& manifest,
                             const std::string& digest = "");
  void read_outcome(const Json& row, Record& record) const;
  void read_game(const Json& game, Record& record) const;
  void read_iceblox(const Json& game, Record& record) const;
  void read_plan(const Json& attempt, Record& record) const;
  /// A subject's name, its options and the digest of its files.
  using Variant = std::array<std::string, 3>;
  void sort(const std::map<Variant, std::uint32_t>& numbers);

  mutable std::ifstream open_file_;
  mutable std::optional<std::uint32_t> open_folder_;
};

}  // namespace skua::experiments
