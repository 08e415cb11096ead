#pragma once

// The library of terms for a bird's flight, in the words of the skua agent's domain.

#include <optional>
#include <span>

#include "agent/birds/beliefs/flight.h"

namespace skua::birds {

/// Objects that may have a force: all of one look, or the one of them that lies so from the site.
struct Suspect {
  ObjectType type;
  std::optional<Point> offset = std::nullopt;

  bool is(const Landmark& landmark, Point site) const;
};

// Places among the directions.
inline constexpr std::size_t kLevelPush = 0;
inline constexpr std::size_t kUprightPush = 1;
inline constexpr std::size_t kGravityChange = 4;
inline constexpr std::size_t kLaunchChange = 5;

/// The suspect at place i has scope i + 1, and its quantities have the same places whoever the others are.
fitting::Library flight_library(std::span<const std::optional<Suspect>> suspects);

/// By step and quantity.
Eigen::MatrixXd flight_values(const Flight& flight, std::span<const std::optional<Suspect>> suspects,
                              const Rules& told);

/// Pushes along boxes of several sizes, which are centred on the suspect at this place. The
/// longer and narrower come first, since a flight that ends inside one says nothing of its far side.
std::vector<fitting::Law> boxes_about(std::size_t suspect);

/// As processes. If they act on blocks too, they are forces that move a bird of this mass so.
std::string write_forces(fitting::Library library, const fitting::Law& law, Reach reach, double bird_mass);

/// The term of a push inside an object, in a box about it, or towards it, for the suspect at place 0.
enum class FieldForm : std::uint8_t { within, around, towards, at_place };
fitting::Law law_of_field(FieldForm form, const Box& extent, Point push, double pull, int power);

}  // namespace skua::birds
