#pragma once

// Finds the instances of operators that can change a fact or a fluent, from one state on.

#include <deque>
#include <map>
#include <set>

#include "planner/validate/execution.h"
#include "planner/validate/needs.h"

namespace skua::validation {

/// An instance of an operator or of a rule, or a timed effect.
struct Achiever {
  std::string name;
  const pddl::Schema* schema = nullptr;  ///< Null for a timed effect.
  bool is_process = false;
  std::optional<pddl::PlanStep> step{};  ///< Of an action that is not running: the step, but for its time.
  std::vector<Need> needs{};
  Change start{};  ///< Or the whole effect of what takes no time.
  Change flow{};
  Change end{};
  double earliest = 0;  ///< Of a timed effect: its time.
  double shortest = 0;  ///< It takes at least this long.
  /// Its effects read a duration or a control that is not known yet, so their amounts are not either.
  bool has_open_amounts = false;
};

/// One effect of an achiever.
struct Contribution {
  const Achiever* achiever = nullptr;
  When when = When::start;
  std::vector<Need> needs{};  ///< Those of the achiever that come before it, and its own conditions.
  const NumericChange* update =
      nullptr;  ///< Null for a fact, and where the instances are too many to look at.
};

class Achievers {
 public:
  Achievers(World& world, const Execution& execution);

  /// Timed effects are among them if they are still to come.
  std::vector<Contribution> of(FactSlot fact, bool truth);
  std::vector<Contribution> of(FluentSlot fluent);
  /// If there are very many, some of them.
  std::vector<Contribution> instances_of(const pddl::Schema& schema);
  /// Enough work has been done for a hint.
  bool is_tired() const;

  /// It also knows the variables that only these instances mention.
  Judge judge() const { return {facts_, values_}; }
  const World& world() const { return world_; }
  double now() const { return now_; }
  /// What must hold at every instant.
  const std::vector<Test>& limits() const { return limits_; }
  /// All of them, past ones too, in order of time.
  const std::vector<Achiever>& timed_effects() const { return timed_; }
  bool is_to_come(const Achiever& timed) const { return has_not_begun_ || timed.earliest > now_; }

 private:
  /// The arguments of an effect that may be the one sought.
  using Pattern = std::function<const std::vector<pddl::Term>*(const pddl::Effect&)>;
  /// The changes in a part of an effect that are sought, with null for a fact.
  using Finder = std::function<std::vector<const NumericChange*>(const Change&)>;
  struct Source {
    const pddl::Schema* schema;
    std::string_view kind;
    const pddl::Condition* condition;
    std::vector<const pddl::Effect*> effects;
    const pddl::DurativeAction* durative = nullptr;
  };

  std::vector<Contribution> find(const Pattern& pattern, const std::vector<pddl::Term>& objects,
                                 const Finder& finder);
  /// False if some were left out.
  bool list_bindings(const Source& source, const std::vector<pddl::Term>& terms,
                     const std::vector<pddl::Term>& objects, std::set<pddl::Binding>& bindings);
  const Achiever& instance_of(const Source& source, const pddl::Binding& binding);
  void add_durative_parts(const pddl::DurativeAction& action, World::Context& context, Achiever& achiever);
  void add_needs(const pddl::Condition& condition, World::Context& context, When when, Achiever& achiever);
  void learn_new_variables();

  World& world_;
  const pddl::Task& task_;
  pddl::Universe universe_;
  Facts facts_;
  Values values_;
  double now_;
  bool has_not_begun_;
  std::set<std::string> running_;
  std::vector<Test> limits_;
  std::deque<pddl::Effect> heads_;  ///< The rules of derived facts, as effects.
  std::vector<Source> sources_;
  std::vector<Achiever> timed_;
  std::map<std::pair<const pddl::Schema*, pddl::Binding>, Achiever> instances_;
  std::deque<Achiever> unexamined_;
  std::size_t work_ = 0;
};

}  // namespace skua::validation
