#pragma once

#include "planner/structure/fleet.h"

namespace skua::structure {

struct Visit {
  StopId stop{};
  std::optional<RequestId> request{};  ///< A supply has none.
  double leaves = 0;
  double latest = HUGE_VAL;  ///< If it arrives later, some window from here on is sure to be missed.
};

struct Route {
  std::vector<Visit> visits{};
  double cost = 0;  ///< Less the price of time.
  double end = 0;
  double busy = 0;  ///< The time in which it does not wait.
  double effort = 0;
};

/// Carries out the routes of a fleet.
class Driver {
 public:
  struct Failure {
    std::size_t visit = 0;  ///< The number of visits, if it is on the way to the finish.
    bool is_late = false;   ///< It misses a window. Otherwise a condition fails.
  };

  explicit Driver(const Fleet& fleet) : fleet_(fleet), values_(fleet.task.initial) {}

  /// Fills in its cost and times.
  std::optional<Failure> drive(VehicleId vehicle, Route& route);
  /// Of a route that has been driven.
  void find_latest_times(VehicleId vehicle, Route& route) const;
  /// The same as `drive`, with the steps.
  timeline::Steps steps_of(VehicleId vehicle, Route route);
  /// Of the way between two places, which is infinite if there is none.
  double time_between(const Carrier& carrier, Place from, Place to) const;

  Work work = 0;

 private:
  double value(ground::ExpressionId id) const {
    return timeline::value_of(fleet_.task.formulas, id, values_);
  }
  bool holds(ConditionId id) const;
  bool holds(const Operation::Half& half) const;
  void set(Variable variable, double value);
  void apply(const Operation::Half& half);
  bool carry_out(const Operation::Details& details, double duration);
  bool take(ActionId action);
  bool go_to(const Carrier& carrier, Place place);
  bool make(const Carrier& carrier, const Stop& stop);

  const Fleet& fleet_;
  std::vector<double> values_;
  std::vector<std::pair<Variable, double>> undoing_;
  std::vector<std::pair<const Change*, double>> operands_;
  Place place_ = 0;
  Route totals_;
  bool is_late_ = false;
  timeline::Steps* steps_ = nullptr;
};

}  // namespace skua::structure
