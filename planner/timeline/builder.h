#pragma once

#include "planner/timeline/relaxation.h"

namespace skua::timeline {

/// A step that is no connector, after the connectors that lead up to it.
using Group = std::span<const Step>;

/// The group that begins at this place.
Group group_at(const Steps& steps, std::size_t place);
/// Where the group of this step begins.
std::size_t group_start(const Steps& steps, std::size_t place);

/// Adds steps to a schedule by means and ends. What a step needs on the lines is found by the relaxation.
class Builder {
 public:
  Builder(const Task& task, const Budget& budget);

  /// Adds the step, after whatever it needs on the lines. If that fails, the steps from before are as they
  /// were, and others may follow them.
  bool perform(const Step& step) { return perform(rule_of(step.action), step); }
  /// The same, with the old connectors if they still serve. A step that has nothing left to give is left out.
  bool repeat(Group group);
  /// Sets a supplier to work for a goal, if it is for one.
  bool employ(RuleId supplier, std::optional<GoalId> goal);
  /// Where one of the steps from this place on waits for something else, puts off the one that has set a
  /// process going, if that does good.
  void close_gaps(std::size_t from);
  /// Puts the last step off, so that it ends at this time. False if it then has none, and it is gone.
  bool delay_last(double until);
  /// Keeps invariants by bang-bang control, where a switch is at hand.
  void tend();
  /// Whether it is a process or an event that lacks nothing on the lines.
  bool is_under_way(RuleId rule);
  /// The cost, and what the weights charge for the time taken.
  double price();

  Schedule schedule;
  Suppliers suppliers;
  Relaxation relaxation;
  Weights weights;

 private:
  /// What one call of `perform` has come to know of literals, which the lines do not show.
  struct Beliefs {
    std::vector<Literal> taken;
    std::vector<Literal> refused;
  };

  Step new_step(RuleId rule) const;
  bool perform(RuleId target, const Step& step);
  bool repeat_untended(Group group);
  bool switch_at(const Margin& crossing);
  Beliefs first_beliefs(RuleId rule);
  bool is_ready(RuleId rule, const Beliefs& beliefs);
  std::optional<Literal> hardest_need(RuleId rule) const;
  bool refuse_blocking(const Step& step, Beliefs& beliefs);
  void cover(Step& provider, Literal literal, RuleId user);
  void support(RuleId target, std::optional<GoalId> goal, Beliefs& beliefs);

  const Task& task_;
};

}  // namespace skua::timeline
