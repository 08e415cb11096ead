#pragma once

// A scene as the real game's JSON, in pixels.

#include <map>
#include <string>

#include "physics/birds/camera.h"
#include "physics/birds/rules.h"
#include "physics/birds/scene.h"
#include "support/diagnostic.h"

namespace skua::birds {

struct StateStyle {
  Camera camera{};
  /// Dev mode names each object. Normal mode calls them all `Object`.
  bool names_objects = true;
  std::vector<Point> trajectory{};
  /// What is listed here is reported as `currentLife`.
  std::map<SceneId, double> lives{};
};

std::string write_state(const Scene& scene, const StateStyle& style = {});

struct Sighting {
  Scene scene;
  Camera camera;  ///< Worked out from the slingshot and the ground.
  const Rules* rules = nullptr;
  std::vector<Diagnostic> warnings;
  std::vector<Point> dots{};  ///< The trail of the last bird.
  Box slingshot_px{};
};

/// Reads the current format, or the flat one of 2020. An object is known by its name, or else by its colours
/// and its shape. Without `rules`, it takes those whose shapes fit best. Throws InputError.
Sighting read_state(const SourceFile& file, const Rules* rules = nullptr);

}  // namespace skua::birds
