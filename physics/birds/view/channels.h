#pragma once

// A scene as numbers, for agents that learn.

#include <cstdint>
#include <optional>
#include <vector>

#include "physics/birds/camera.h"
#include "physics/birds/scene.h"

namespace skua::birds {

/// In the order of Phy-Q's symbolic observation.
inline constexpr auto kChannelNames =
    std::to_array<std::string_view>({"slingshot", "red", "yellow", "blue", "white", "black", "pig", "wood",
                                     "ice", "stone", "tnt", "platform"});

/// The ground and eggs have none.
std::optional<std::size_t> channel_of(const ObjectType& type);

/// One picture of 0 and 1 for each channel, top row first. Each object fills its bounding box.
std::vector<std::uint8_t> draw_channels(const Scene& scene, const Camera& camera);

inline constexpr std::size_t kObjectColumns = 5;
/// For each object: one more than its channel, then the centre and the size of its bounding box, as shares of
/// the camera's width from the bottom left corner. The slingshot, the pigs and the birds come first. Spare
/// rows are 0.
std::vector<float> list_objects(const Scene& scene, const Camera& camera, std::size_t rows);

}  // namespace skua::birds
