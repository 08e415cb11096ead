#pragma once

// Cells of a rectangular board, with y down.

#include <array>
#include <compare>
#include <cstdlib>
#include <vector>

namespace skua {

struct Cell {
  int x = 0;
  int y = 0;

  Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
  Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
  Cell operator*(int factor) const { return {x * factor, y * factor}; }
  auto operator<=>(const Cell&) const = default;
};

/// Up, down, left and right.
inline constexpr std::array<Cell, 4> kDirections = {{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

/// Along the rows and columns.
inline int distance(Cell a, Cell b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(Cell size, const T& value)
      : size_(size), items_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), value) {}

  Cell size() const { return size_; }
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
  }
  decltype(auto) operator[](Cell cell) { return items_[place_of(cell)]; }
  decltype(auto) operator[](Cell cell) const { return items_[place_of(cell)]; }
  /// Row by row.
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (int i = 0; i < size_.x * size_.y; ++i) all.push_back({i % size_.x, i / size_.x});
    return all;
  }
  bool operator==(const Grid&) const = default;

 private:
  std::size_t place_of(Cell cell) const {
    const int place = cell.y * size_.x + cell.x;
    return static_cast<std::size_t>(place);
  }

  Cell size_;
  std::vector<T> items_;
};

inline constexpr int kUnreachable = 1'000'000;

/// The steps from `start` to each cell, through the cells that `is_open` allows.
template <class IsOpen>
Grid<int> steps_from(Cell start, Cell size, const IsOpen& is_open) {
  Grid<int> steps(size, kUnreachable);
  steps[start] = 0;
  std::vector<Cell> queue{start};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Cell direction : kDirections) {
      const Cell next = queue[i] + direction;
      if (!steps.contains(next) || steps[next] != kUnreachable || !is_open(next)) continue;
      steps[next] = steps[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return steps;
}

}  // namespace skua
