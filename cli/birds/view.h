#pragma once

#include "cli/window/canvas.h"
#include "physics/birds/game.h"

namespace skua::cli {

/// Draws a game of Angry Birds for a window.
class BirdsView {
 public:
  explicit BirdsView(const birds::World& start);

  /// `path` is the flight that is planned, or is being aimed.
  Canvas draw(const birds::Game& game, const std::vector<birds::Point>& path,
              const std::string& message) const;
  birds::Point to_world(Spot spot) const;
  Spot size() const { return {stage_.width() * px_per_u_, stage_.height() * px_per_u_}; }

 private:
  Spot to_spot(birds::Point point) const;
  void fill(Canvas& canvas, const birds::Polygon& outline, Colour colour) const;
  void draw_sprite(Canvas& canvas, const birds::Sprite& sprite) const;

  birds::Box stage_;
  double px_per_u_;
};

}  // namespace skua::cli
