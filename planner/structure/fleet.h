#pragma once

// A routing problem: requests that vehicles serve by stops, with the shortest way between one stop and the
// next. Loads, batteries and the like are not told apart. A route is simply carried out, as if no other
// vehicle existed, so a plan of several routes still needs the validator.

#include "planner/structure/vehicles.h"
#include "support/work.h"

namespace skua::structure {

enum class StopId : std::uint32_t {};
enum class RequestId : std::uint32_t {};
inline constexpr ActionId kNoAction{UINT32_MAX};

/// An action less its vehicle's places.
struct Operation {
  struct Half {
    std::vector<Literal> needs{};
    std::vector<ConditionId> checks{};
    std::vector<Literal> gives{};
    std::vector<Change> changes{};
  };
  double duration = 0;
  double cost = 0;
  Windows windows{};
  /// Its duration and, for a move, the fuel and the like that it uses. That is what limits a route.
  double effort = 0;
  /// Null if all that it does is take time and cost.
  struct Details {
    std::array<Half, 2> at{};
    Half over_all{};
    std::vector<timeline::Rate> rates{};
  };
  std::unique_ptr<Details> details{};
};

struct Stop {
  Place place = 0;
  ActionId action{};
  /// If the action is also the move to the place, there is one for each place to come from.
  std::vector<ActionId> arrivals{};
};

struct Request {
  double penalty = HUGE_VAL;         ///< For not serving it.
  std::optional<ActionId> waiver{};  ///< An action that settles it with no vehicle.
  /// For each vehicle, the chains of stops that would serve it.
  IdVector<VehicleId, std::vector<std::vector<StopId>>> chains{};
};

struct Carrier {
  Place start = 0;
  std::optional<Place> finish{};
  std::size_t places = 0;
  std::vector<ActionId> roads{};                 ///< From each place to each.
  std::shared_ptr<const Distances> distances{};  ///< In cost, with time at its price.
  /// Stops that serve no request but may make room for one, as a refill does.
  std::vector<StopId> supplies{};
  Operation::Half goal{};  ///< The part of the goal that only it can spoil.
};

struct Fleet {
  const Task& task;
  IdVector<ActionId, Operation> operations{};
  IdVector<StopId, Stop> stops{};
  IdVector<RequestId, Request> requests{};
  IdVector<VehicleId, Carrier> carriers{};
};

/// Empty if vehicles cannot reach some part of the goal each by itself, or something changes by itself.
std::optional<Fleet> fleet_of(const Survey& survey, const Vehicles& vehicles);

}  // namespace skua::structure
