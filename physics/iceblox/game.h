#pragma once

#include "physics/iceblox/level.h"
#include "support/random.h"

namespace skua::iceblox {

/// The arrows are in the order of kDirections. An arrow turns the penguin, and moves it if the way is open.
enum class Key : std::uint8_t { up, down, left, right, push, none };

Key arrow_for(Cell direction);

struct Mover {
  Cell px;  ///< Of its top left corner.
  Cell facing{0, 1};
  int id = 0;

  bool is_aligned() const { return px.x % kCellPx == 0 && px.y % kCellPx == 0; }
  /// The cell that it is in, or is on its way to.
  Cell cell() const;
  int px_to_go() const { return distance(px, cell() * kCellPx); }
  bool is_within(int reach_px, const Mover& other) const {
    return std::abs(px.x - other.px.x) < reach_px && std::abs(px.y - other.px.y) < reach_px;
  }
  bool operator==(const Mover&) const = default;
};

struct SlidingBlock : Mover {
  Ground ground = Ground::ice;
};

/// All that a player can see.
struct Situation {
  const Rules* rules = nullptr;
  int flame_px_per_tick = 0;
  Board board;
  Mover penguin;
  std::vector<Mover> flames{};
  std::vector<SlidingBlock> blocks{};
  long tick = 0;
  int busy_ticks = 0;  ///< Until the penguin can act again, after a push.
  int dead_ticks = 0;  ///< Until it revives.
  int score = 0;
  int coins = 0;  ///< Collected in this level.
  int lives_lost = 0;

  bool takes_keys() const { return penguin.is_aligned() && busy_ticks == 0 && dead_ticks == 0; }
  /// Whether the key would start a step, and not only turn the penguin.
  bool walks_with(Key key) const;
  int coins_left() const;
};

/// One level. The same seed and keys give the same game.
class Game {
 public:
  /// The score and the lives lost carry over from earlier levels.
  Game(const Level& level, const Rules& rules, int stage, std::uint64_t seed, int score = 0,
       int lives_lost = 0);

  void tick(Key key);
  const Situation& situation() const { return now_; }
  bool is_won() const { return is_won_; }
  bool is_lost() const { return now_.lives_lost > kSpareLives; }
  bool is_over() const { return is_won() || is_lost(); }

 private:
  void move_penguin(Key key);
  void push();
  void collect(Tile& tile);
  bool stops_block(Cell cell) const;
  void move_blocks();
  void quench_flames(const Mover& block);
  void move_flames();
  void steer(Mover& flame);
  void add_flame();
  void revive();

  struct Wanderer {
    int cells_to_go = 0;
    bool is_stopped = true;
  };

  Situation now_;
  Random random_;
  int flame_quota_;
  std::vector<Wanderer> wanderers_;  ///< By id.
  std::vector<long> return_ticks_;   ///< When the place of each quenched flame opens again.
  int blocks_pushed_ = 0;
  bool is_won_ = false;
};

}  // namespace skua::iceblox
