#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace skua::optimal {

/// A list for each key, all in one array.
template <class Key, class Item>
class Lists {
 public:
  using Entries = std::vector<std::pair<Key, Item>>;

  Lists() = default;
  /// The items of one key keep their order.
  Lists(std::size_t keys, const Entries& entries) : starts_(keys + 2), items_(entries.size()) {
    for (const auto& [key, item] : entries) ++starts_[static_cast<std::size_t>(key) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [key, item] : entries) items_[starts_[static_cast<std::size_t>(key) + 1]++] = item;
  }

  std::span<const Item> operator[](Key key) const {
    const auto place = static_cast<std::size_t>(key);
    return {items_.data() + starts_[place], items_.data() + starts_[place + 1]};
  }
  std::size_t item_count() const { return items_.size(); }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace skua::optimal
