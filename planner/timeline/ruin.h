#pragma once

#include <map>

#include "planner/timeline/dispatch.h"

namespace skua::timeline {

/// What to do, in order, to build a plan like another.
struct Script {
  struct Item {
    enum class Kind : std::uint8_t {
      repeat,  ///< The group `steps`.
      take,    ///< The goal.
      pull,    ///< Whichever goal the dispatcher takes at this point.
      save,    ///< Some step that may lower the cost.
    };
    Kind kind = Kind::repeat;
    Steps steps{};
    GoalId goal{};
  };

  std::vector<Item> items;
  std::vector<pddl::ObjectId> shunned{};
  bool is_restart = false;  ///< Much is left to the dispatcher, so another policy is worth a try.
};

/// The neighbourhoods of a plan. Each takes a part of it out, or changes it, and leaves the rest to be built
/// again.
class Ruin {
 public:
  Ruin(const Task& task, Dispatch& dispatch, Random& random)
      : task_(task), dispatch_(dispatch), random_(random) {}

  enum class Kind : std::uint8_t { cut, relocate, reassign, pull, shift, drop, exchange, save, refill };

  Script vary(const Steps& plan, Kind kind);
  /// For a plan that has got stuck, at a goal or at its end. A cut takes up to `depth` items.
  Script retreat(const Steps& plan, std::optional<GoalId> stuck_at, Kind kind, double depth);
  /// Without the goals that come last, and the end.
  Script script_of(const Steps& plan) const;

 private:
  using Items = std::vector<Script::Item>;

  std::size_t near(std::size_t place, std::size_t count);
  void relax_choices(Items& items, std::size_t around, const Steps& changed);
  void take_out(Script& script, std::size_t place);
  void relocate(Script& script, bool keeps_place);
  void pull(Script& script);
  void cut(Script& script, double depth);
  void refill(Script& script);
  void shift(Items& items);
  void drop(Items& items);
  std::optional<ActionId> with_traded(ActionId action, pddl::ObjectId a, pddl::ObjectId b);
  void exchange(Items& items);
  std::optional<ActionId> find(const ground::Instance& instance);

  const Task& task_;
  Dispatch& dispatch_;
  Random& random_;
  std::map<ground::Instance, ActionId> actions_;
};

}  // namespace skua::timeline
