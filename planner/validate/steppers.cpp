#include "planner/validate/steppers.h"

#include <algorithm>
#include <cmath>

// A singular matrix is only a step to refuse, so uBLAS must not check for one.
#define BOOST_UBLAS_NDEBUG
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/rosenbrock4_controller.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

namespace skua::validation {
namespace {

namespace odeint = boost::numeric::odeint;
using Explicit = odeint::controlled_runge_kutta<odeint::runge_kutta_dopri5<Steppers::Vector>>;
using Implicit = odeint::rosenbrock4_controller<odeint::rosenbrock4<double>>;
using Column = Implicit::state_type;
using Matrix = Implicit::stepper_type::matrix_type;

bool are_finite(const Steppers::Vector& values) {
  return std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
}

}  // namespace

struct Steppers::Parts {
  Parts(System given, std::size_t size)
      : system(std::move(given)), origin(size), end(size), end_slopes(size), between(size) {}

  bool try_explicitly(double& step) {
    double time = 0;
    const auto slopes = [&](const Vector& state, Vector& result, double /*time*/) {
      system.slopes(state, result);
    };
    return dormand_prince.try_step(slopes, origin, origin_slopes, time, end, end_slopes, step) ==
           odeint::success;
  }

  bool try_implicitly(double& step) {
    const std::size_t size = origin.size();
    const auto slopes = [&](const Column& state, Column& result, double /*time*/) {
      std::copy(state.begin(), state.end(), between.begin());
      system.slopes(between, end_slopes);
      std::copy(end_slopes.begin(), end_slopes.end(), result.begin());
    };
    const auto jacobian = [&](const Column& /*state*/, Matrix& result, double /*time*/, Column& by_time) {
      entries.resize(size * size);
      system.jacobian(entries);
      std::copy(entries.begin(), entries.end(), result.data().begin());
      by_time.clear();
    };
    if (origin_column.size() != size) origin_column = end_column = column = Column(size, 0.0);
    double time = 0;
    const Column& from = origin_column;
    if (rosenbrock.try_step(std::make_pair(slopes, jacobian), from, time, end_column, step) !=
        odeint::success)
      return false;
    rosenbrock.stepper().prepare_dense_output();
    std::copy(end_column.begin(), end_column.end(), end.begin());
    return true;
  }

  System system;
  Explicit dormand_prince{Explicit::error_checker_type(1, 0)};
  Implicit rosenbrock{1, 0};
  Method method = Method::dormand_prince;
  double length = 0;
  Vector origin, origin_slopes, end, end_slopes, between, entries;
  Column origin_column, end_column, column;
};

Steppers::Steppers(System system, std::size_t size)
    : parts_(std::make_unique<Parts>(std::move(system), size)) {}

Steppers::~Steppers() = default;

Steppers::Attempt Steppers::try_step(Method method, const Vector& slopes, double length) {
  Parts& parts = *parts_;
  parts.method = method;
  parts.length = length;
  parts.origin_slopes = slopes;
  double next = length;
  const bool is_accepted =
      method == Method::rosenbrock ? parts.try_implicitly(next) : parts.try_explicitly(next);
  // The controllers take an error that has no value for a small one.
  if (!std::isfinite(next) || (is_accepted && !(are_finite(parts.end) && are_finite(parts.end_slopes))))
    return {false, length / 4};
  return {is_accepted, next};
}

const Steppers::Vector& Steppers::state_at(double time) {
  Parts& parts = *parts_;
  if (time <= 0) return parts.origin;
  if (time >= parts.length) return parts.end;
  if (parts.method == Method::rosenbrock) {
    parts.rosenbrock.stepper().calc_state(time, parts.column, parts.origin_column, 0, parts.end_column,
                                          parts.length);
    std::copy(parts.column.begin(), parts.column.end(), parts.between.begin());
  } else {
    parts.dormand_prince.stepper().calc_state(time, parts.between, parts.origin, parts.origin_slopes, 0.0,
                                              parts.end, parts.end_slopes, parts.length);
  }
  return parts.between;
}

}  // namespace skua::validation
