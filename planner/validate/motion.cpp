#include "planner/validate/motion.h"

#include "support/ranges.h"

namespace skua::validation {

Motion tangents(const Rates& rates, const Values& values) {
  Motion motion{&values};
  for (const NumericChange* rate : rates) motion.flowing.push_back(rate->target);
  sort_unique(motion.flowing);
  for (const FluentSlot fluent : motion.flowing) motion.paths.push_back({values[fluent]});
  for (const NumericChange* rate : rates) {
    double& slope = motion.paths[motion.place_of(rate->target)][1];
    slope = pddl::apply(rate->update, slope, rate->value.in(values));
  }
  return motion;
}

}  // namespace skua::validation
