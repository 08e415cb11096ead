#include "planner/validate/integrator.h"

#include <bit>

#include "planner/pddl/times.h"
#include "planner/validate/enclosure.h"
#include "planner/validate/rounding.h"

namespace skua::validation {
namespace {

using Method = Steppers::Method;

constexpr double kShortestStep = 1e-13;
/// A value below this is all but zero, and is followed less closely so that a long decay takes few steps.
constexpr double kNearZero = 1e-30;
/// A decay ends here, before its value loses digits.
constexpr double kSmallestValue = 1e-250;

double relative_error(Method method, double size) {
  if (size < kNearZero) return 1e-6;
  return method == Method::rosenbrock ? 1e-10 : 1e-12;
}

bool is_polynomial(const Number& number) {
  using pddl::Operation;
  const bool is_plain = number.operation <= Operation::multiply || number.operation == Operation::negate;
  return is_plain && std::ranges::all_of(number.operands, is_polynomial);
}

}  // namespace

Integrator::Integrator(Rates rates, Values& values)
    : rates_(std::move(rates)),
      values_(values),
      trial_(values),
      motion_(tangents(rates_, values_)),
      steppers_({[this](const Vector& state, Vector& slopes) {
                   for (std::size_t i = 0; i < state.size(); ++i)
                     values_[motion_.flowing[i]] = from_[i] + state[i] * units_[i];
                   find_rates(slopes);
                   for (std::size_t i = 0; i < state.size(); ++i) slopes[i] /= units_[i];
                 },
                 [this](Vector& jacobian) { find_jacobian(jacobian); }},
                motion_.flowing.size()) {
  for (const NumericChange* rate : rates_) rate_places_.push_back(motion_.place_of(rate->target));
  for (const FluentSlot fluent : motion_.flowing) trial_.set(fluent, to_.emplace_back(values[fluent]));
  from_ = to_;
  rates_from_ = rate_errors_ = units_ = slopes_ = Vector(to_.size());
}

void Integrator::find_rates(Vector& rates) const {
  std::ranges::fill(rates, 0);
  for (std::size_t i = 0; i < rates_.size(); ++i)
    rates[rate_places_[i]] =
        pddl::apply(rates_[i]->update, rates[rate_places_[i]], rates_[i]->value.in(values_));
}

void Integrator::find_jacobian(Vector& jacobian) {
  const std::size_t size = from_.size();
  std::ranges::fill(jacobian, 0);
  at(0);
  for (std::size_t column = 0; column < size; ++column) {
    const Motion nudge{&values_, {motion_.flowing[column]}, {{from_[column], 1}}};
    for (std::size_t i = 0; i < rates_.size(); ++i) {
      const std::size_t row = rate_places_[i];
      double& entry = jacobian[row * size + column];
      entry = pddl::apply(rates_[i]->update, entry,
                          enclose(rates_[i]->value, nudge, 0, 0).slope * units_[column] / units_[row]);
    }
  }
}

// A rate that is the difference of two like numbers is mostly rounding, and no step is short enough for that.
void Integrator::find_rate_errors() {
  at(0);
  std::ranges::fill(rate_errors_, 0);
  for (std::size_t i = 0; i < rates_.size(); ++i) {
    const Number& rate = rates_[i]->value;
    rate_errors_[rate_places_[i]] += error_of(rate, values_) + kRoundingError * std::abs(rate.in(values_));
  }
}

void Integrator::choose_units(Method method, double length) {
  // A fluent that sets out from rest at zero has no size to go by.
  constexpr double kErrorAtZero = 1e-18;
  for (std::size_t i = 0; i < from_.size(); ++i) {
    const double size = std::max(std::abs(from_[i]), std::abs(rates_from_[i]) * length);
    const double noise = method == Method::rosenbrock ? 0 : rate_errors_[i] * length;
    units_[i] =
        noise + (from_[i] == 0 && size < kErrorAtZero ? kErrorAtZero : size * relative_error(method, size));
    if (is_leaving_zero_ &&
        std::abs(from_[i]) <= std::min(pddl::kTolerance, std::abs(rates_from_[i]) * pddl::kSameInstant))
      units_[i] += std::abs(rates_from_[i]) * pddl::kSameInstant * pddl::kTolerance;
    slopes_[i] = rates_from_[i] / units_[i];
  }
}

// Newton's divided differences, at Chebyshev points, then multiplied out around the middle of the step.
void Integrator::fit_paths() {
  constexpr Motion::Path kNodes = {
      -1, 1, -0.30901699437494745, 0.30901699437494745, -0.8090169943749475, 0.8090169943749475};
  const double radius = length_ / 2;
  motion_.centre = radius;
  for (std::size_t node = 0; node < kNodes.size(); ++node) {
    const Vector& state = steppers_.state_at(radius * (1 + kNodes[node]));
    for (std::size_t i = 0; i < state.size(); ++i) motion_.paths[i][node] = state[i] * units_[i];
  }
  for (std::size_t i = 0; i < from_.size(); ++i) {
    Motion::Path& path = motion_.paths[i];
    const double moved = path[1];
    to_[i] = std::abs(from_[i] + moved) < kSmallestValue ? 0 : from_[i] + moved;
    for (std::size_t order = 1; order < path.size(); ++order) {
      for (std::size_t k = path.size(); k-- > order;)
        path[k] = (path[k] - path[k - 1]) / (kNodes[k] - kNodes[k - order]);
    }
    // What rounding adds to a line or a parabola would blur its enclosures.
    for (std::size_t k = path.size(); k-- > 2 && std::abs(path[k]) <= 256 * kRoundingError * std::abs(moved);)
      path[k] = 0;
    for (std::size_t node = path.size() - 1; node-- > 0;) {
      for (std::size_t k = node; k + 1 < path.size(); ++k) path[k] -= kNodes[node] * path[k + 1];
    }
    double power = 1;
    for (double& term : path) term /= std::exchange(power, power * radius);
    path[0] += from_[i];
  }
}

// The error estimate samples the rates too, so it is believed only where they are gentle or cannot matter.
bool Integrator::may_hide_something() const {
  constexpr double kUnnoticed = 1e-12;
  for (std::size_t i = 0; i < rates_.size(); ++i) {
    if (is_polynomial(rates_[i]->value)) continue;
    const Enclosure rate = enclose(rates_[i]->value, motion_, 0, length_);
    if (!rate.is_gentle && !(rate.values.width() * length_ <= std::max(kUnnoticed, units_[rate_places_[i]])))
      return true;
  }
  return false;
}

bool Integrator::try_step(Method method, double length) {
  length_ = length;
  choose_units(method, length);
  const Steppers::Attempt attempt = steppers_.try_step(method, slopes_, length);
  next_length_ = attempt.next_length;
  if (!attempt.is_accepted) return false;
  fit_paths();
  if (!std::ranges::all_of(to_, [](double value) { return std::isfinite(value); }) || may_hide_something()) {
    next_length_ = length / 2;
    return false;
  }
  return true;
}

// A tank that drains with the square root of its level is empty at a finite time, but steps of relative error
// only close in on that time.
void Integrator::finish_emptying() {
  for (std::size_t i = 0; i < from_.size(); ++i) {
    const double time_left = -from_[i] / rates_from_[i];
    if (time_left > 0 && time_left < pddl::kSameInstant) from_[i] = 0;
  }
  at(0);
  find_rates(rates_from_);
}

double Integrator::step(double longest) {
  from_ = to_;
  at(0);
  find_rates(rates_from_);
  if (next_length_ < pddl::kSameInstant) finish_emptying();
  // Now and then, see whether an implicit step would go much further.
  constexpr std::size_t kStepsBeforeImplicit = 32;
  constexpr double kLeastImplicitGain = 20;
  if (++steps_ >= kStepsBeforeImplicit && std::has_single_bit(steps_) && method_ == Method::dormand_prince) {
    const double explicit_length = next_length_;
    if (kLeastImplicitGain * explicit_length < longest &&
        try_step(Method::rosenbrock, kLeastImplicitGain * explicit_length)) {
      method_ = Method::rosenbrock;
      return length_;
    }
    next_length_ = explicit_length;
  }
  if (shrink_until_accepted(longest)) return length_;
  if (steps_ > 1) return 0;
  // A tank that drains with the root of its level, and is filled from empty, has no first step of small
  // relative error. So it may be off by a small part of what flows in an instant.
  is_leaving_zero_ = true;
  next_length_ = pddl::kSameInstant;
  const bool is_accepted = shrink_until_accepted(longest);
  is_leaving_zero_ = false;
  return is_accepted ? length_ : 0;
}

bool Integrator::shrink_until_accepted(double longest) {
  for (int tries = 0; !try_step(method_, std::min(longest, next_length_)); ++tries) {
    if (tries == 0) find_rate_errors();
    if (next_length_ < kShortestStep) return false;
  }
  return true;
}

double Integrator::value_at(std::size_t place, double time) const {
  if (!(time > 0 && time < length_)) return time <= 0 ? from_[place] : to_[place];
  double value = 0;
  for (std::size_t k = Motion::kTerms; k-- > 0;)
    value = value * (time - motion_.centre) + motion_.paths[place][k];
  return value;
}

const Values& Integrator::at(double time) {
  for (std::size_t i = 0; i < from_.size(); ++i) values_[motion_.flowing[i]] = value_at(i, time);
  return values_;
}

void Integrator::move(const Number& number, double time) {
  if (number.kind == Number::Kind::fluent && motion_.path_of(number.fluent) != nullptr)
    values_[number.fluent] = value_at(motion_.place_of(number.fluent), time);
  for (const Number& operand : number.operands) move(operand, time);
}

const Values& Integrator::at(double time, const Test& comparison) {
  for (const Number& side : comparison.sides) move(side, time);
  return values_;
}

Moves Integrator::moves_at(double time) const {
  Moves moves;
  moves.reserve(from_.size());
  for (std::size_t i = 0; i < from_.size(); ++i) moves.emplace_back(motion_.flowing[i], value_at(i, time));
  return moves;
}

}  // namespace skua::validation
