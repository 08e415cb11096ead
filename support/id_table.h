#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "support/strong_id.h"

namespace skua {

/// A hash set of ids whose keys are stored elsewhere. One flat array, so it is quick to fill and to free.
template <StrongId Id>
class IdTable {
 public:
  template <class Matches>
  std::optional<Id> find(std::uint64_t hash, const Matches& matches) const {
    const auto tag = static_cast<std::uint32_t>(hash);
    for (std::size_t i = tag & mask(); slots_[i].id != kEmpty; i = (i + 1) & mask()) {
      if (slots_[i].tag == tag && matches(slots_[i].id)) return slots_[i].id;
    }
    return std::nullopt;
  }

  /// The key must not be present.
  void insert(std::uint64_t hash, Id id) {
    if (++size_ * 2 > slots_.size()) {
      std::vector<Slot> old(slots_.size() * 2);
      old.swap(slots_);
      for (const Slot& slot : old) {
        if (slot.id != kEmpty) place(slot);
      }
    }
    place({static_cast<std::uint32_t>(hash), id});
  }

 private:
  static constexpr Id kEmpty = static_cast<Id>(UINT32_MAX);
  struct Slot {
    std::uint32_t tag = 0;
    Id id = kEmpty;
  };

  std::size_t mask() const { return slots_.size() - 1; }
  void place(const Slot& slot) {
    std::size_t i = slot.tag & mask();
    while (slots_[i].id != kEmpty) i = (i + 1) & mask();
    slots_[i] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t size_ = 0;
};

}  // namespace skua
