#pragma once

#include <memory>

#include "physics/birds/level.h"
#include "physics/birds/scene.h"

namespace skua::birds {

/// An object as a spectator sees it. Agents get a Scene instead.
struct Sprite {
  SceneId id{};
  ObjectType type;
  const Polygon* outline = nullptr;  ///< Before it is placed. It lasts as long as the world.
  Pose pose;
  double life = 0;
  double full_life = 0;  ///< 0 for what takes no damage.
};

struct Motion {
  Point position;
  Point velocity;
};

struct BodyState {
  Pose pose;
  Point velocity;
  double spin_rad_per_s = 0;
  bool has_been_hit = false;
};

/// A level in motion: bodies, damage, explosions and score, one fixed step at a time. The same calls give the
/// same state, to the bit. Separate worlds may run on separate threads. The rules must outlive it.
class World {
 public:
  World(const Level& level, const Rules& rules);
  /// A copy goes on from the same state. If both then launch the same shot, they stay equal to the bit.
  World(const World& other);
  World& operator=(const World& other);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Shoots the next bird, with `power` as the share of a full pull. There must be one.
  void launch(double angle_deg, double power = 1);
  /// Uses the power of the bird last launched, if it still can.
  void tap();
  void step();
  /// Lets objects creep into resting contact, with no damage and no momentum, and puts them to sleep. It is
  /// for a level that was copied from a scene at rest.
  void bed_in(int steps);
  /// For a level that was copied from a scene in motion.
  void set_velocity(SceneId id, Point velocity, double spin_rad_per_s);
  void set_pose(SceneId id, Pose pose);
  /// Goes on under rules that differ only in surfaces, masses and lives. They must outlive it.
  void revise(const Rules& rules);
  void scale_body(SceneId id, double mass_factor, double life_factor);
  /// For a level that was copied from a scene, which shows no damage. The health is a share of its full life.
  void set_health(SceneId id, double health);

  /// Whether the next bird has moved to the slingshot.
  bool is_loaded() const;
  /// Whether nothing moves and every bird that was shot is gone.
  bool is_stable() const;
  enum class Among { all, targets };
  /// The speed of the fastest body. The targets are all but birds and eggs.
  double top_speed_u_per_s(Among among = Among::all) const;
  /// Empty if it is gone, or has not yet come.
  std::optional<BodyState> state_of(SceneId id) const;
  /// The birds and eggs that are in play.
  std::vector<Motion> fliers() const;
  /// The bodies that were awake, summed over all steps: a repeatable measure of the computing done.
  long effort() const;
  double time_s() const;
  /// For damage and destruction so far.
  int score() const;
  int pigs_left() const;
  int birds_left() const;
  const Rules& rules() const;

  Scene scene() const;
  /// Everything but the ground, in a fixed order.
  std::vector<Sprite> sprites() const;
  /// Where the last bird was at each step, up to its first contact or its tap.
  const std::vector<Point>& flight() const;
  /// Whether that flight is still going on.
  bool is_in_free_flight() const;
  /// The blasts of the last step, and of any tap just before it.
  const std::vector<Circle>& blasts() const;

 private:
  class State;
  std::unique_ptr<State> state_;
  bool is_fresh_copy_ = false;
};

}  // namespace skua::birds
