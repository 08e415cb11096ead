#include "planner/improve/method.h"

#include <cmath>

namespace skua::improve {

Incumbent::Incumbent(const heuristics::Context& setting, const pddl::TimeModel& model,
                     std::optional<double> last_time)
    : context(setting),
      time(model),
      horizon(last_time),
      replayer(setting.task, model, last_time, setting.budget) {}

bool Incumbent::propose(const std::optional<Course>& course) {
  if (!course) return false;
  const double gain = best().cost - course->cost;
  const double more_steps =
      static_cast<double>(course->steps.size()) - static_cast<double>(best().steps.size());
  const bool is_better = gain > context.ground.cost_tolerance + more_steps * replayer.price_of_step() ||
                         (gain >= 0 && more_steps < 0);
  return is_better && replayer.adopt(*course);
}

bool Incumbent::drift_to(const std::optional<Course>& course) {
  if (propose(course)) return true;
  if (course && course->cost <= best().cost && course->steps.size() == best().steps.size() &&
      course->end_time <= best().end_time && course->steps != best().steps)
    replayer.adopt(*course);
  return false;
}

search::BeamTuner& Incumbent::tuner() {
  if (!tuner_) tuner_ = std::make_unique<search::BeamTuner>(context, time, horizon);
  return *tuner_;
}

double Incumbent::on_grid(double when) const {
  const double grain =
      !context.ground.has_time ? 1 : (time.is_discrete() ? time.delta : std::min(time.epsilon, time.delta));
  return pddl::round_time(grain * std::round(when / grain));
}

}  // namespace skua::improve
