#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "planner/lifted/program.h"

namespace skua::lifted {
namespace {

/// Joins greedily, each time the two atoms whose result shrinks the body most.
class Splitter {
 public:
  Splitter(Program& program, const Tables& tables, std::size_t most_columns)
      : program_(program), tables_(tables), most_columns_(most_columns) {}

  void split(Rule rule) {
    rule_ = std::move(rule);
    list_items();
    while (items_.size() > 1 || has_lack_within(items_.front().atom.variables)) {
      std::ranges::stable_sort(items_, {}, &Item::size);
      for (std::size_t i = 0; i < items_.size(); ++i) settle(i);
      if (items_.size() <= 2 && !has_lack_within(variables_of(items_))) break;
      join_best_pair();
    }
    add_rule(rule_.head, items_, take_tests(variables_of(items_))).is_step = rule_.is_step;
  }

 private:
  struct Item {
    Pattern atom;
    double size;  ///< A guess at the number of its tuples.
  };
  using Items = std::vector<Item>;
  using Tests = std::vector<const Test*>;

  static VariableSet variables_of(const Items& items) {
    VariableSet variables = 0;
    for (const Item& item : items) variables |= item.atom.variables;
    return variables;
  }

  double combinations_of(VariableSet variables) const {
    double product = 1;
    for (; variables != 0; variables &= variables - 1) product *= range_sizes_[first_of(variables)];
    return product;
  }

  Item item_of(const Pattern& atom) const {
    const Symbol& symbol = program_.symbols[atom.relation];
    std::size_t rows = SIZE_MAX;
    if (symbol.role == Symbol::Role::wanted) rows = program_.wanted.size();
    if (symbol.role == Symbol::Role::fact && symbol.is_static) rows = tables_.rows(symbol.relation).size();
    return {atom, std::min(combinations_of(atom.variables), static_cast<double>(rows))};
  }

  void list_items() {
    range_sizes_.clear();
    for (const Range& range : *rule_.ranges)
      range_sizes_.push_back(std::max(1.0, static_cast<double>(range.count())));
    items_.clear();
    for (const Pattern& atom : rule_.body) {
      if (std::ranges::count(items_, atom, &Item::atom) == 0) items_.push_back(item_of(atom));
    }
    for (VariableSet free = needed_at_last() & ~variables_of(items_); free != 0; free &= free - 1)
      items_.push_back(item_of({program_.object, {{Term::Kind::variable, first_of(free)}}}));
    if (items_.empty() || has_lack_within(0)) items_.insert(items_.begin(), {program_.start, 0});
  }

  bool has_lack_within(VariableSet variables) const {
    return std::ranges::any_of(rule_.lacks,
                               [&](const Lack& lack) { return is_within(lack.test->variables, variables); });
  }

  /// By the head and the tests. No variable is kept for an inequality, which seldom cuts much.
  VariableSet needed_at_last() const {
    VariableSet needed = rule_.head.variables;
    for (const Test* test : rule_.tests)
      needed |= test->kind == Test::Kind::same && !test->expected ? 0 : test->variables;
    for (const Lack& lack : rule_.lacks) needed |= lack.test->variables;
    return needed;
  }

  VariableSet needed_without(std::size_t one, std::size_t other) const {
    VariableSet needed = needed_at_last();
    for (std::size_t i = 0; i < items_.size(); ++i)
      needed |= i == one || i == other ? 0 : items_[i].atom.variables;
    return needed;
  }

  Tests take_tests(VariableSet variables) {
    const auto is_due = [&](const Test* test) { return is_within(test->variables, variables); };
    Tests due;
    std::ranges::copy_if(rule_.tests, std::back_inserter(due), is_due);
    std::erase_if(rule_.tests, is_due);
    return due;
  }

  bool is_static(const Items& items) const {
    return std::ranges::all_of(
        items, [&](const Item& item) { return program_.symbols[item.atom.relation].is_static; });
  }

  /// A rule that depends on the state needs an atom that does, to fire it.
  Rule& add_rule(const Pattern& head, Items body, Tests tests) {
    if (!program_.symbols[head.relation].is_static && is_static(body)) {
      if (body.size() > 1) body = {derive(body, std::exchange(tests, {}), head.variables)};
      body.push_back({program_.start, 1});
    }
    Rule rule{head, rule_.schema, rule_.ranges, false, {}, std::move(tests)};
    for (const Item& item : body) rule.body.push_back(item.atom);
    return program_.rules.emplace_back(std::move(rule));
  }

  /// The effects of one schema share what they can. The second of the result says whether it is new.
  std::pair<Pattern, bool> inner_atom(const Items& body, const Tests& tests, VariableSet kept,
                                      bool is_constant) {
    std::vector<std::uint64_t> key{kept};
    for (const Item& item : body) {
      key.push_back(index(item.atom.relation));
      for (const Term& term : item.atom.terms)
        key.push_back(2 * std::uint64_t{term.index} + (term.is_variable() ? 1 : 0));
    }
    std::vector<Term> terms;
    for (; kept != 0; kept &= kept - 1) terms.push_back({Term::Kind::variable, first_of(kept)});
    const auto [entry, is_new] = known_.try_emplace({rule_.schema, std::move(key), tests});
    if (is_new) entry->second = program_.symbols.add({.arity = terms.size(), .is_static = is_constant});
    return {{entry->second, std::move(terms)}, is_new};
  }

  double size_of(const Item& one, const Item& other, VariableSet kept) const {
    return std::min(combinations_of(kept),
                    one.size * other.size / combinations_of(one.atom.variables & other.atom.variables));
  }

  Item derive(const Items& body, const Tests& tests, VariableSet kept) {
    const auto [atom, is_new] = inner_atom(body, tests, kept, is_static(body));
    if (is_new) add_rule(atom, body, tests);
    return {atom, body.size() == 1 ? std::min(body[0].size, combinations_of(kept))
                                   : size_of(body[0], body[1], kept)};
  }

  Item relieve(const Item& item, const Lack& lack) {
    const auto [atom, is_new] = inner_atom({item}, {lack.test}, item.atom.variables, false);
    if (!is_new) return {atom, item.size};
    add_rule(atom, {item}, {lack.test});
    for (const Pattern& remedy : lack.remedies) add_rule(atom, {item, {remedy, 1}}, {}).remedied = lack.test;
    return {atom, item.size};
  }

  /// Applies to one item all that needs no other.
  void settle(std::size_t i) {
    while (true) {
      const VariableSet has = items_[i].atom.variables;
      const Tests tests = take_tests(has);
      const VariableSet kept = has & needed_without(i, i);
      if (kept != has || !tests.empty()) items_[i] = derive({items_[i]}, tests, kept);
      const auto lack = std::ranges::find_if(
          rule_.lacks, [&](const Lack& each) { return is_within(each.test->variables, kept); });
      if (lack == rule_.lacks.end()) return;
      items_[i] = relieve(items_[i], *lack);
      rule_.lacks.erase(lack);
    }
  }

  VariableSet within_most_columns(VariableSet kept) const {
    while (static_cast<std::size_t>(std::popcount(kept)) > most_columns_ &&
           !is_within(kept, rule_.head.variables)) {
      std::uint32_t widest = first_of(kept & ~rule_.head.variables);
      for (VariableSet left = kept & ~rule_.head.variables; left != 0; left &= left - 1) {
        if (range_sizes_[first_of(left)] > range_sizes_[widest]) widest = first_of(left);
      }
      kept &= ~only(widest);
    }
    return kept;
  }

  void join_best_pair() {
    std::pair<bool, double> least{true, HUGE_VAL};
    std::size_t first = 0;
    std::size_t second = 1;
    // Counting the items that have each variable spares a pass over all of them for each pair.
    const VariableSet at_last = needed_at_last();
    std::array<VariableSet, 3> held{};  // By at least one, two and three.
    for (const Item& item : items_) {
      const VariableSet has = item.atom.variables;
      held = {held[0] | has, held[1] | (held[0] & has), held[2] | (held[1] & has)};
    }
    for (std::size_t i = 0; i < items_.size(); ++i) {
      for (std::size_t j = i + 1; j < items_.size(); ++j) {
        const Item& one = items_[i];
        const Item& other = items_[j];
        const VariableSet kept = ((one.atom.variables | other.atom.variables) & (at_last | held[2])) |
                                 ((one.atom.variables ^ other.atom.variables) & held[1]);
        // A product comes last, and then the smallest first.
        const bool is_product = (one.atom.variables & other.atom.variables) == 0;
        const std::pair growth(is_product,
                               size_of(one, other, kept) - (is_product ? 0 : one.size + other.size));
        if (growth < least) std::tie(least, first, second) = std::tuple(growth, i, j);
      }
    }
    const Items pair{items_[first], items_[second]};
    const Tests tests = take_tests(variables_of(pair));
    items_[first] =
        derive(pair, tests, within_most_columns(variables_of(pair) & needed_without(first, second)));
    items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(second));
  }

  Program& program_;
  const Tables& tables_;
  std::size_t most_columns_;
  std::map<std::tuple<const Schema*, std::vector<std::uint64_t>, Tests>, RelationId> known_;
  Rule rule_;
  Items items_;
  std::vector<double> range_sizes_;
};

}  // namespace

void split_rules(Program& program, const Tables& tables, std::size_t most_columns) {
  Splitter splitter(program, tables, most_columns);
  for (Rule& rule : std::exchange(program.rules, {})) splitter.split(std::move(rule));
}

}  // namespace skua::lifted
