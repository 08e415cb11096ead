#pragma once

// Finds the instance of an operator that comes nearest to bringing about some change in one state.

#include <array>
#include <set>

#include "planner/validate/execution.h"

namespace skua::validation {

/// A fact to be made true or false, or a fluent to be raised, lowered or, with the direction 0, set.
struct Want {
  std::optional<FactSlot> fact = std::nullopt;
  FluentSlot fluent{};
  int direction = 1;
  auto operator<=>(const Want&) const = default;
};

struct Achiever {
  std::string name;
  std::vector<Test> lacks{};  ///< The parts of its conditions that are false.
  bool is_process = false;
  /// The lacks that nothing can change or that lead in a circle; whether it now has the opposite effect; all
  /// the lacks.
  std::array<std::size_t, 3> distance{};
};

class AchieverSearch {
 public:
  AchieverSearch(World& world, const Execution& execution);

  /// Empty if there is none, or if the search has tired.
  std::optional<Achiever> best_for(const Want& want);
  bool is_tired() const;
  /// Whether the test reads nothing that can change.
  bool is_fixed(const Test& test) const;
  bool is_circular(const Test& lack) const;
  /// It also knows the variables that only these instances mention.
  Judge judge();

  std::set<Want> pursued;  ///< A lack that is one of these leads in a circle.

 private:
  using Conditions = std::vector<const pddl::Condition*>;
  /// What is the same for all the instances of one effect.
  struct Source {
    std::string_view kind;
    const pddl::Schema& schema;
    Conditions conditions;
    bool is_bound = true;  ///< The effect reads only the operator's parameters.
  };

  bool bears_on_want(const pddl::Effect& effect) const;
  void consider(Source source, const pddl::Effect& effect);
  void consider_instances(const Source& source, const pddl::Effect& effect);
  void consider_instance(const Source& source, const pddl::Effect& effect, World::Context context);
  void collect_lacks(const Test& test, Achiever& achiever);

  World& world_;
  const pddl::Task& task_;
  pddl::Universe universe_;
  Facts facts_;
  Values values_;
  double now_;
  std::set<std::string> running_;
  std::size_t instances_ = 0;
  Want want_;
  pddl::Atom wanted_fact_;
  pddl::Fluent wanted_fluent_;
  std::optional<Achiever> best_;
};

}  // namespace skua::validation
