#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "planner/dynamics/state.h"

namespace skua::search {

/// States kept as their differences from the first. With clocks, a state has words for every ground durative
/// action, and all but those of the running ones are as they were at the start.
class PackedStates {
 public:
  explicit PackedStates(std::size_t words) : words_(words) {}

  void add(const dynamics::Word* state) {
    if (first_.empty()) first_.assign(state, state + words_);
    std::vector<Difference>& differences = states_.emplace_back();
    for (std::size_t place = 0; place < words_; ++place) {
      if (state[place] != first_[place]) differences.push_back({place, state[place]});
    }
    differences.shrink_to_fit();
    bytes_ += sizeof(differences) + differences.size() * sizeof(Difference);
  }

  void unpack(std::size_t number, std::vector<dynamics::Word>& state) const {
    state = first_;
    for (const auto& [place, word] : states_[number]) state[place] = word;
  }

  std::size_t bytes() const { return bytes_; }

 private:
  struct Difference {
    std::size_t place;
    dynamics::Word word;
  };

  std::size_t words_;
  std::vector<dynamics::Word> first_;
  std::deque<std::vector<Difference>> states_;
  std::size_t bytes_ = 0;
};

}  // namespace skua::search
