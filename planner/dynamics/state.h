#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "planner/ground/formulas.h"

namespace skua::dynamics {

using Word = std::uint64_t;
inline constexpr std::size_t kWordBits = 64;

inline double as_number(Word word) {
  return std::bit_cast<double>(word);
}
inline Word as_word(double number) {
  return std::bit_cast<Word>(number);
}

/// A state is a row of words: packed facts, then one double for each fluent, then the record of the latest
/// happening. Only a prefix, the key, tells states apart.
struct StateLayout {
  std::size_t fact_words = 0;
  std::size_t key_words = 0;
  std::size_t happening_offset = 0;
  std::size_t footprint_words = 0;
  std::size_t words = 0;
};

/// Read access to a state that is stored elsewhere.
class StateView {
 public:
  StateView(const StateLayout& layout, const Word* words)
      : words_(words), fluents_(words + layout.fact_words) {}

  bool holds(ground::FactId fact) const {
    return (words_[index(fact) / kWordBits] >> (index(fact) % kWordBits) & 1) != 0;
  }
  double value(ground::FluentId fluent) const { return as_number(fluents_[index(fluent)]); }
  const Word* words() const { return words_; }

 private:
  const Word* words_;
  const Word* fluents_;
};

/// Many states are so small that a call to memcpy would cost more than the copy.
inline void copy_state(const Word* from, std::size_t words, Word* to) {
  constexpr std::size_t kRun = 4;
  if (words < kRun || words > 2 * kRun) {
    std::memcpy(to, from, words * sizeof(Word));
  } else {
    std::memcpy(to, from, kRun * sizeof(Word));
    std::memcpy(to + words - kRun, from + words - kRun, kRun * sizeof(Word));
  }
}

}  // namespace skua::dynamics
