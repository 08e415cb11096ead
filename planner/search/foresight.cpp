#include "planner/search/foresight.h"

#include <algorithm>
#include <cmath>

#include "planner/dynamics/course.h"

namespace skua::search {

Foresight::Foresight(const heuristics::Context& context, const pddl::TimeModel& time,
                     std::optional<double> horizon, heuristics::WaitHeuristic& heuristic,
                     heuristics::Hazards& hazards)
    : open_task_(heuristics::Hazards::without_walls(context.ground)),
      compiled_(open_task_, time.is_discrete(), horizon.has_value(), context.budget),
      simulator_(compiled_, time, horizon, context.budget),
      step_(time.delta),
      heuristic_(heuristic),
      hazards_(hazards) {}

bool Foresight::pass(double until) {
  for (auto end = simulator_.next_forced_end(); end && end->time <= until;
       end = simulator_.next_forced_end()) {
    if (!dynamics::take(simulator_, *end)) return false;
  }
  return until <= simulator_.time() + pddl::kTimeTolerance ||
         simulator_.wait_until(until, dynamics::Watch::nothing);
}

double Foresight::effort_of(const dynamics::Word* state, const heuristics::WaitHeuristic::View& view,
                            double span) {
  constexpr int kSamples = 4;
  constexpr double kEffortOfDoom = 2;
  constexpr double kShareOfPresent = 0.25;
  simulator_.load(state);
  const double now = simulator_.time();
  // Past a deadline every state looks dead, so the last moment before it is what counts.
  span = std::min(span, std::floor(view.time_left / step_ - 1e-3) * step_);
  double least = view.effort;
  double doom = 0;
  // Trouble counts the more the sooner it comes, since less time is left to avert it.
  for (int sample = 1; sample <= kSamples; ++sample) {
    const double until =
        std::min(simulator_.horizon(), now + std::floor(span * sample / kSamples / step_) * step_);
    if (until <= simulator_.time() + pddl::kTimeTolerance) continue;
    const double weight = kEffortOfDoom / (sample * sample);
    const bool is_alive = pass(until);
    const bool is_looked_at = sample == 1 || sample == kSamples;
    const double effort = !is_alive ? heuristics::kDeadEnd
                                    : (is_looked_at ? heuristic_.look(simulator_.state()).effort : least);
    least = std::min(least, effort);
    doom += weight *
            ((is_alive ? hazards_.harm(simulator_.state()) : 0) + (effort == heuristics::kDeadEnd ? 1 : 0));
    work_ += 10 + 2 * hazards_.size();
    if (effort == heuristics::kDeadEnd || simulator_.is_goal()) break;
  }
  return kShareOfPresent * view.effort + (1 - kShareOfPresent) * least + doom;
}

}  // namespace skua::search
