#pragma once

#include <span>
#include <vector>

#include "planner/dynamics/compiled_task.h"

namespace skua::search {

/// Picks which states stay in a beam. The best alone are soon all alike and die together, so half the places
/// go to the best state with each value of each fact, and with each range of each fluent.
class DiverseChoice {
 public:
  explicit DiverseChoice(const dynamics::CompiledTask& task) : task_(task) {}

  /// `states` are sorted with the best first. Returns the places of at most `width` of them, in order.
  const std::vector<std::size_t>& choose(std::span<const dynamics::Word* const> states, std::size_t width);

 private:
  /// A fluent that differs between the states.
  struct Axis {
    std::size_t word;
    double low;
    double span;
  };

  void find_axes();
  static std::size_t bucket_of(const Axis& axis, const dynamics::Word* state, std::size_t buckets);
  void drop_near_copies(std::size_t buckets);
  /// Returns whether the state has a fact or a bucket that no state marked before it has.
  bool mark(const dynamics::Word* state, std::size_t buckets);
  void add_novel(std::size_t buckets, std::size_t width);

  const dynamics::CompiledTask& task_;
  std::span<const dynamics::Word* const> states_;
  std::vector<Axis> axes_;
  std::vector<std::size_t> rest_;
  std::vector<std::size_t> chosen_;
  std::vector<std::uint64_t> buckets_seen_;  ///< For each axis, a bit for each bucket.
  std::vector<dynamics::Word> seen_true_;
  std::vector<dynamics::Word> seen_false_;
};

}  // namespace skua::search
