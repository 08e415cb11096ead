#include "planner/search/state_store.h"

#include <array>
#include <span>

namespace skua::search {
namespace {

constexpr std::size_t kBlockWords = 4096;
/// With more ground durative actions than this, their idle clocks would be most of a state.
constexpr std::size_t kMostActivitiesInFull = 32;
constexpr std::size_t kFirstSlots = 1024;
constexpr std::size_t kMaxBlocksPerPool = 1024;
constexpr std::size_t kMaxStates = std::size_t{3} << 30;

/// The number whose last bit is worth at most a sixteenth of the tolerance.
double shift_for(double tolerance) {
  constexpr int kFractionBits = std::numeric_limits<double>::digits - 1;
  return tolerance > 0 ? std::ldexp(1.5, std::ilogb(tolerance / 16) + kFractionBits) : 0;
}

}  // namespace

StateStore::StateStore(const dynamics::CompiledTask& task, std::size_t words, Keys keys, const Budget& budget)
    : layout_{.fact_words = task.layout.fact_words, .key_words = task.layout.key_words, .words = words},
      budget_(budget),
      shifts_(layout_.key_words),
      packed_(task.activities.size() > kMostActivitiesInFull ? std::make_unique<PackedStates>(layout_.words)
                                                             : nullptr),
      prefetched_words_(packed_ ? 0 : layout_.key_words),
      record_words_(packed_ ? 1 : layout_.words + 1),
      block_shift_(static_cast<std::size_t>(std::bit_width(kBlockWords / record_words_ / 2))),
      block_mask_((std::size_t{1} << block_shift_) - 1),
      slots_(kFirstSlots),
      mask_(kFirstSlots - 1),
      grow_at_(kFirstSlots / 2) {
  assert(layout_.fact_words <= layout_.key_words && layout_.key_words <= layout_.words &&
         "the key is a prefix of the state, with every fact in it");
  if (keys == Keys::exact) return;
  for (std::size_t word = layout_.fact_words; word < layout_.key_words; ++word) {
    const pddl::Grain grain =
        task.source.fluents[static_cast<ground::FluentId>(word - layout_.fact_words)].grain;
    shifts_[word] = shift_for(grain.tolerance);
    // Where values flow, the grid of times loses far more than the key, and says so itself.
    if (!grain.is_exact && task.processes.empty()) inexact_words_.push_back(word);
  }
}

bool StateStore::has_key_of_packed(const Word* state, StateId id) const {
  std::vector<Word> buffer;
  return same_key(state, read(id, buffer));
}

void StateStore::note_merge(const Word* a, const Word* b) const {
  constexpr double kRounding = 4 * std::numeric_limits<double>::epsilon();
  if (has_merged_distinct_) return;
  for (const std::size_t word : inexact_words_) {
    const double value = dynamics::as_number(a[word]);
    if (std::abs(value - dynamics::as_number(b[word])) > kRounding * std::abs(value))
      has_merged_distinct_ = true;
  }
}

// Pools grow with the search, so that a small one stays cheap.
void StateStore::add_blocks() {
  if (size_ >= kMaxStates) throw Stopped(StopReason::memory);
  const std::size_t block_words = record_words_ << block_shift_;
  const std::size_t count = std::clamp<std::size_t>(2 * blocks_.size(), 1, kMaxBlocksPerPool);
  const PageArray<Word>& pool = pools_.emplace_back(count * block_words);
  for (std::size_t i = 0; i < count; ++i) blocks_.push_back(&pool[i * block_words]);
}

void StateStore::grow() {
  constexpr std::size_t kSlotsBetweenChecks = 1 << 16;
  const std::size_t new_bytes = 2 * slots_.size() * sizeof(Slot);
  if (slots_.size() >= kSlotsBetweenChecks) budget_.check_room_for(new_bytes);
  peak_bytes_ = bytes() + new_bytes;
  PageArray<Slot> larger(2 * slots_.size());
  const std::size_t mask = larger.size() - 1;
  // Free and used slots alternate at random, so the used ones are gathered first, without a branch.
  std::array<Slot, kFirstSlots> used{};
  for (std::size_t first = 0; first < slots_.size(); first += used.size()) {
    if (first % kSlotsBetweenChecks == 0) budget_.check();
    std::size_t count = 0;
    for (std::size_t old = first; old < first + used.size(); ++old) {
      used[count] = slots_[old];
      count += slots_[old].number != 0 ? 1 : 0;
    }
    for (const Slot& slot : std::span(used).first(count)) {
      std::size_t i = slot.hash & mask;
      while (larger[i].number != 0) i = (i + 1) & mask;
      larger[i] = slot;
    }
  }
  slots_ = std::move(larger);
  mask_ = mask;
  grow_at_ = slots_.size() / 8 * 5;
}

void StateStore::path_to(StateId id, std::vector<Edge>& path) const {
  path.clear();
  for (; id != kInitialState; id = parent_of(id)) path.push_back({parent_of(id), move_to(id)});
  std::ranges::reverse(path);
}

StateId StateStore::supersede(const Word* state, std::uint32_t hash, StateId parent, Move move) {
  Slot& slot = find_slot(state, hash);
  assert(slot.number != 0 && "only a known state is superseded");
  const StateId id = append(state, parent, move);
  slot = {hash, size_};
  return id;
}

}  // namespace skua::search
