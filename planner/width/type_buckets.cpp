#include "planner/width/type_buckets.h"

#include <utility>

namespace skua::width {

void TypeBuckets::push(std::uint64_t type, std::uint32_t first, std::uint32_t last) {
  if (first == last) return;
  const auto [place, is_new] = places_.try_emplace(type, buckets_.size());
  if (is_new) buckets_.push_back({type});
  for (std::uint32_t item = first; item < last; ++item) buckets_[place->second].items.push_back(item);
}

std::optional<std::uint32_t> TypeBuckets::pop(const std::vector<bool>& is_taken) {
  while (!buckets_.empty()) {
    const std::size_t place = random_.below(buckets_.size());
    std::vector<std::uint32_t>& items = buckets_[place].items;
    const std::uint32_t item = std::exchange(items[random_.below(items.size())], items.back());
    items.pop_back();
    if (items.empty()) {
      places_[buckets_.back().type] = place;
      std::swap(buckets_[place], buckets_.back());
      places_.erase(buckets_.back().type);
      buckets_.pop_back();
    }
    if (!is_taken[item]) return item;
  }
  return std::nullopt;
}

}  // namespace skua::width
