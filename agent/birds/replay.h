#pragma once

#include <map>

#include "agent/birds/play.h"

namespace skua::birds {

/// Records a game, and writes it as one self-contained HTML page.
class Replay {
 public:
  /// A PlayOptions::spectator.
  void watch(const Game& game);
  std::string page(const std::string& title, const std::string& player, const Outcome& outcome) const;

 private:
  /// Position, angle and health, as whole numbers.
  using Look = std::array<long, 4>;

  void add_frame(const Game& game);

  const Rules* rules_ = nullptr;
  Box stage_;
  std::map<std::string, std::size_t> shapes_;
  std::map<SceneId, Look> looks_;
  std::vector<Circle> blasts_;
  std::string frames_;
  int birds_at_start_ = 0;
  long steps_ = 0;
};

}  // namespace skua::birds
