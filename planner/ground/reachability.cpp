#include "planner/ground/reachability.h"

#include "planner/pddl/limits.h"
#include "planner/pddl/traversal.h"

namespace skua::ground {

namespace {

/// Joining takes time with the cube of a rule's patterns, so any further ones are left to the instantiator.
constexpr std::size_t kMostIdlePatterns = 100;
constexpr std::size_t kMatchesBeforeCounting = 50'000;

}  // namespace

Reachability::Reachability(const pddl::Task& lifted, Instantiator& instantiator, const Budget& budget)
    : lifted_(lifted),
      instantiator_(instantiator),
      poller_(budget),
      relations_(lifted.domain.predicates.size() + lifted.domain.functions.size()) {
  const auto reach_ground = [&](std::size_t relation, const std::vector<pddl::Term>& terms) {
    poller_.tick();
    binding_.clear();
    for (const pddl::Term& term : terms) binding_.push_back(pddl::ObjectId{term.index});
    reached_.intern(relation, binding_);
  };
  for (const pddl::Atom& atom : lifted.problem.facts) reach_ground(index(atom.symbol), atom.arguments);
  for (const pddl::InitialValue& initial : lifted.problem.values) {
    reach_ground(relation_of(initial.fluent.symbol), initial.fluent.arguments);
  }
}

std::size_t Reachability::relation_of(pddl::FunctionId function) const {
  return lifted_.domain.predicates.size() + index(function);
}

void Reachability::add_conjunct(const pddl::Condition& conjunct, bool is_required, Rule& rule) const {
  const pddl::Usage& usage = instantiator_.usage();
  const bool is_static = usage.is_static(conjunct);
  const auto add_pattern = [&](std::size_t relation, const std::vector<pddl::Term>& terms) {
    const ParameterSet before = rule.joined;
    for (const pddl::Term& term : terms) {
      if (term.is_variable()) rule.joined.set(term.index);
    }
    if (rule.patterns.size() < kMostIdlePatterns || rule.joined != before)
      rule.patterns.push_back({relation, &terms});
  };
  if (conjunct.kind == pddl::Condition::Kind::atom) {
    if ((is_required || is_static) && !usage.predicates[conjunct.atom.symbol].flows) {
      add_pattern(index(conjunct.atom.symbol), conjunct.atom.arguments);
    }
    return;
  }
  if (conjunct.kind == pddl::Condition::Kind::comparison) {
    if (instantiator_.on_valueless) return;
    // A table of distances is often sparse, and joining over it saves trying every pair.
    pddl::for_each_expression(conjunct, [&](const pddl::Expression& part) {
      if (part.fluent.arguments.size() > 1 && usage.functions[part.fluent.symbol].is_static()) {
        add_pattern(relation_of(part.fluent.symbol), part.fluent.arguments);
      }
    });
  }
  if (!is_static) return;
  Filter filter{&conjunct, {}};
  for (const std::uint32_t parameter : pddl::parameters_in(conjunct, rule.admits.size()))
    filter.parameters.set(parameter);
  rule.filters.push_back(filter);
}

void Reachability::add_rule(const pddl::Schema& schema, const pddl::Condition& required,
                            const std::vector<const pddl::Condition*>& later, OnMatch on_match) {
  Rule rule{&schema, {}, {}, {}, std::move(on_match)};
  for (const pddl::TypedName& parameter : schema.parameters) {
    std::vector<bool>& admits = rule.admits.emplace_back(lifted_.problem.objects.size());
    for (const pddl::ObjectId object : instantiator_.universe().objects_of(parameter.types))
      admits[index(object)] = true;
  }
  for (const pddl::Condition* conjunct : pddl::conjuncts_of(required)) add_conjunct(*conjunct, true, rule);
  for (const pddl::Condition* condition : later) {
    for (const pddl::Condition* conjunct : pddl::conjuncts_of(*condition))
      add_conjunct(*conjunct, false, rule);
  }
  for (const Filter& filter : rule.filters) {
    if (filter.parameters.none() &&
        !instantiator_.holds_statically(*filter.condition, pddl::Binding(rule.admits.size())))
      return;
  }
  for (std::size_t i = 0; i < rule.patterns.size(); ++i) {
    Relation& relation = relations_[rule.patterns[i].relation];
    relation.triggers.emplace_back(rules_.size(), i);
    relation.by_argument.resize(rule.patterns[i].terms->size());
    for (auto& by_object : relation.by_argument) by_object.resize(lifted_.problem.objects.size());
  }
  rules_.push_back(std::move(rule));
}

void Reachability::reach(pddl::PredicateId predicate, TupleTable::Objects objects) {
  reached_.intern(index(predicate), objects);
}

void Reachability::run() {
  for (const Rule& rule : rules_) {
    binding_.resize(rule.admits.size());
    if (rule.patterns.empty()) enumerate(rule, {});
  }
  while (filed_ < reached_.size()) process(TupleId{filed_++});
}

void Reachability::file(TupleId tuple) {
  Relation& relation = relations_[reached_.symbol_of(tuple)];
  if (relation.triggers.empty()) return;
  relation.tuples.push_back(tuple);
  for (std::size_t place = 0; place < relation.by_argument.size(); ++place) {
    relation.by_argument[place][index(reached_.objects_of(tuple)[place])].push_back(tuple);
  }
}

void Reachability::process(TupleId tuple) {
  file(tuple);
  trigger_tuple_ = tuple;
  for (const auto& [rule, pattern] : relations_[reached_.symbol_of(tuple)].triggers) {
    binding_.resize(rules_[rule].admits.size());
    matched_.assign(rules_[rule].patterns.size(), false);
    trigger_pattern_ = pattern;
    match(rules_[rule], pattern, tuple, {});
  }
}

const std::vector<TupleId>& Reachability::candidates(const Pattern& pattern,
                                                     const ParameterSet& bound) const {
  const Relation& relation = relations_[pattern.relation];
  const std::vector<TupleId>* fewest = &relation.tuples;
  for (std::size_t place = 0; place < pattern.terms->size(); ++place) {
    const pddl::Term& term = (*pattern.terms)[place];
    if (term.is_variable() && !bound[term.index]) continue;
    const std::vector<TupleId>& tuples = relation.by_argument[place][index(term.resolve(binding_))];
    if (tuples.size() < fewest->size()) fewest = &tuples;
  }
  return *fewest;
}

void Reachability::match(const Rule& rule, std::size_t pattern, TupleId tuple, const ParameterSet& bound) {
  poller_.tick();
  const std::vector<pddl::Term>& terms = *rule.patterns[pattern].terms;
  const TupleTable::Objects objects = reached_.objects_of(tuple);
  ParameterSet now_bound = bound;
  for (std::size_t place = 0; place < terms.size(); ++place) {
    const pddl::Term& term = terms[place];
    if (term.is_variable() && !now_bound[term.index]) {
      if (!rule.admits[term.index][index(objects[place])]) return;
      binding_[term.index] = objects[place];
      now_bound.set(term.index);
    } else if (term.resolve(binding_) != objects[place]) {
      return;
    }
  }
  if (!passes_filters(rule, bound, now_bound)) return;
  matched_[pattern] = true;
  join(rule, now_bound);
  matched_[pattern] = false;
}

bool Reachability::passes_filters(const Rule& rule, const ParameterSet& before, const ParameterSet& after) {
  return std::ranges::all_of(rule.filters, [&](const Filter& filter) {
    const bool is_due = (filter.parameters & ~after).none() && (filter.parameters & ~before).any();
    return !is_due || instantiator_.holds_statically(*filter.condition, binding_);
  });
}

void Reachability::join(const Rule& rule, const ParameterSet& bound) {
  const std::vector<TupleId>* fewest = nullptr;
  std::size_t next = 0;
  for (std::size_t i = 0; i < rule.patterns.size(); ++i) {
    if (matched_[i]) continue;
    const std::vector<TupleId>& tuples = candidates(rule.patterns[i], bound);
    if (fewest == nullptr || tuples.size() < fewest->size()) {
      fewest = &tuples;
      next = i;
    }
  }
  if (fewest == nullptr) return enumerate(rule, bound);
  for (const TupleId tuple : *fewest) {
    // A binding that uses the newest tuple twice is found from its first use only.
    if (only_counts_ || tuple != trigger_tuple_ || next > trigger_pattern_) match(rule, next, tuple, bound);
  }
}

void Reachability::enumerate(const Rule& rule, const ParameterSet& bound) {
  poller_.tick();
  const pddl::Variables& parameters = rule.schema->parameters;
  std::size_t next = parameters.size();
  double combinations = 1;
  for (std::size_t i = parameters.size(); i-- > 0;) {
    if (bound[i]) continue;
    next = i;
    combinations *= static_cast<double>(instantiator_.universe().objects_of(parameters[i].types).size());
  }
  if (std::ranges::all_of(rule.filters,
                          [&](const Filter& filter) { return (filter.parameters & ~bound).none(); })) {
    pddl::check_operator_count(lifted_, *rule.schema, matches_ + combinations);
    if (only_counts_) matches_ += std::exchange(combinations, 0);
  }
  if (combinations == 0) return;
  if (next == parameters.size()) return found(rule);
  const ParameterSet now_bound = ParameterSet(bound).set(next);
  for (const pddl::ObjectId object : instantiator_.universe().objects_of(parameters[next].types)) {
    poller_.tick();
    binding_[next] = object;
    if (passes_filters(rule, bound, now_bound)) enumerate(rule, now_bound);
  }
}

void Reachability::found(const Rule& rule) {
  ++matches_;
  if (++rule.matches == kMatchesBeforeCounting) count_ahead(rule);
  rule.on_match(binding_);
}

// Counting is far cheaper than instantiating, so a hopeless rule is refused before it has filled the memory.
void Reachability::count_ahead(const Rule& rule) const {
  Reachability census = *this;
  census.only_counts_ = true;
  census.matches_ -= static_cast<double>(rule.matches);
  while (census.filed_ < reached_.size()) census.file(TupleId{census.filed_++});
  census.matched_.assign(rule.patterns.size(), false);
  census.join(rule, {});
}

}  // namespace skua::ground
