#pragma once

#include <bitset>
#include <functional>
#include <vector>

#include "planner/ground/instantiator.h"
#include "planner/pddl/scope.h"

namespace skua::ground {

/// Finds the bindings of each schema whose required atoms can all become true, ignoring deletes. It joins
/// over the atoms reached so far; only a parameter that no required atom mentions is enumerated.
class Reachability {
 public:
  using OnMatch = std::function<void(const pddl::Binding&)>;

  Reachability(const pddl::Task& lifted, Instantiator& instantiator, const Budget& budget);

  /// `on_match` is called once for each binding. Of `later`, only the static parts restrict the bindings.
  void add_rule(const pddl::Schema& schema, const pddl::Condition& required,
                const std::vector<const pddl::Condition*>& later, OnMatch on_match);
  void reach(pddl::PredicateId predicate, TupleTable::Objects objects);
  /// Throws InputError past pddl::kMaxGroundOperators.
  void run();

 private:
  using ParameterSet = std::bitset<pddl::kMaxParameters>;

  /// A predicate, or the places where a static function has a value.
  struct Pattern {
    std::size_t relation;
    const std::vector<pddl::Term>* terms;
  };
  struct Filter {
    const pddl::Condition* condition;
    ParameterSet parameters;
  };
  struct Rule {
    const pddl::Schema* schema;
    std::vector<Pattern> patterns;
    std::vector<Filter> filters;
    std::vector<std::vector<bool>> admits;  ///< By parameter and object.
    OnMatch on_match;
    ParameterSet joined{};  ///< Those that the patterns bind.
    mutable std::size_t matches = 0;
  };
  struct Relation {
    std::vector<TupleId> tuples;
    std::vector<std::vector<std::vector<TupleId>>> by_argument;  ///< By place and object.
    std::vector<std::pair<std::size_t, std::size_t>> triggers;   ///< Rule and pattern.
  };

  std::size_t relation_of(pddl::FunctionId function) const;
  void add_conjunct(const pddl::Condition& conjunct, bool is_required, Rule& rule) const;
  void file(TupleId tuple);
  void process(TupleId tuple);
  const std::vector<TupleId>& candidates(const Pattern& pattern, const ParameterSet& bound) const;
  void match(const Rule& rule, std::size_t pattern, TupleId tuple, const ParameterSet& bound);
  bool passes_filters(const Rule& rule, const ParameterSet& before, const ParameterSet& after);
  void join(const Rule& rule, const ParameterSet& bound);
  void enumerate(const Rule& rule, const ParameterSet& bound);
  void found(const Rule& rule);
  void count_ahead(const Rule& rule) const;

  const pddl::Task& lifted_;
  Instantiator& instantiator_;
  BudgetPoller poller_;
  std::vector<Rule> rules_;
  std::vector<Relation> relations_;
  TupleTable reached_;
  std::uint32_t filed_ = 0;
  double matches_ = 0;
  bool only_counts_ = false;

  pddl::Binding binding_;
  std::vector<bool> matched_;
  TupleId trigger_tuple_{};
  std::size_t trigger_pattern_ = 0;
};

}  // namespace skua::ground
