#include "planner/validate/integrator.h"

#include <array>

#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include "support/ranges.h"

namespace skua::validate {
namespace {

using State = std::vector<double>;

constexpr double kRelativeError = 1e-12;
constexpr double kShortestStep = 1e-13;

}  // namespace

struct Integrator::Stepper {
  boost::numeric::odeint::runge_kutta_dopri5<State> method;
  State from, slope_from, to, slope_to, error, between;
  double length = 0;
  double next_length = 1;
};

Integrator::Integrator(Rates rates, const Values& values)
    : rates_(std::move(rates)), values_(values), stepper_(std::make_unique<Stepper>()) {
  for (const NumericChange* rate : rates_) flowing_.push_back(rate->target);
  sort_unique(flowing_);
  for (const NumericChange* rate : rates_) {
    rate_places_.push_back(
        static_cast<std::size_t>(std::ranges::lower_bound(flowing_, rate->target) - flowing_.begin()));
  }
  Stepper& s = *stepper_;
  for (const FluentSlot fluent : flowing_) s.to.push_back(values[fluent]);
  s.from = s.slope_from = s.slope_to = s.error = s.between = s.to;
}

Integrator::~Integrator() = default;

void Integrator::scatter(const State& state) {
  for (std::size_t i = 0; i < flowing_.size(); ++i) values_[flowing_[i]] = state[i];
}

double Integrator::step(double longest) {
  const auto system = [&](const State& state, State& slope, double /*time*/) {
    scatter(state);
    std::ranges::fill(slope, 0);
    for (std::size_t i = 0; i < rates_.size(); ++i) {
      slope[rate_places_[i]] =
          pddl::apply(rates_[i]->update, slope[rate_places_[i]], rates_[i]->value.in(values_));
    }
  };
  Stepper& s = *stepper_;
  s.from = s.to;
  system(s.from, s.slope_from, 0);
  do {
    s.length = std::min(longest, s.next_length);
    s.method.do_step(system, s.from, s.slope_from, 0.0, s.to, s.slope_to, s.length, s.error);
    double excess = 0;
    for (std::size_t i = 0; i < s.error.size(); ++i) {
      const double ratio =
          std::abs(s.error[i]) / (kRelativeError * std::max({1.0, std::abs(s.from[i]), std::abs(s.to[i])}));
      excess = std::max(excess, std::isfinite(ratio) ? ratio : HUGE_VAL);
    }
    s.next_length = s.length * std::clamp(0.9 * std::pow(excess, -0.2), 0.1, 5.0);
    if (excess <= 1) return s.length;
  } while (s.next_length >= kShortestStep);
  return 0;
}

const Values& Integrator::at(double time) {
  Stepper& s = *stepper_;
  if (time > 0 && time < s.length)
    s.method.calc_state(time, s.between, s.from, s.slope_from, 0.0, s.to, s.slope_to, s.length);
  if (time <= 0) {
    scatter(s.from);
  } else {
    scatter(time < s.length ? s.between : s.to);
  }
  return values_;
}

int Lookahead::departure(const Test& comparison) {
  // The nearest probe that shows more than rounding noise decides.
  constexpr std::array kProbeTimes = {1e-6, 1e-5, 1e-4, 1e-3, 1e-2};
  const double now = comparison.difference(values_);
  const double noise = 1e-13 * std::max(1.0, std::abs(comparison.sides[0].in(values_)));
  for (std::size_t i = 0; i < kProbeTimes.size() && !rates_.empty(); ++i) {
    if (i == probes_.size()) {
      Integrator probe(rates_, values_);
      probes_.push_back(probe.at(probe.step(kProbeTimes[i])));
    }
    const double change = comparison.difference(probes_[i]) - now;
    if (std::abs(change) > noise) return change > 0 ? 1 : -1;
  }
  return 0;
}

}  // namespace skua::validate
