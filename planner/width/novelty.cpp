#include "planner/width/novelty.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace skua::width {
namespace {

using dynamics::kWordBits;

constexpr std::size_t kMagnitudes = 32;
/// A table that has grown to this forgets all, which costs some states a second visit.
constexpr std::size_t kMostBytes = std::size_t{96} << 20;

template <class Visit>
void for_each_bit(Word bits, std::size_t word, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(word * kWordBits + static_cast<unsigned>(std::countr_zero(bits)));
}

/// Two for each doubling, in a cycle. 0 has its own.
std::size_t magnitude_of(double value) {
  constexpr int kFinerBits = std::numeric_limits<double>::digits - 2;
  return value == 0
             ? 0
             : 1 + static_cast<std::size_t>((dynamics::as_word(value) >> kFinerBits) % (kMagnitudes - 1));
}

}  // namespace

Features::Features(const Graph& graph, const dynamics::CompiledTask& task)
    : layout_(task.layout), fluents_(task.source.deciding_fluents) {
  for (const Graph::Literal& literal : graph.literals) {
    if (!literal.is_positive && task.source.facts[literal.fact].initially) obstacles_.push_back(literal.fact);
  }
  words_ = layout_.fact_words + (obstacles_.size() + kMagnitudes * fluents_ + kWordBits - 1) / kWordBits;
}

void Features::read(const Word* state, std::vector<Word>& features) const {
  features.assign(state, state + layout_.fact_words);
  features.resize(words_);
  const dynamics::StateView view(layout_, state);
  std::size_t place = layout_.fact_words * kWordBits;
  for (const FactId fact : obstacles_) {
    if (!view.holds(fact)) insert(features, place);
    ++place;
  }
  for (const ground::FluentId fluent : IdRange<ground::FluentId>(fluents_))
    insert(features, place + kMagnitudes * index(fluent) + magnitude_of(view.value(fluent)));
}

NoveltyTable::Class& NoveltyTable::class_of(std::uint64_t kind) {
  if (bytes_ > kMostBytes) {
    classes_.clear();
    bytes_ = 0;
  }
  const auto [entry, is_new] = classes_.try_emplace(kind);
  Class& seen = entry->second;
  if (is_new) {
    seen.singles.resize(words_);
    if (counts_pairs) seen.rows.resize(words_ * kWordBits);
    bytes_ += words_ * sizeof(Word) + seen.rows.size() * sizeof(std::uint32_t);
    work_ += 20 + seen.rows.size() / 8;
  }
  return seen;
}

bool NoveltyTable::note_singles(Class& seen, const std::vector<Word>& features) {
  bool is_new = false;
  for (std::size_t i = 0; i < words_; ++i) {
    const Word fresh = features[i] & ~seen.singles[i];
    if (fresh == 0) continue;
    is_new = true;
    seen.singles[i] |= fresh;
    if (!counts_pairs) continue;
    for_each_bit(fresh, i, [&](std::size_t feature) {
      seen.rows[feature] = static_cast<std::uint32_t>(seen.partners.size());
      seen.partners.resize(seen.partners.size() + words_);
      bytes_ += words_ * sizeof(Word);
      work_ += 2 + words_ / 2;
    });
  }
  return is_new;
}

bool NoveltyTable::note_pairs(Class& seen, std::size_t feature, const std::vector<Word>& features,
                              bool mirrors) {
  Word* const row = &seen.partners[seen.rows[feature]];
  const std::size_t words = words_;
  work_ += 1 + words / 16;
  Word fresh = 0;
  for (std::size_t i = 0; i < words; ++i) fresh |= features[i] & ~row[i];
  if (fresh == 0) return false;
  for (std::size_t i = 0; mirrors && i < words; ++i) {
    for_each_bit(features[i] & ~row[i], i, [&](std::size_t other) {
      insert({&seen.partners[seen.rows[other]], words}, feature);
      ++work_;
    });
  }
  for (std::size_t i = 0; i < words; ++i) row[i] |= features[i];
  return true;
}

Width NoveltyTable::note(std::uint64_t kind, const std::vector<Word>& features,
                         const std::vector<Word>* known) {
  Class& seen = class_of(kind);
  work_ += 2 + words_ / 8;
  const bool has_new_single = note_singles(seen, features);
  bool has_new_pair = false;
  for (std::size_t i = 0; counts_pairs && i < words_; ++i) {
    for_each_bit(known != nullptr ? features[i] & ~(*known)[i] : features[i], i, [&](std::size_t feature) {
      has_new_pair |= note_pairs(seen, feature, features, known != nullptr);
    });
  }
  if (has_new_single) return Width::one;
  return has_new_pair ? Width::two : Width::more;
}

}  // namespace skua::width
