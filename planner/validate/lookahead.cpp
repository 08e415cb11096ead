#include "planner/validate/lookahead.h"

#include "planner/pddl/times.h"
#include "planner/validate/enclosure.h"
#include "planner/validate/integrator.h"
#include "planner/validate/judge.h"

namespace skua::validation {

std::optional<int> Lookahead::departure(const Test& comparison) {
  const double difference = comparison.difference(values_);
  const double tolerance = comparison.tolerance_in(values_);
  if (!tangents_) tangents_ = tangents(rates_, values_);
  const Enclosure now = enclose(comparison, *tangents_, 0, 0);
  const double slope = now.is_whole && std::isfinite(now.slope) ? now.slope : 0;
  // A steep path may be further from its boundary than the tolerance, and still cross it at this instant.
  if (!(std::abs(difference) <= std::max(tolerance, std::abs(slope) * pddl::kSameInstant)))
    return std::nullopt;
  if (now.is_constant) return 0;
  if (std::abs(slope) > tolerance) return slope > 0 ? 1 : -1;
  return probe(comparison, difference, tolerance);
}

// At a turning point the slope is only rounding, so the nearest probe that shows more than that decides.
int Lookahead::probe(const Test& comparison, double difference, double tolerance) {
  constexpr std::array kProbeTimes = {1e-6, 1e-5, 1e-4, 1e-3, 1e-2};
  const double noise = std::max(1e-7 * tolerance, 1e-13 * std::abs(comparison.sides[0].in(values_)));
  for (std::size_t i = 0; i < kProbeTimes.size(); ++i) {
    if (i == probes_.size()) {
      Integrator ahead(rates_, values_);
      probes_.push_back(ahead.moves_at(ahead.step(kProbeTimes[i])));
    }
    Trial trial(values_);
    for (const FluentSlot fluent : fluents_of(comparison)) {
      if (tangents_->path_of(fluent) != nullptr)
        trial.set(fluent, probes_[i][tangents_->place_of(fluent)].second);
    }
    const double change = comparison.difference(values_) - difference;
    if (std::abs(change) > noise) return change > 0 ? 1 : -1;
  }
  return 0;
}

}  // namespace skua::validation
