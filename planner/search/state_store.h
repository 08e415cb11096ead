#pragma once

#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <vector>

#include "planner/dynamics/compiled_task.h"
#include "planner/dynamics/move.h"
#include "planner/search/packed_states.h"
#include "planner/search/page_array.h"
#include "support/hash.h"

namespace skua::search {

using dynamics::Move;
using dynamics::Word;

enum class StateId : std::uint32_t {};
inline constexpr StateId kInitialState{0};

/// A move out of a stored state.
struct Edge {
  StateId parent;
  Move move;
};

/// Whether values that differ by much less than the task's tolerance make one state or two.
enum class Keys : std::uint8_t { rounded, exact };

/// Every state once, known by an integer, with the move that first led to it.
/// Values are kept exactly; only the key that finds duplicates is rounded.
class StateStore {
 public:
  struct Insertion {
    StateId id;
    bool is_new;
  };

  StateStore(const dynamics::CompiledTask& task, Keys keys, const Budget& budget)
      : StateStore(task, task.layout.words, keys, budget) {}
  /// Keeps only the first words of each state, which must include its key.
  StateStore(const dynamics::CompiledTask& task, std::size_t words, Keys keys, const Budget& budget);

  /// Safe on any thread.
  std::uint32_t hash(const Word* state) const {
    // A sum of separate mixes, which the processor overlaps, rather than one long chain.
    constexpr std::uint64_t kPlaceSalt = 0xD6E8FEB86659FD93;
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < layout_.fact_words; ++i) hash += mix_hash(i * kPlaceSalt, state[i]);
    for (std::size_t i = layout_.fact_words; i < layout_.key_words; ++i)
      hash += mix_hash(i * kPlaceSalt, rounded(state, i));
    return static_cast<std::uint32_t>(mix_hash(0, hash));
  }

  // GCC takes a function that only prefetches for one with no effect, and drops calls that it has not
  // inlined.
  [[gnu::always_inline]] void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[hash & mask_]);
  }

  /// Once the slot has arrived, fetches the state that it would be compared with.
  [[gnu::always_inline]] void prefetch_match(std::uint32_t hash) const {
    const Slot& slot = slots_[hash & mask_];
    // Without a branch, which would be mispredicted half the time.
    const std::uint32_t matches =
        static_cast<std::uint32_t>(slot.hash == hash) & static_cast<std::uint32_t>(slot.number != 0);
    const Word* state = record(StateId{(slot.number - 1) * matches}) + 1;
    __builtin_prefetch(state);
    __builtin_prefetch(state + prefetched_words_ - 1);
  }

  Insertion insert(const Word* state, std::uint32_t hash, StateId parent, Move move) {
    assert(hash == this->hash(state) && "the hash is that of the state's key");
    Slot& slot = find_slot(state, hash);
    if (slot.number != 0) return {StateId{slot.number - 1}, false};
    const StateId id = append(state, parent, move);
    slot = {hash, size_};
    if (++used_slots_ >= grow_at_) grow();
    return {id, true};
  }

  /// Safe on many threads, while none inserts.
  std::optional<StateId> find(const Word* state, std::uint32_t hash) const {
    const Slot& slot = find_slot(state, hash);
    return slot.number == 0 ? std::nullopt : std::optional(StateId{slot.number - 1});
  }

  /// Stores a better way to reach a known state, under a new id that later duplicates resolve to.
  StateId supersede(const Word* state, std::uint32_t hash, StateId parent, Move move);

  /// Stores a state that a path only passes through. It is not found as a duplicate.
  StateId add_waypoint(const Word* state, StateId parent, Move move) { return append(state, parent, move); }

  /// The words of a state, which may be put together in `buffer`.
  const Word* read(StateId id, std::vector<Word>& buffer) const {
    if (!packed_) return record(id) + 1;
    packed_->unpack(index(id), buffer);
    return buffer.data();
  }
  StateId parent_of(StateId id) const { return static_cast<StateId>(record(id)[0] >> 32); }
  Move move_to(StateId id) const { return static_cast<Move>(record(id)[0] & UINT32_MAX); }
  /// Whether two states were taken for one although their values differ by more than rounding.
  bool has_merged_distinct() const { return has_merged_distinct_; }
  /// The edges from the initial state to this one.
  void path_to(StateId id, std::vector<Edge>& path) const;
  std::size_t size() const { return size_; }
  std::size_t peak_bytes() const { return std::max(peak_bytes_, bytes()); }

 private:
  struct Slot {
    std::uint32_t hash;
    std::uint32_t number;  ///< The id plus one, or 0 if the slot is free.
  };

  /// Adding a large number drops the bits that lie well under the tolerance of comparisons.
  Word rounded(const Word* state, std::size_t word) const {
    return dynamics::as_word(dynamics::as_number(state[word]) + shifts_[word]);
  }

  bool same_key(const Word* a, const Word* b) const {
    Word difference = 0;
    for (std::size_t i = 0; i < layout_.fact_words; ++i) difference |= a[i] ^ b[i];
    for (std::size_t i = layout_.fact_words; i < layout_.key_words; ++i)
      difference |= rounded(a, i) ^ rounded(b, i);
    if (difference != 0) return false;
    assert(hash(a) == hash(b) && "states with one key have one hash");
    if (!inexact_words_.empty()) note_merge(a, b);
    return true;
  }

  bool has_key_of(const Word* state, StateId id) const {
    return packed_ ? has_key_of_packed(state, id) : same_key(state, record(id) + 1);
  }

  Slot& find_slot(const Word* state, std::uint32_t hash) const {
    assert(used_slots_ < slots_.size() && "some slot is free, so the probe ends");
    for (std::size_t i = hash & mask_;; i = (i + 1) & mask_) {
      Slot& slot = slots_[i];
      if (slot.number == 0 || (slot.hash == hash && has_key_of(state, StateId{slot.number - 1}))) return slot;
    }
  }

  Word* record(StateId id) const {
    assert(index(id) < size_ && "only a stored state has a record");
    return blocks_[index(id) >> block_shift_] + (index(id) & block_mask_) * record_words_;
  }

  StateId append(const Word* state, StateId parent, Move move) {
    assert((size_ == 0 || index(parent) < size_) &&
           "a parent comes before its child, so every path ends at the initial state");
    if (size_ >> block_shift_ == blocks_.size()) add_blocks();
    const StateId id{size_++};
    Word* words = record(id);
    words[0] = index(parent) << 32 | index(move);
    packed_ ? packed_->add(state) : dynamics::copy_state(state, layout_.words, words + 1);
    return id;
  }

  bool has_key_of_packed(const Word* state, StateId id) const;
  void note_merge(const Word* a, const Word* b) const;
  void add_blocks();
  void grow();
  std::size_t bytes() const {
    return size_ * record_words_ * sizeof(Word) + slots_.size() * sizeof(Slot) +
           (packed_ ? packed_->bytes() : 0);
  }

  dynamics::StateLayout layout_;
  const Budget& budget_;
  std::vector<double> shifts_;              ///< For each word of the key.
  std::vector<std::size_t> inexact_words_;  ///< Where two values with one key may truly differ.
  mutable std::atomic<bool> has_merged_distinct_ = false;
  std::unique_ptr<PackedStates> packed_;  ///< If there are any, a record holds only its edge.
  std::size_t prefetched_words_;
  std::size_t record_words_;
  std::size_t block_shift_;
  std::size_t block_mask_;
  std::vector<PageArray<Word>> pools_;
  std::vector<Word*> blocks_;
  std::uint32_t size_ = 0;
  std::uint32_t used_slots_ = 0;  ///< Fewer than the states: waypoints and superseded states have none.
  PageArray<Slot> slots_;
  std::size_t mask_;
  std::size_t grow_at_;
  std::size_t peak_bytes_ = 0;
};

}  // namespace skua::search
