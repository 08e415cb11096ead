#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace skua {

/// Folds a value into a running hash. Every bit of the result depends on every bit of the input.
inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
  constexpr std::uint64_t kOddGoldenRatio = 0x9E3779B97F4A7C15;
  const __uint128_t product = static_cast<__uint128_t>(hash ^ value ^ 0xA0761D6478BD642F) * kOddGoldenRatio;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// Hashes a range of integers or ids.
struct RangeHash {
  template <class Range>
  std::size_t operator()(const Range& range) const {
    std::uint64_t hash = 0;
    for (const auto item : range) hash = mix_hash(hash, static_cast<std::uint64_t>(item));
    return hash;
  }
};

}  // namespace skua
