// Action elimination (Nakhost and Mueller, ICAPS 2010).

#include <algorithm>

#include "planner/improve/method.h"

namespace skua::improve {
namespace {

/// Leaves out one step and the next few for its subject, since switching something on is only needless
/// together with switching it off again.
bool drop_from(Incumbent& incumbent, std::size_t first, std::size_t count) {
  std::vector<WantedStep> skeleton = incumbent.replayer.skeleton();
  const ground::ActionId subject = skeleton[first].action;
  std::size_t left = count;
  const auto is_dropped = [&](const WantedStep& wanted) {
    return left > 0 && incumbent.replayer.have_one_subject(wanted.action, subject) && left-- > 0;
  };
  skeleton.erase(
      std::remove_if(skeleton.begin() + static_cast<std::ptrdiff_t>(first), skeleton.end(), is_dropped),
      skeleton.end());
  return left == 0 &&
         incumbent.propose(incumbent.replayer.play(std::move(skeleton), {}, incumbent.best().end_time));
}

}  // namespace

void drop_needless_steps(Incumbent& incumbent, Work limit) {
  for (bool has_dropped = true; has_dropped;) {
    has_dropped = false;
    // From the last step back, since those tries are the cheapest.
    for (std::size_t place = incumbent.best().steps.size(); place > 0 && incumbent.work() < limit;) {
      --place;
      if (!drop_from(incumbent, place, 1) && !drop_from(incumbent, place, 2)) continue;
      has_dropped = true;
      place = std::min(place, incumbent.best().steps.size());
    }
  }
}

}  // namespace skua::improve
