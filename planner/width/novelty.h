#pragma once

#include <unordered_map>

#include "planner/heuristics/width.h"
#include "planner/width/relaxation.h"

namespace skua::width {

using heuristics::Width;

/// The features of a state: its facts, the absence of facts that stand in the way, and the order of magnitude
/// of each fluent.
class Features {
 public:
  Features(const Graph& graph, const dynamics::CompiledTask& task);

  std::size_t words() const { return words_; }
  Work work() const { return 1 + words_ / 16 + (obstacles_.size() + fluents_) / 4; }
  void read(const Word* state, std::vector<Word>& features) const;

 private:
  dynamics::StateLayout layout_;
  std::vector<FactId> obstacles_;
  std::size_t fluents_;
  std::size_t words_;
};

class NoveltyTable {
 public:
  /// The work must outlive it.
  NoveltyTable(std::size_t words, Work& work) : words_(words), work_(work) {}

  /// Notes the features, and returns how new they were. `known` may be those of a state of the same class
  /// that has been noted, which saves most of the work.
  Width note(std::uint64_t kind, const std::vector<Word>& features, const std::vector<Word>* known);
  std::size_t bytes() const { return bytes_; }

  bool counts_pairs = false;  ///< It must not change once a state has been noted.

 private:
  struct Class {
    std::vector<Word> singles;
    std::vector<std::uint32_t> rows;  ///< For each feature that has been seen, where its partners begin.
    std::vector<Word> partners;
  };

  Class& class_of(std::uint64_t kind);
  bool note_singles(Class& seen, const std::vector<Word>& features);
  bool note_pairs(Class& seen, std::size_t feature, const std::vector<Word>& features, bool mirrors);

  std::size_t words_;
  Work& work_;
  std::unordered_map<std::uint64_t, Class> classes_;
  std::size_t bytes_ = 0;
};

}  // namespace skua::width
