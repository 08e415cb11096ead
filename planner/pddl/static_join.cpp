#include "planner/pddl/static_join.h"

#include <algorithm>
#include <set>

namespace skua::pddl {
namespace {

double combinations_of(const std::vector<const std::vector<ObjectId>*>& ranges) {
  double count = 1;
  for (const std::vector<ObjectId>* range : ranges) count *= static_cast<double>(range->size());
  return count;
}

}  // namespace

/// Matches the guards one by one, each time the one with the fewest facts left to try.
class StaticJoin::Search {
 public:
  /// With `outer_is_bound` false, the guards bind the outer variables too.
  Search(StaticJoin& join, const Quantifier& quantifier, Binding& binding, bool outer_is_bound)
      : join_(join),
        quantifier_(quantifier),
        binding_(binding),
        is_bound_(quantifier.first_variable, outer_is_bound),
        open_(quantifier.guards) {
    is_bound_.resize(quantifier.first_variable + quantifier.ranges.size());
    binding_.resize(is_bound_.size());
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { binding_.resize(quantifier_.first_variable); }

  /// Calls `visit` with all that the guards mention bound, until `tries` is used up.
  template <class Visit>
  void match_guards(double& tries, const Visit& visit) {
    if (open_.empty()) return visit();
    std::iter_swap(
        std::ranges::min_element(open_, {}, [&](const Atom* of) { return candidates(*of).size(); }),
        open_.end() - 1);
    const Atom* guard = open_.back();
    open_.pop_back();
    std::vector<std::uint32_t> newly_bound;
    for (const Atom* fact : candidates(*guard)) {
      join_.poller_.tick();
      if (--tries < 0) break;
      if (unify(*guard, *fact, newly_bound)) match_guards(tries, visit);
      for (const std::uint32_t variable : newly_bound) is_bound_[variable] = false;
      newly_bound.clear();
    }
    open_.push_back(guard);
  }

  /// Calls `visit` with each combination for the variables that no guard mentions.
  void bind_the_rest(const std::function<void()>& visit, std::size_t next = 0) {
    if (next == quantifier_.ranges.size()) return visit();
    if (is_bound_[quantifier_.first_variable + next]) return bind_the_rest(visit, next + 1);
    for (const ObjectId object : *quantifier_.ranges[next]) {
      binding_[quantifier_.first_variable + next] = object;
      bind_the_rest(visit, next + 1);
    }
  }

  double count_the_rest() const {
    double count = 1;
    for (std::size_t i = 0; i < quantifier_.ranges.size(); ++i)
      count *=
          is_bound_[quantifier_.first_variable + i] ? 1 : static_cast<double>(quantifier_.ranges[i]->size());
    return count;
  }

 private:
  const Facts& candidates(const Atom& guard) {
    static const Facts kNone;
    const Relation& relation = join_.relation_of(guard.symbol);
    const Facts* fewest = &relation.facts;
    for (std::size_t place = 0; place < guard.arguments.size(); ++place) {
      const Term& term = guard.arguments[place];
      if (term.is_variable() && !is_bound_[term.index]) continue;
      const auto found = relation.by_argument.find({place, term.resolve(binding_)});
      if (found == relation.by_argument.end()) return kNone;
      if (found->second.size() < fewest->size()) fewest = &found->second;
    }
    return *fewest;
  }

  bool unify(const Atom& guard, const Atom& fact, std::vector<std::uint32_t>& newly_bound) {
    for (std::size_t place = 0; place < guard.arguments.size(); ++place) {
      const Term& term = guard.arguments[place];
      const ObjectId object = fact.arguments[place].resolve({});
      if (!term.is_variable() || is_bound_[term.index]) {
        if (term.resolve(binding_) != object) return false;
        continue;
      }
      if (term.index >= quantifier_.first_variable &&
          !std::ranges::binary_search(*quantifier_.ranges[term.index - quantifier_.first_variable], object))
        return false;
      binding_[term.index] = object;
      is_bound_[term.index] = true;
      newly_bound.push_back(term.index);
    }
    return true;
  }

  StaticJoin& join_;
  const Quantifier& quantifier_;
  Binding& binding_;
  std::vector<bool> is_bound_;
  std::vector<const Atom*> open_;
};

bool StaticJoin::is_worth_joining(const Quantifier& quantifier) {
  constexpr double kMostTriedOneByOne = 32;
  return combinations_of(quantifier.ranges) > kMostTriedOneByOne;
}

void StaticJoin::add_guards(const Condition& condition, bool must_hold, Quantifier& quantifier) const {
  using Kind = Condition::Kind;
  if (condition.kind == Kind::negation) return add_guards(condition.children.front(), !must_hold, quantifier);
  if (condition.kind == (must_hold ? Kind::conjunction : Kind::disjunction)) {
    for (const Condition& child : condition.children) add_guards(child, must_hold, quantifier);
  }
  const auto is_quantified = [&](const Term& term) {
    return term.is_variable() && term.index >= quantifier.first_variable;
  };
  if (condition.kind == Kind::atom && must_hold && usage_.predicates[condition.atom.symbol].is_static() &&
      std::ranges::any_of(condition.atom.arguments, is_quantified))
    quantifier.guards.push_back(&condition.atom);
}

void StaticJoin::find_guards(const Condition& node, Quantifier& quantifier) const {
  if (node.children.size() == 1)
    add_guards(only_part(node.children.front()), node.kind == Condition::Kind::exists, quantifier);
}

void StaticJoin::find_guards(const Effect& node, Quantifier& quantifier) const {
  if (node.children.size() != 1) return;
  if (const Effect& body = only_part(node.children.front()); body.kind == Effect::Kind::when)
    add_guards(body.condition, true, quantifier);
}

const StaticJoin::Relation& StaticJoin::relation_of(PredicateId predicate) {
  const auto [entry, is_new] = relations_.try_emplace(predicate);
  Relation& relation = entry->second;
  if (!is_new) return relation;
  // A fact that is listed twice must not make two instances of an effect.
  std::set<Binding> seen;
  for (const Atom& fact : task_.problem.facts) {
    poller_.tick();
    if (fact.symbol != predicate) continue;
    Binding objects;
    for (const Term& term : fact.arguments) objects.push_back(term.resolve({}));
    if (!seen.insert(objects).second) continue;
    relation.facts.push_back(&fact);
    for (std::size_t place = 0; place < objects.size(); ++place)
      relation.by_argument[{place, objects[place]}].push_back(&fact);
  }
  return relation;
}

void StaticJoin::join(const Quantifier& quantifier, Binding& binding, const std::function<void()>& visit) {
  Search search(*this, quantifier, binding, true);
  double tries = HUGE_VAL;
  search.match_guards(tries, [&] { search.bind_the_rest(visit); });
}

double StaticJoin::count_matches(const Quantifier& quantifier, std::size_t limit) {
  // A try costs far more than a combination, and a hopeless task is to be refused quickly.
  constexpr double kCombinationsPerTry = 10;
  Binding binding;
  Search search(*this, quantifier, binding, false);
  double tries = static_cast<double>(limit) / kCombinationsPerTry;
  double matches = 0;
  search.match_guards(tries, [&] { matches += search.count_the_rest(); });
  const double combinations = combinations_of(quantifier.ranges);
  if (tries < 0) return combinations;

  // The matches are shared out among the objects that the outer variables can stand for.
  std::map<std::uint32_t, std::size_t> outer_objects;
  for (const Atom* guard : quantifier.guards) {
    for (std::size_t place = 0; place < guard->arguments.size(); ++place) {
      const Term& term = guard->arguments[place];
      if (!term.is_variable() || term.index >= quantifier.first_variable) continue;
      outer_objects[term.index] =
          static_cast<std::size_t>(std::ranges::count(relation_of(guard->symbol).by_argument, place,
                                                      [](const auto& entry) { return entry.first.first; }));
    }
  }
  for (const auto& entry : outer_objects)
    matches /= static_cast<double>(std::max<std::size_t>(1, entry.second));
  return std::min(matches, combinations);
}

}  // namespace skua::pddl
