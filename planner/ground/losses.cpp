#include "planner/ground/losses.h"

#include <algorithm>
#include <array>

namespace skua::ground {
namespace {

constexpr std::array kLossClauses = {
    "only some times were tried",
    "only some durations were tried",
    "an action whose invariant cannot hold was left out, though it might take no time",
    "no action was let overlap itself",
    "actions that must happen at the same instant were not tried together",
    "nothing past the horizon was tried",
    "an action has too many durations to try each multiple of the step",
    "only some values of the control parameters were tried",
    "some actions were tried only with nothing happening inside them",
    "states that differ only in their schedules were taken for one",
    "states whose values are very close were taken for one",
    "like objects were tried in one order only, and events may tell them apart",
    "the caller's heuristic or shortlist left some out",
    "the validator refused a plan that the search found",
    "a plan whose goal a later timed effect undoes was passed over",
    "some text of the files was left out or guessed at, as a warning says",
    "some of what happened before the state that was planned from was left out",
    "the search was ended before it ran out",
};
static_assert(kLossClauses.size() == index(Loss::stopped_early) + 1);

}  // namespace

std::string_view describe(Loss loss) {
  return kLossClauses.at(index(loss));
}

std::vector<Loss> Losses::list() const {
  std::vector<Loss> losses;
  for (const Loss loss : IdRange<Loss>(kLossClauses.size())) {
    if (contains(loss)) losses.push_back(loss);
  }
  return losses;
}

bool Losses::are_only_in_timing() const {
  return std::ranges::all_of(list(), [](Loss loss) { return loss <= Loss::horizon; });
}

}  // namespace skua::ground
