#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"
#include "support/budget.h"

namespace skua::pddl {

/// Instantiates quantifiers. An instance of `exists` matters only if the static atoms that it needs are true,
/// and so does one of `forall` whose `imply` or `when` starts from them. Those instances are found by a join
/// over the initial facts, not among all combinations of objects.
class StaticJoin {
 public:
  /// The arguments must outlive it, and so must every formula that it is given.
  StaticJoin(const Task& task, const Usage& usage, Universe& universe, const Budget& budget)
      : task_(task), usage_(usage), universe_(universe), poller_(budget) {}

  /// Calls `visit(child)` for each child of a condition or an effect, with `binding` extended for each
  /// instance. Returns whether instances were left out.
  template <class Node, class Visit>
  bool for_each_child(const Node& node, Binding& binding, const Visit& visit) {
    const auto visit_children = [&](const Node& parent) {
      poller_.tick();
      for (const Node& child : parent.children) visit(child);
    };
    const Quantifier* quantifier = node.variables.empty() ? nullptr : &quantifier_of(node, binding.size());
    if (quantifier == nullptr || quantifier->guards.empty()) {
      universe_.for_each_binding(node.variables, binding, [&] { visit_children(node); });
      return false;
    }
    const Node& body = innermost(node);
    join(*quantifier, binding, [&] { visit_children(body); });
    return true;
  }

  template <class Node>
  struct Count {
    double instances;  ///< For a typical binding of the outer variables.
    const Node* body;
    std::size_t variables;
  };
  /// What `for_each_child` would visit, with `bound` variables in scope. Counting stops past `limit`.
  template <class Node>
  Count<Node> count(const Node& node, std::size_t bound, std::size_t limit) {
    const Quantifier* quantifier = node.variables.empty() ? nullptr : &quantifier_of(node, bound);
    if (quantifier == nullptr || quantifier->guards.empty())
      return {universe_.count_bindings(node.variables), &node, node.variables.size()};
    return {count_matches(*quantifier, limit), &innermost(node), quantifier->ranges.size()};
  }

 private:
  struct Quantifier {
    std::size_t first_variable = 0;
    std::vector<const std::vector<ObjectId>*> ranges;
    std::vector<const Atom*> guards;  ///< Empty if every combination is to be visited.
  };
  using Facts = std::vector<const Atom*>;
  struct Relation {
    Facts facts;
    std::map<std::pair<std::size_t, ObjectId>, Facts> by_argument;
  };
  class Search;

  template <class Node>
  static const Node& only_part(const Node& node) {
    const bool is_wrapper = node.kind == Node::Kind::conjunction && node.children.size() == 1;
    return is_wrapper ? only_part(node.children.front()) : node;
  }
  /// A quantifier whose whole body is another of its kind makes one join with it.
  template <class Node>
  static const Node* next_inside(const Node& node) {
    const Node* inner = node.children.size() == 1 ? &only_part(node.children.front()) : nullptr;
    return inner != nullptr && inner->kind == node.kind ? inner : nullptr;
  }
  template <class Node>
  static const Node& innermost(const Node& node) {
    const Node* inner = next_inside(node);
    return inner != nullptr ? innermost(*inner) : node;
  }

  template <class Node>
  const Quantifier& quantifier_of(const Node& node, std::size_t bound) {
    const auto [entry, is_new] = quantifiers_.try_emplace(&node, Quantifier{bound, {}, {}});
    Quantifier& quantifier = entry->second;
    if (!is_new) return quantifier;
    for (const Node* part = &node; part != nullptr; part = next_inside(*part)) {
      for (const TypedName& variable : part->variables)
        quantifier.ranges.push_back(&universe_.objects_of(variable.types));
    }
    if (is_worth_joining(quantifier)) find_guards(innermost(node), quantifier);
    return quantifier;
  }

  static bool is_worth_joining(const Quantifier& quantifier);
  void find_guards(const Condition& node, Quantifier& quantifier) const;
  void find_guards(const Effect& node, Quantifier& quantifier) const;
  void add_guards(const Condition& condition, bool must_hold, Quantifier& quantifier) const;
  const Relation& relation_of(PredicateId predicate);
  void join(const Quantifier& quantifier, Binding& binding, const std::function<void()>& visit);
  double count_matches(const Quantifier& quantifier, std::size_t limit);

  const Task& task_;
  const Usage& usage_;
  Universe& universe_;
  BudgetPoller poller_;
  std::unordered_map<const void*, Quantifier> quantifiers_;
  std::map<PredicateId, Relation> relations_;
};

}  // namespace skua::pddl
