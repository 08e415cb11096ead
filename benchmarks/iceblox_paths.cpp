// The paper's path queries: in 200 random levels, from the penguin to each of the five coins, and back.

#include <algorithm>

#include <fmt/format.h>

#include "agent/iceblox/routes.h"
#include "physics/iceblox/level.h"
#include "support/budget.h"

int main() {
  using namespace skua;
  using namespace skua::iceblox;
  std::vector<double> times_ms;
  std::size_t found = 0;
  const auto query = [&](const Board& board, Cell from, Cell to) {
    const Stopwatch stopwatch;
    found += find_route(board, {from, to}) ? 1 : 0;
    times_ms.push_back(1000 * stopwatch.elapsed().count());
  };
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Level level = random_level(kPaperRules, 1, seed);
    for (const Cell cell : level.board.cells()) {
      if (!level.board[cell].has_coin()) continue;
      query(level.board, level.penguin, cell);
      Board emptied = level.board;
      emptied[cell] = {};
      query(emptied, cell, level.penguin);
    }
  }
  std::ranges::sort(times_ms);
  fmt::print("{} of {} paths found. Median {:.3f} ms, 99th percentile {:.3f} ms, longest {:.3f} ms\n", found,
             times_ms.size(), times_ms[times_ms.size() / 2], times_ms[times_ms.size() * 99 / 100],
             times_ms.back());
}
