#pragma once

// Pictures of the game, in our own shapes. SVG here is in world units, with y up.

#include <cstdint>
#include <string>

#include "physics/birds/world.h"

namespace skua::birds {

/// 0xRRGGBB
struct Paint {
  std::uint32_t fill;
  std::uint32_t edge;
  double opacity = 1;
};

Paint paint_of(const ObjectType& type);
inline constexpr Paint kSky{0xcfe9f7, 0x7fbfe8};

/// An object at the origin, unturned.
std::string draw_shape(const ObjectType& type, const Polygon& outline);

/// What a picture of the world should cover, with room for flights if `tall`.
Box stage_of(const World& world, bool tall);
/// A whole <svg> element: sky, hills and ground, and then `content`.
std::string draw_stage(const Box& view, double ground_y, std::string_view content);

std::string draw_world(const World& world);
/// Plain shapes only, for pages with many levels.
std::string draw_thumbnail(const World& world);

/// The game's screenshot: three bytes for each pixel, top row first.
std::string draw_screenshot(const Scene& scene, const Camera& camera);

}  // namespace skua::birds
