#include "planner/search/diverse_choice.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "support/hash.h"

namespace skua::search {

using dynamics::Word;

void DiverseChoice::find_axes() {
  axes_.clear();
  const std::size_t first = task_.layout.fact_words;
  for (std::size_t word = first; word < first + task_.source.deciding_fluents; ++word) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const Word* state : states_) {
      low = std::min(low, dynamics::as_number(state[word]));
      high = std::max(high, dynamics::as_number(state[word]));
    }
    if (high - low > pddl::kTolerance) axes_.push_back({word, low, high - low});
  }
}

std::size_t DiverseChoice::bucket_of(const Axis& axis, const Word* state, std::size_t buckets) {
  const double share = std::fmax(0, (dynamics::as_number(state[axis.word]) - axis.low) / axis.span);
  return std::min(buckets - 1, static_cast<std::size_t>(share * static_cast<double>(buckets)));
}

void DiverseChoice::drop_near_copies(std::size_t buckets) {
  std::unordered_set<std::uint64_t> cells;
  rest_.clear();
  for (std::size_t i = 0; i < states_.size(); ++i) {
    std::uint64_t cell = RangeHash{}(std::span(states_[i], task_.layout.fact_words));
    for (const Axis& axis : axes_) cell = mix_hash(cell, bucket_of(axis, states_[i], buckets));
    if (cells.insert(cell).second) rest_.push_back(i);
  }
}

bool DiverseChoice::mark(const Word* state, std::size_t buckets) {
  std::uint64_t news = 0;
  for (std::size_t word = 0; word < seen_true_.size(); ++word) {
    news |= (state[word] & ~seen_true_[word]) | (~state[word] & ~seen_false_[word]);
    seen_true_[word] |= state[word];
    seen_false_[word] |= ~state[word];
  }
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const std::uint64_t bit = std::uint64_t{1} << bucket_of(axes_[i], state, buckets);
    news |= bit & ~buckets_seen_[i];
    buckets_seen_[i] |= bit;
  }
  return news != 0;
}

void DiverseChoice::add_novel(std::size_t buckets, std::size_t width) {
  buckets_seen_.assign(axes_.size(), 0);
  seen_true_.assign(task_.layout.fact_words, 0);
  seen_false_ = seen_true_;
  for (const std::size_t place : chosen_) mark(states_[place], buckets);
  std::erase_if(rest_, [&](std::size_t place) {
    if (chosen_.size() == width || !mark(states_[place], buckets)) return false;
    chosen_.push_back(place);
    return true;
  });
}

const std::vector<std::size_t>& DiverseChoice::choose(std::span<const Word* const> states,
                                                      std::size_t width) {
  constexpr std::size_t kMostBuckets = 64;
  states_ = states;
  chosen_.assign(std::min<std::size_t>(1, states.size()), 0);
  if (width == 1 || states.size() <= 1) return chosen_;
  find_axes();
  drop_near_copies(8 + width);
  const auto take_best = [&](std::size_t count) {
    const auto last = rest_.begin() + static_cast<std::ptrdiff_t>(std::min(count, rest_.size()));
    chosen_.insert(chosen_.end(), rest_.begin(), last);
    rest_.erase(rest_.begin(), last);
  };
  chosen_.clear();
  take_best((width + 1) / 2);
  for (std::size_t buckets = 2; buckets <= kMostBuckets && chosen_.size() < width && !rest_.empty();
       buckets *= 2)
    add_novel(buckets, width);
  take_best(width - chosen_.size());
  std::ranges::sort(chosen_);
  return chosen_;
}

}  // namespace skua::search
