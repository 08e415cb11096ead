#pragma once

// A few numbers that sum up the film of a shot, so that a real one and a rehearsed one can be compared.

#include "agent/birds/agent.h"

namespace skua::birds {

/// How the bird came away from its first contact, how much broke, and how far the rest moved: soon after, and
/// then later.
using Signs = std::array<double, 10>;
/// The least by which each differs between two plays of one shot.
inline constexpr Signs kSignErrors{0.06, 0.06, 0.2, 0.2, 0.3, 0.15, 0.15, 0.4, 0.3, 0.3};

/// The mean place of the birds that were not there before the shot.
std::optional<Point> flier_in(const Scene& scene, const Scene& before);

/// The place among the frames of the first after the bird has met something. Empty if it met nothing.
std::optional<std::size_t> impact_frame(const Aftermath& aftermath);

Signs signs_of(const Aftermath& aftermath, std::size_t impact);
Signs rehearsed_signs(const World& world, const Shot& shot, std::size_t impact, const std::stop_token& stop);

}  // namespace skua::birds
