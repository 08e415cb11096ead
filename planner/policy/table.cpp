#include "planner/policy/table.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace skua::policy {
namespace {

/// The first row in the range for which `is_before` is false.
template <class IsBefore>
std::size_t first_not(std::size_t first, std::size_t last, const IsBefore& is_before) {
  while (first < last) {
    const std::size_t middle = first + (last - first) / 2;
    is_before(middle) ? void(first = middle + 1) : void(last = middle);
  }
  return first;
}

struct Match {
  std::optional<std::size_t> row;
  double distance = HUGE_VAL;
};

/// The rows of the range agree in the values before `fluent`, which are at `distance` from the state's.
void search_rows(const Table& table, std::span<const double> state, std::size_t fluent, std::size_t first,
                 std::size_t last, double distance, Match& best) {
  if (distance >= best.distance) return;
  if (fluent == state.size()) {
    best = {first, distance};
    return;
  }
  const double spacing = table.fluents[fluent].spacing;
  const auto offset = [&](std::size_t row) {
    return (table.values_of(row)[fluent] - state[fluent]) / spacing;
  };
  for (first = first_not(first, last, [&](std::size_t row) { return offset(row) <= -1; });
       first < last && offset(first) < 1;) {
    const double value = table.values_of(first)[fluent];
    const std::size_t next =
        first_not(first, last, [&](std::size_t row) { return table.values_of(row)[fluent] <= value; });
    search_rows(table, state, fluent + 1, first, next, distance + offset(first) * offset(first), best);
    first = next;
  }
}

template <class Item>
void permute(std::vector<Item>& items, std::size_t width, const std::vector<std::uint32_t>& order) {
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const std::size_t row : order)
    sorted.insert(sorted.end(), items.data() + row * width, items.data() + (row + 1) * width);
  items = std::move(sorted);
}

}  // namespace

std::vector<std::uint32_t> Table::sort() {
  const auto is_before = [&](std::uint32_t one, std::uint32_t other) {
    const auto [left, right] = std::ranges::mismatch(bits_of(one), bits_of(other));
    return left != bits_of(one).end()
               ? *left < *right
               : std::ranges::lexicographical_compare(values_of(one), values_of(other));
  };
  std::vector<std::uint32_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  if (std::ranges::is_sorted(order, is_before)) return order;
  std::ranges::stable_sort(order, is_before);
  permute(bits, fact_bytes(), order);
  permute(values, fluents.size(), order);
  permute(rows, 1, order);
  return order;
}

std::optional<std::size_t> Table::nearest(std::span<const std::uint8_t> state_bits,
                                          std::span<const double> state_values) const {
  const std::size_t first = first_not(0, size(), [&](std::size_t row) {
    return std::ranges::lexicographical_compare(bits_of(row), state_bits);
  });
  const std::size_t last =
      first_not(first, size(), [&](std::size_t row) { return std::ranges::equal(bits_of(row), state_bits); });
  std::vector<double> state(state_values.begin(), state_values.end());
  std::ranges::replace_if(
      state, [](double value) { return std::isnan(value); }, kNoValue);
  Match best;
  if (first < last) search_rows(*this, state, 0, first, last, 0, best);
  return best.row;
}

}  // namespace skua::policy
