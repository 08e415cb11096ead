#include "physics/birds/limits.h"

#include <algorithm>
#include <numeric>

namespace skua::birds {

std::optional<std::size_t> find_crowded(const std::vector<Footprint>& objects) {
  std::vector<std::size_t> by_left(objects.size());
  std::iota(by_left.begin(), by_left.end(), 0);
  std::ranges::stable_sort(by_left, {}, [&](std::size_t place) { return objects[place].box.low.x; });
  std::vector<std::size_t> overlaps(objects.size());
  for (auto first = by_left.begin(); first != by_left.end(); ++first) {
    const Box& box = objects[*first].box;
    for (auto second = first + 1; second != by_left.end() && objects[*second].box.low.x < box.high.x;
         ++second) {
      if (!box.overlaps(objects[*second].box)) continue;
      for (const std::size_t place : {*first, *second}) {
        if (objects[place].can_move && ++overlaps[place] > kMaxOverlaps) return place;
      }
    }
  }
  return std::nullopt;
}

}  // namespace skua::birds
