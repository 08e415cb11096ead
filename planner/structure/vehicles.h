#pragma once

// A vehicle is a group of facts, its places, of which one holds at first and never more than one: each action
// that changes any of them needs one, takes it at its start, and gives another at its end.

#include <memory>

#include "planner/structure/actions.h"

namespace skua::structure {

enum class VehicleId : std::uint32_t {};
/// Each vehicle numbers its own.
using Place = std::uint32_t;

/// Where an action needs a vehicle to be, and where it leaves it.
struct Passage {
  VehicleId vehicle{};
  Place from = 0;
  Place to = 0;
};

struct Vehicle {
  std::vector<Variable> places{};
  Place start = 0;
  std::optional<Place> finish{};    ///< If the goal names one.
  std::vector<ActionId> actions{};  ///< Those that have a passage with it.
};

struct Vehicles {
  explicit Vehicles(const Survey& survey);

  IdVector<VehicleId, Vehicle> all;
  std::vector<std::optional<Passage>> by_fact;
  /// For an action that needs several vehicles, it is that of the one that it moves.
  IdVector<ActionId, std::optional<Passage>> passages;
};

/// The shortest paths between all places.
class Distances {
 public:
  explicit Distances(std::size_t places);

  /// Returns whether it is the shortest between the two so far.
  bool add_road(Place from, Place to, double length);
  /// After all roads are added. It takes the cube of the places.
  void close();

  double between(Place from, Place to) const { return lengths_[from * count_ + to]; }
  /// The first place after `from`.
  Place towards(Place from, Place to) const { return next_[from * count_ + to]; }
  bool operator==(const Distances&) const = default;

 private:
  std::size_t count_;
  std::vector<double> lengths_;
  std::vector<Place> next_;
};

/// Closes each distinct set of roads once, since most vehicles of a fleet share theirs.
class Atlas {
 public:
  std::shared_ptr<const Distances> closed(const Distances& roads);

 private:
  std::vector<std::pair<Distances, std::shared_ptr<const Distances>>> known_;
};

inline constexpr std::size_t kMostPlaces = 400;

}  // namespace skua::structure
