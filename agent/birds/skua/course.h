#pragma once

// What the detailed model expects of a shot, step by step.

#include <map>

#include "agent/birds/survey.h"
#include "planner/dynamics/state.h"
#include "planner/ground/task.h"

namespace skua::birds {

/// A `trust` is the model's chance that all has gone as modelled up to then.
struct Course {
  /// A bird, an egg or a knocked block meets something.
  struct Contact {
    const Survey::Item* item = nullptr;  ///< None for the ground.
    Point place{};
    Point velocity{};  ///< Before it.
    Point normal{};
    double trust = 0;
    double mass = 0;
    const Survey::Item* block = nullptr;  ///< What moves, unless it is a bird or an egg.
  };

  struct Burst {
    Point place{};
    double trust = 0;
    double reach_u = 1;
  };

  /// A block is sent on its way.
  struct Launch {
    const Survey::Item* block;
    Point velocity;  ///< Of its top, if it topples.
    bool topples;
  };

  /// What the shot does to an item, in the domain's terms.
  struct Fate {
    double upset = 0;
    double shove = 0;
    double menace = 0;
    double damage = 0;     ///< By all shots so far, as a share of its life: from 1 on it is broken.
    bool is_gone = false;  ///< The next bird will not find it in its place.
  };

  std::vector<Contact> contacts{};
  std::vector<Burst> bursts{};
  std::vector<Launch> launches{};
  std::vector<const Survey::Item*> struck{};  ///< By a toppling block.
  std::vector<Fate> fates{};                  ///< In the order of the survey's items.
};

/// Reads courses from the states of the ground task. What an edited domain lacks reads as 0.
class CourseReader {
 public:
  /// The task must be for the surveyed scene. The survey must outlive it.
  CourseReader(const pddl::Task& task, const ground::Task& ground, const Survey& survey);

  /// Given the state just before the event's effects.
  void note(ground::EventId event, dynamics::StateView state, Course& course) const;
  std::vector<Course::Fate> fates_between(dynamics::StateView before, dynamics::StateView after) const;
  double harm_in(dynamics::StateView state) const { return read(state, harm_); }
  bool has_kill(dynamics::StateView state) const { return kill_ && state.holds(*kill_); }

 private:
  using Fluent = std::optional<ground::FluentId>;
  using Pair = std::array<Fluent, 2>;

  enum class Sign : std::uint8_t { none, take_off, hit, burst, topple, strike };
  struct Event {
    Sign sign = Sign::none;
    const Survey::Item* item = nullptr;
  };

  struct Part {
    Fluent upset{}, shove{}, menace{}, life{}, start_rate{};
    Pair start_velocity{};
    std::optional<ground::FactId> gone{}, moving{};
    double full_life = 0;
  };

  static double read(dynamics::StateView state, Fluent fluent);
  static Point read(dynamics::StateView state, const Pair& pair);
  const Part& part_of(const Survey::Item* item) const;

  const Survey& survey_;
  std::vector<Event> events_;
  std::vector<Part> parts_;  ///< In the order of the survey's items.
  Pair place_, velocity_, normal_, blast_;
  Fluent trust_, mass_, blast_trust_, reach_, harm_;
  std::optional<ground::FactId> kill_;
};

}  // namespace skua::birds
