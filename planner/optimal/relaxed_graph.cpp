#include "planner/optimal/relaxed_graph.h"

#include <map>
#include <tuple>

#include "support/ranges.h"

namespace skua::optimal {
namespace {

class Relaxer {
  using Node = RelaxedGraph::Node;
  using Rule = RelaxedGraph::Rule;
  using Edge = RelaxedGraph::Edge;
  using Kind = ground::Condition::Kind;

 public:
  Relaxer(const StepTask& task, RelaxedGraph& graph, const Budget& budget)
      : task_(task),
        formulas_(task.source.formulas),
        graph_(graph),
        poller_(budget),
        free_(static_cast<ActionId>(task.steps.size())),
        literal_nodes_(task.literal_count()) {}

  /// Returns the work.
  Work run() && {
    constexpr Work kWorkPerEntry = 20;
    link(rule_for(free_, task_.source.goal), RelaxedGraph::kGoal);
    for (const ground::Axiom& axiom : task_.source.axioms) {
      const Rule rule = rule_for(free_, axiom.body);
      link(rule, node_of(literal_of(axiom.head)));
    }
    // Only what some condition reads needs an edge, so all the conditions come first.
    for (const ActionId id : task_.steps.ids()) {
      if (task_.steps[id].is_useless) continue;
      for (const ground::Effect& effect : task_.source.actions[id].effects) rule_for(id, effect.condition);
      rule_for(id, ground::kTrue);
    }
    for (const ActionId id : task_.steps.ids()) {
      if (!task_.steps[id].is_useless) link_facts(id);
    }
    for (RelaxedGraph::Target& target : graph_.targets) link_changes(target);
    make_lists();
    return kWorkPerEntry * (conditions_.size() + graph_.edges.size());
  }

 private:
  Node new_node() { return static_cast<Node>(graph_.node_count++); }
  Edge link(Rule rule, Node node) { return graph_.edges.add({rule, node}); }

  Node node_of(Literal literal) {
    std::optional<Node>& node = literal_nodes_[literal];
    if (!node) graph_.literals.emplace_back(literal, node.emplace(new_node()));
    return *node;
  }

  Node node_of(const Threshold& threshold) {
    const auto [entry, is_new] = threshold_nodes_.try_emplace(
        {threshold.weights, threshold.nonlinear, threshold.is_negated, threshold.least});
    if (is_new) graph_.targets.push_back({entry->second = new_node(), threshold});
    return entry->second;
  }

  Node node_of_disjunction(ConditionId id) {
    const auto [entry, is_new] = disjunction_nodes_.try_emplace(id);
    if (!is_new) return entry->second;
    entry->second = new_node();
    for (const ConditionId side : formulas_[id].children) link(rule_for(free_, side), entry->second);
    return entry->second;
  }

  /// A step that helps one threshold as much as it harms another does nothing for their sum.
  void add_sums(const std::vector<Threshold>& thresholds, std::vector<Node>& nodes) {
    constexpr std::size_t kMostToPair = 8;
    if (thresholds.size() > kMostToPair) return;
    for (std::size_t i = 0; i < thresholds.size(); ++i) {
      for (const Threshold& other : std::span(thresholds).first(i)) {
        const Threshold& one = thresholds[i];
        if (one.nonlinear || other.nonlinear) continue;
        const Weights sum = combined(one.weights, 1, other.weights);
        if (!sum.empty() && sum.size() + 2 <= one.weights.size() + other.weights.size())
          nodes.push_back(node_of(Threshold{.weights = sum, .least = one.least + other.least}));
      }
    }
  }

  /// Whether a term has a value, and that a fact is not derived, are taken to hold.
  void collect(ConditionId condition, std::vector<Node>& nodes) {
    for (const ConditionId id : formulas_.conjuncts(condition)) {
      const ground::Condition& part = formulas_[id];
      if (part.kind == Kind::any) nodes.push_back(node_of_disjunction(id));
      if (part.kind == Kind::literal && (part.positive || !task_.is_derived[part.fact]))
        nodes.push_back(node_of(literal_of(part.fact, part.positive)));
    }
    const std::vector<Threshold> thresholds = task_.numbers.thresholds_in(condition);
    for (const Threshold& threshold : thresholds) nodes.push_back(node_of(threshold));
    add_sums(thresholds, nodes);
  }

  Rule rule_for(ActionId payer, ConditionId condition) {
    if (const auto known = rules_.find({payer, condition}); known != rules_.end()) return known->second;
    poller_.tick();
    std::vector<Node> nodes;
    if (payer != free_) collect(task_.source.actions[payer].precondition, nodes);
    collect(condition, nodes);
    sort_unique(nodes);
    if (nodes.empty()) nodes.push_back(RelaxedGraph::kAlways);
    const Rule rule = graph_.payers.add(payer);
    for (const Node node : nodes) conditions_.emplace_back(rule, node);
    return rules_[{payer, condition}] = rule;
  }

  void link_facts(ActionId id) {
    const Step& step = task_.steps[id];
    for (const ground::Effect& effect : task_.source.actions[id].effects) {
      const Rule rule = rules_.at({id, effect.condition});
      const auto offer = [&](Literal literal) {
        const std::optional<Node> node = literal_nodes_[literal];
        if (node && (std::ranges::binary_search(step.sets, literal) ||
                     std::ranges::binary_search(step.may_set, literal)))
          link(rule, *node);
      };
      for (const FactId fact : effect.adds) offer(literal_of(fact));
      for (const FactId fact : effect.removes) offer(literal_of(fact, false));
    }
  }

  void link_changes(RelaxedGraph::Target& target) {
    for (const ActionId id : task_.steps_bearing_on(target.threshold)) {
      poller_.tick();
      const Gain gain = gain_of(task_.steps[id].changes, target.threshold);
      if (gain.amount > 0) target.edges.push_back({link(rules_.at({id, gain.condition}), target.node), gain});
    }
  }

  void make_lists() {
    Lists<Rule, Edge>::Entries from;
    Lists<Node, Edge>::Entries to;
    for (const Edge edge : graph_.edges.ids()) {
      from.emplace_back(graph_.edges[edge].rule, edge);
      to.emplace_back(graph_.edges[edge].node, edge);
    }
    graph_.edges_from = {graph_.payers.size(), from};
    graph_.edges_to = {graph_.node_count, to};
    graph_.conditions = {graph_.payers.size(), conditions_};
    Lists<Node, Rule>::Entries readers;
    for (const auto& [rule, node] : conditions_) {
      if (!graph_.edges_from[rule].empty()) readers.emplace_back(node, rule);
    }
    graph_.readers = {graph_.node_count, readers};
    Lists<ActionId, Rule>::Entries paid;
    for (const Rule rule : graph_.payers.ids()) paid.emplace_back(graph_.payers[rule], rule);
    graph_.rules_of = {task_.steps.size() + 1, paid};
  }

  const StepTask& task_;
  const ground::Formulas& formulas_;
  RelaxedGraph& graph_;
  BudgetPoller poller_;
  ActionId free_;
  IdVector<Literal, std::optional<Node>> literal_nodes_;
  std::map<std::tuple<Weights, std::optional<ExpressionId>, bool, double>, Node> threshold_nodes_;
  std::map<ConditionId, Node> disjunction_nodes_;
  std::map<std::pair<ActionId, ConditionId>, Rule> rules_;
  Lists<Rule, Node>::Entries conditions_;
};

}  // namespace

RelaxedGraph::RelaxedGraph(const StepTask& task, const Budget& budget, Work& work) {
  work += Relaxer(task, *this, budget).run();
}

}  // namespace skua::optimal
