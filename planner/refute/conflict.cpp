#include "planner/refute/conflict.h"

#include <algorithm>
#include <numeric>

namespace skua::refute {
namespace {

/// Goes on to the next of its size. False after the last.
bool next_subset(Subset& subset, std::size_t count) {
  for (std::size_t i = subset.size(); i-- > 0;) {
    if (subset[i] + subset.size() - i == count) continue;
    std::iota(subset.begin() + static_cast<std::ptrdiff_t>(i), subset.end(), subset[i] + 1);
    return true;
  }
  return false;
}

}  // namespace

Subset smallest_conflict(std::size_t count,
                         const std::function<std::optional<bool>(const Subset&)>& conflicts) {
  Subset best(count);
  std::iota(best.begin(), best.end(), 0);
  // Dropping ever shorter runs of goals finds a few among many in few tries.
  for (std::size_t run = std::max<std::size_t>(1, count / 2); run > 0; run /= 2) {
    for (std::size_t end = best.size(); end > 0 && best.size() > 1; end -= std::min(end, run)) {
      Subset rest = best;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, run)),
                 rest.begin() + static_cast<std::ptrdiff_t>(end));
      const std::optional<bool> verdict = !rest.empty() ? conflicts(rest) : false;
      if (!verdict) return best;
      if (*verdict) best = std::move(rest);
    }
  }
  // If no goal could be dropped, no smaller set conflicts.
  for (std::size_t size = 1; size < best.size() && best.size() < count; ++size) {
    Subset subset(size);
    std::iota(subset.begin(), subset.end(), 0);
    do {
      const std::optional<bool> verdict = conflicts(subset);
      if (!verdict || *verdict) return verdict ? subset : best;
    } while (next_subset(subset, count));
  }
  return best;
}

}  // namespace skua::refute
