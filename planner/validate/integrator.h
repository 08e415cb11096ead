#pragma once

#include <vector>

#include "planner/validate/motion.h"
#include "planner/validate/steppers.h"

namespace skua::validation {

/// Follows a flow in steps whose error is small beside each value. The steps are explicit until the flow
/// proves stiff.
class Integrator {
 public:
  /// It works in the values, and puts them back when it goes.
  Integrator(Rates rates, Values& values);
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;
  ~Integrator() = default;

  /// Takes the next step, of at most `longest`, and returns its length: 0 if the rates lose their values or
  /// blow up.
  double step(double longest);
  /// The values at `time` into the last step. The reference is good until the next call.
  const Values& at(double time);
  /// The same, but only for what the test reads.
  const Values& at(double time, const Test& comparison);
  Moves moves_at(double time) const;
  /// Of the last step.
  const Motion& motion() const { return motion_; }

 private:
  using Vector = Steppers::Vector;

  double value_at(std::size_t place, double time) const;
  void move(const Number& number, double time);
  void find_rates(Vector& rates) const;
  void find_jacobian(Vector& jacobian);
  void find_rate_errors();
  void finish_emptying();
  void choose_units(Steppers::Method method, double length);
  bool try_step(Steppers::Method method, double length);
  bool shrink_until_accepted(double longest);
  void fit_paths();
  bool may_hide_something() const;

  Rates rates_;
  Values& values_;
  Trial trial_;
  Motion motion_;
  std::vector<std::size_t> rate_places_;
  Steppers steppers_;
  Steppers::Method method_ = Steppers::Method::dormand_prince;
  Vector from_, to_, rates_from_;
  Vector rate_errors_;
  Vector units_;  ///< The error that each fluent may have in this step.
  Vector slopes_;
  double length_ = 0;
  double next_length_ = 1;
  std::size_t steps_ = 0;
  bool is_leaving_zero_ = false;
};

}  // namespace skua::validation
