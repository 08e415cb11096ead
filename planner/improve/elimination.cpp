// Action elimination (Nakhost and Mueller, ICAPS 2010).

#include <algorithm>

#include "planner/improve/method.h"

namespace skua::improve {
namespace {

/// Leaves out one step and the next few for its subject, since switching something on is only needless
/// together with switching it off again.
bool drop_from(Workshop& shop, std::size_t first, std::size_t count) {
  std::vector<Cue> cues = shop.replayer.cues();
  const ground::ActionId subject = cues[first].action;
  std::size_t left = count;
  const auto is_dropped = [&](const Cue& cue) {
    return left > 0 && shop.replayer.have_one_subject(cue.action, subject) && left-- > 0;
  };
  cues.erase(std::remove_if(cues.begin() + static_cast<std::ptrdiff_t>(first), cues.end(), is_dropped),
             cues.end());
  return left == 0 && shop.propose(shop.replayer.play(std::move(cues), {}, shop.best().end_time));
}

}  // namespace

void drop_needless_steps(Workshop& shop, Work limit) {
  for (bool has_dropped = true; has_dropped;) {
    has_dropped = false;
    // From the last step back, since those tries are the cheapest.
    for (std::size_t place = shop.best().steps.size(); place > 0 && shop.work() < limit;) {
      --place;
      if (!drop_from(shop, place, 1) && !drop_from(shop, place, 2)) continue;
      has_dropped = true;
      place = std::min(place, shop.best().steps.size());
    }
  }
}

}  // namespace skua::improve
