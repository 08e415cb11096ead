#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/pddl/model.h"
#include "support/hash.h"
#include "support/id_table.h"

namespace skua::ground {

enum class TupleId : std::uint32_t {};

/// Numbers the distinct `(symbol object ...)` tuples in the order in which they are first seen.
class TupleTable {
 public:
  using Objects = std::span<const pddl::ObjectId>;

  std::optional<TupleId> find(std::size_t symbol, Objects objects) const {
    return table_.find(hash(symbol, objects), [&](TupleId id) {
      return entries_[id].symbol == symbol && std::ranges::equal(objects_of(id), objects);
    });
  }

  TupleId intern(std::size_t symbol, Objects objects) {
    if (const std::optional<TupleId> known = find(symbol, objects)) return *known;
    const TupleId id = entries_.add({symbol, objects_.size(), objects.size()});
    objects_.insert(objects_.end(), objects.begin(), objects.end());
    table_.insert(hash(symbol, objects), id);
    return id;
  }

  std::size_t size() const { return entries_.size(); }
  std::size_t symbol_of(TupleId id) const { return entries_[id].symbol; }
  /// Valid until the next tuple is added.
  Objects objects_of(TupleId id) const {
    return Objects(objects_).subspan(entries_[id].first, entries_[id].count);
  }

 private:
  struct Entry {
    std::size_t symbol = 0;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  static std::uint64_t hash(std::size_t symbol, Objects objects) {
    return mix_hash(RangeHash{}(objects), symbol);
  }

  IdVector<TupleId, Entry> entries_;
  std::vector<pddl::ObjectId> objects_;
  IdTable<TupleId> table_;
};

}  // namespace skua::ground
