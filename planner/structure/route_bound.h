#pragma once

// A lower bound on the cost of visiting the landmarks, by column generation. A linear program covers them
// with routes, and its duals price the visits. The cheapest relaxed route of each vehicle at those prices
// gives a Lagrangian bound, which holds whatever the prices are.

#include <bitset>
#include <map>

#include "planner/lp/linear_program.h"
#include "planner/structure/project.h"
#include "planner/structure/vehicles.h"

namespace skua::structure {

class RouteBound {
 public:
  RouteBound(const Survey& survey, const Vehicles& vehicles, const Project& landmarks);

  double cost() const { return cost_; }
  bool can_rise() const { return can_rise_; }
  /// Solves the program, or extends some partial routes.
  void step();

  Work work = 0;

 private:
  static constexpr std::size_t kMostCustomers = 128;
  using Customers = std::bitset<kMostCustomers>;

  /// A way in which a vehicle can have a landmark done, on the easiest terms of its modes.
  struct Call {
    std::uint32_t customer = 0;
    Place place = 0;
    double cost = 0;
    double opens = 0;
    double closes = HUGE_VAL;
    double stay = 0;
    double load = 0;
    Customers neighbours{};
    bool operator==(const Call&) const = default;
  };
  struct Kind {
    std::shared_ptr<const Distances> costs;
    std::shared_ptr<const Distances> times;  ///< Null if no window closes.
    Place start = 0;
    std::optional<Place> finish{};
    double capacity = 0;
    std::vector<Call> calls{};
    bool operator==(const Kind&) const = default;

    double cost_home(Place from) const { return finish ? costs->between(from, *finish) : 0; }
  };
  /// A partial ng-route, which remembers a customer only as long as it stays among that one's neighbours.
  struct Label {
    std::uint32_t call;
    std::uint32_t parent;
    double cost;
    double reduced_cost;
    double time;
    double load;
    Customers memory;
    bool is_dominated = false;
  };
  struct Column {
    std::size_t kind;
    double cost;  ///< Beyond that of an idle vehicle.
    std::map<std::uint32_t, double> visits;
  };

  static std::optional<Kind> kind_of(const Survey& survey, const Vehicles& vehicles, VehicleId vehicle,
                                     Atlas& atlas);
  void add_calls(const Survey& survey, const Vehicles& vehicles, VehicleId vehicle, const Project& landmarks,
                 Kind& kind) const;
  static void find_neighbours(Kind& kind);
  double cheapest_arrivals() const;
  void solve_master();
  void begin_pricing();
  void extend(std::uint32_t parent);
  void admit(const Label& label);
  void end_pricing();

  double cost_at_first_;
  double cost_ = -HUGE_VAL;
  bool can_rise_ = false;
  std::vector<ActivityId> customers_;
  std::vector<Kind> kinds_;
  std::vector<double> counts_;  ///< Of the vehicles of each kind.
  double price_of_failure_ = 1;

  lp::Solver solver_;
  std::vector<Column> columns_;
  std::vector<double> prices_;  ///< By customer, and then by kind.
  bool is_exact_ = false;       ///< Otherwise a label's memory does not save it from being dominated.
  bool has_new_column_ = false;
  double lagrangian_ = 0;
  std::size_t kind_ = 0;  ///< That is being priced.
  std::vector<Label> labels_;
  std::vector<std::vector<std::uint32_t>> labels_at_;
  std::uint32_t next_label_ = 0;
};

}  // namespace skua::structure
