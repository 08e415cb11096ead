#include "agent/birds/skua/tap_marks.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::birds {

std::vector<double> tap_marks(BirdKind kind, const std::vector<const Survey::Item*>& solids,
                              double first_tap_x, bool is_only_bird) {
  constexpr int kMostMarks = 10;
  std::vector<double> places;
  double front = INFINITY;
  for (const Survey::Item* item : solids) {
    if (!item->type.can_move()) continue;
    front = std::min(front, item->box.low.x);
    if (item->is(Category::block)) continue;
    const double x = item->centre().x;
    if (kind == BirdKind::black) append(places, std::array{x - 2, x - 1, x, x + 1});
    if (kind == BirdKind::white) append(places, std::array{x - 1.2, x, x + 1.2});
    if (kind == BirdKind::yellow || kind == BirdKind::blue) places.push_back(x - 2);
  }
  if (is_only_bird && kind != BirdKind::red && !places.empty()) {
    const double last = std::ranges::max(places);
    const double first =
        kind == BirdKind::black || kind == BirdKind::white ? std::ranges::min(places) : first_tap_x;
    for (int i = 1; i < kMostMarks; ++i) places.push_back(std::lerp(first, last, i / (1.0 * kMostMarks)));
  }
  const double earliest = first_tap_x + 0.3;
  if ((kind == BirdKind::yellow || kind == BirdKind::blue) && front < INFINITY)
    append(places, std::array{front - 1.2, front - 3.5, earliest + (kind == BirdKind::yellow ? 0 : -1)});
  std::erase_if(places, [&](double x) { return x < earliest; });
  std::ranges::sort(places);
  const bool is_bomb = kind == BirdKind::black || kind == BirdKind::white;
  const std::size_t most = (is_bomb ? kMostMarks : kMostMarks / 2) + (is_only_bird ? kMostMarks / 2 : 0);
  std::vector<double> marks = places;
  for (double gap_u = 0.5; gap_u == 0.5 || marks.size() > most; gap_u *= 1.2) {
    marks = places;
    marks.erase(std::unique(marks.begin(), marks.end(), [&](double a, double b) { return b - a < gap_u; }),
                marks.end());
  }
  return marks;
}

}  // namespace skua::birds
