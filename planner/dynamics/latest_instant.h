#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "planner/dynamics/state.h"
#include "planner/ground/task.h"
#include "support/hash.h"

namespace skua::dynamics {

/// The tail of a state in the continuous model: when the latest actions and events happened, and what those
/// actions touched. It decides whether the next action must keep its distance. In a large task, variables
/// share bits, which can only add a needless separation.
class LatestInstant {
 public:
  static constexpr std::size_t kMaxFootprintWords = 4;
  static constexpr std::size_t words_needed(std::size_t footprint_words) { return 2 + 3 * footprint_words; }

  LatestInstant(const StateLayout& layout, Word* state)
      : times_(state + layout.happening_offset), reads_(times_ + 2), width_(layout.footprint_words) {}

  void reset() {
    times_[0] = times_[1] = as_word(-std::numeric_limits<double>::infinity());
    std::fill_n(reads_, 3 * width_, 0);
  }

  double action_time() const { return as_number(times_[0]); }
  double event_time() const { return as_number(times_[1]); }
  void note_event(double time) { times_[1] = as_word(time); }

  /// `joins` keeps the earlier actions on record, because they were less than epsilon ago.
  void note_action(const ground::Footprint& footprint, double time, bool joins) {
    if (!joins) std::fill_n(reads_, 3 * width_, 0);
    times_[0] = as_word(time);
    if (footprint.reads_everything) std::fill_n(reads_, width_, ~Word{0});
    mark(reads_, footprint.reads);
    mark(adds(), footprint.adds);
    mark(removes(), footprint.removes);
  }

  /// From now on, every action interferes with this happening.
  void close(double time) {
    times_[0] = as_word(time);
    std::fill_n(reads_, 3 * width_, ~Word{0});
  }

  std::uint64_t hash() const { return RangeHash{}(std::span<const Word>(reads_, 3 * width_)); }

  bool interferes_with(const ground::Footprint& footprint) const {
    const auto any = [](Word word) { return word != 0; };
    if (std::all_of(reads_, reads_ + 3 * width_, [](Word word) { return word == ~Word{0}; })) return true;
    if (footprint.reads_everything && std::any_of(adds(), adds() + 2 * width_, any)) return true;
    return meets(adds(), footprint.reads) || meets(removes(), footprint.reads) ||
           meets(reads_, footprint.adds) || meets(removes(), footprint.adds) ||
           meets(reads_, footprint.removes) || meets(adds(), footprint.removes);
  }

 private:
  using Variables = std::vector<ground::Footprint::Variable>;

  Word* adds() const { return reads_ + width_; }
  Word* removes() const { return reads_ + 2 * width_; }
  std::size_t word_of(std::size_t variable) const {
    return variable < kWordBits ? 0 : variable / kWordBits % width_;
  }

  void mark(Word* bits, const Variables& variables) const {
    for (const std::size_t variable : variables) bits[word_of(variable)] |= Word{1} << (variable % kWordBits);
  }
  bool meets(const Word* bits, const Variables& variables) const {
    return std::ranges::any_of(variables, [&](std::size_t variable) {
      return (bits[word_of(variable)] >> (variable % kWordBits) & 1) != 0;
    });
  }

  Word* times_;
  Word* reads_;
  std::size_t width_;
};

}  // namespace skua::dynamics
