#pragma once

#include <memory>
#include <vector>

#include "planner/validate/world.h"

namespace skua::validate {

using Rates = std::vector<const NumericChange*>;

/// Dormand-Prince steps with error control, and the values in between.
class Integrator {
 public:
  Integrator(Rates rates, const Values& values);
  Integrator(const Integrator&) = delete;
  Integrator& operator=(const Integrator&) = delete;
  ~Integrator();

  /// Takes the next step, of at most `longest`, and returns its length: 0 if the rates lose their values or
  /// blow up.
  double step(double longest);
  /// The values at `time` into the last step. The reference is good until the next call.
  const Values& at(double time);
  const std::vector<FluentSlot>& flowing() const { return flowing_; }

 private:
  struct Stepper;

  void scatter(const std::vector<double>& state);

  Rates rates_;
  std::vector<FluentSlot> flowing_;
  std::vector<std::size_t> rate_places_;
  Values values_;
  std::unique_ptr<Stepper> stepper_;
};

/// Tells which way comparisons on their boundary are about to move, by looking a little way ahead.
class Lookahead {
 public:
  /// The arguments must outlive it.
  Lookahead(const Rates& rates, const Values& values) : rates_(rates), values_(values) {}
  int departure(const Test& comparison);

 private:
  const Rates& rates_;
  const Values& values_;
  std::vector<Values> probes_;
};

}  // namespace skua::validate
