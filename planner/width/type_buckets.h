#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "support/random.h"

namespace skua::width {

/// Type-based exploration (Xie and others, AAAI 2014): it draws a type, and then an item of that type, so a
/// crowd of like states gets no more turns than a lone one.
class TypeBuckets {
 public:
  explicit TypeBuckets(std::uint64_t seed) : random_(seed) {}

  /// Adds the items from `first` up to `last`.
  void push(std::uint64_t type, std::uint32_t first, std::uint32_t last);
  std::optional<std::uint32_t> pop(const std::vector<bool>& is_taken);

 private:
  struct Bucket {
    std::uint64_t type;
    std::vector<std::uint32_t> items{};
  };

  Random random_;
  std::vector<Bucket> buckets_;  ///< None is empty.
  std::unordered_map<std::uint64_t, std::size_t> places_;
};

}  // namespace skua::width
