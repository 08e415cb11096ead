#pragma once

// Ruin and recreate under simulated annealing, after Christiaens and Vanden Berghe: cuts strings of visits
// out of routes that pass near one another, and puts each request back where it costs least.

#include "planner/structure/route.h"
#include "support/random.h"

namespace skua::structure {

class RouteSearch {
 public:
  RouteSearch(const Fleet& fleet, std::uint64_t seed);

  /// Builds one more set of routes.
  void step();
  /// Infinite until all that must be served is.
  double best_cost() const { return best_.faults == 0 ? best_.cost : HUGE_VAL; }
  /// Empty if the routes get in each other's way for good.
  std::optional<timeline::Steps> best_steps();
  Work work() const { return driver_.work; }

 private:
  struct Routes {
    IdVector<VehicleId, Route> of{};
    std::vector<RequestId> unserved{};
    std::size_t faults = SIZE_MAX;  ///< Hard requests that are unserved, and routes that fail.
    double cost = HUGE_VAL;
    double rank = HUGE_VAL;  ///< The cost, with a price on faults and on what hinders a shorter makespan.
  };
  /// A chain, and before which visit each of its stops goes.
  struct Insertion {
    double estimate = 0;
    VehicleId vehicle{};
    const std::vector<StopId>* chain = nullptr;
    std::array<std::uint16_t, 8> places{};
  };

  double rank_of(const Route& route) const;
  bool drive_with_supplies(VehicleId vehicle, Route& route, int most_added);
  void drop_needless_supplies(VehicleId vehicle, Route& route);
  void remove_string(VehicleId vehicle, std::size_t around, std::size_t length);
  void ruin();
  void list_insertions(Insertion insertion, std::size_t link, Place behind, double leaves);
  void list_insertions(RequestId request, VehicleId vehicle);
  bool insert(RequestId request);
  void recreate();
  void assess();
  double temperature();

  const Fleet& fleet_;
  Driver driver_;
  Random random_;
  Routes current_, candidate_, best_;
  double makespan_ = 0;
  double worth_of_effort_ = 0;  ///< What a unit gains, if requests must be left out.
  double price_of_effort_ = 0;
  double usual_cost_ = 1;                 ///< Of one request.
  IdVector<RequestId, double> absences_;  ///< How often each has been left out, which raises its price.
  std::vector<Insertion> insertions_;
  Route trial_, chosen_;
  std::size_t iteration_ = 0;
  std::size_t cooling_ = 0;  ///< The iterations of this round, each round being longer than the last.
};

}  // namespace skua::structure
