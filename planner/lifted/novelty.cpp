#include "planner/lifted/novelty.h"

#include <algorithm>

#include "support/hash.h"
#include "support/ranges.h"

namespace skua::lifted {

void Novelty::choose_partners() {
  constexpr std::size_t kFewRows = 4;
  constexpr std::size_t kMostPartners = 16;
  const Tables& tables = space_.world.tables;
  partners_.clear();
  for (const RelationId relation : tables.task.relations.ids()) {
    const std::span<const AtomId> rows = tables.rows(relation);
    if (!tables.task.relations[relation].is_static && rows.size() <= kFewRows &&
        partners_.size() < kMostPartners)
      append(partners_, rows);
  }
}

bool Novelty::is_new(std::uint64_t feature) {
  space_.world.tables.work += 1;
  auto bit = is_seen_[feature & (is_seen_.size() - 1)];
  if (bit) return false;
  bit = true;
  return true;
}

Width Novelty::note_next() {
  // Numbers are told apart by their sign, their power of two and two more bits.
  constexpr int kDroppedBits = 50;
  const Tables& tables = space_.world.tables;
  const std::uint64_t group =
      mix_hash(mix_hash(0, space_.next.unmet_goals), static_cast<std::uint32_t>(space_.next.marks));
  Width width = Width::more;
  for (const auto [atom, value] : space_.changes) {
    const Relation& relation = tables.task.relations[tables.relation_of(atom)];
    if (!relation.is_read || (!relation.is_function && value == 0)) continue;
    const std::uint64_t feature =
        mix_hash(mix_hash(group, index(atom)), std::bit_cast<std::uint64_t>(value) >> kDroppedBits);
    if (is_new(feature)) width = Width::one;
    for (const AtomId partner : partners_) {
      if (std::ranges::count(space_.changes, partner, &Change::atom) == 0 &&
          is_new(mix_hash(feature, index(partner))))
        width = std::min(width, Width::two);
    }
  }
  return width;
}

}  // namespace skua::lifted
