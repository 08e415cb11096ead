#include "planner/heuristics/subgoal_graph.h"

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "planner/heuristics/implications.h"
#include "planner/heuristics/linear.h"
#include "support/ranges.h"

namespace skua::heuristics {
namespace {

using dynamics::append_slice;
using ground::Condition;
using ground::ConditionId;
using ground::ExpressionId;
using pddl::Comparison;
using pddl::Operation;
using Subgoal = SubgoalGraph::Subgoal;
using NetEffect = SubgoalGraph::NetEffect;
using SourceKind = SubgoalGraph::SourceKind;

/// A change helps only while it is positive, which is a subgoal too: distance needs speed, which needs
/// acceleration.
constexpr int kMaxSupportDepth = 3;
/// A term that more effects than this write gets no further subgoals, and if it is not linear it counts as
/// met. Otherwise the graph could grow with the square of the task.
constexpr std::size_t kMaxWritersInDetail = 16;

class GraphBuilder {
 public:
  GraphBuilder(SubgoalGraph& graph, const Budget& budget)
      : graph_(graph),
        task_(graph.task.source),
        formulas_(graph.formulas),
        budget_(budget),
        poller_(budget),
        write_counts_(task_.fluents.size()),
        writers_(task_.fluents.size()) {}

  void build() {
    graph_.nodes.reserve(formulas_.condition_count());
    graph_.sources.reserve(task_.actions.size());
    count_writers();
    graph_.truth = node_of(ground::kTrue);
    graph_.goal = node_of(task_.goal);
    Implications implications(task_, formulas_, budget_);
    for (const ground::Operator& action : task_.actions) {
      add_source(SourceKind::action, implications.strengthened(action), action.effects);
    }
    for (const ground::Operator& event : task_.events)
      add_source(SourceKind::automatic, event.precondition, event.effects);
    for (const ground::Operator& timed : task_.timed)
      add_source(SourceKind::automatic, timed.precondition, timed.effects);
    for (const auto& [condition, increases] : implications.flows)
      add_source(SourceKind::process, condition, kept({.updates = increases}));
    for (const ground::Axiom& axiom : task_.axioms) {
      add_source(SourceKind::automatic, axiom.body, kept({.adds = {axiom.head}}));
      add_source(SourceKind::automatic, ground::kTrue, kept({.removes = {axiom.head}}));
    }
    for (std::size_t quantity = 0; quantity < graph_.quantities.size(); ++quantity)
      add_net_effects(static_cast<QuantityId>(quantity));
    finish();
  }

 private:
  /// An achiever in the making.
  struct Draft {
    SourceId source;
    NodeId condition;
    const ground::Effect* effect;
    std::vector<NetEffect> net_effects{};
  };

  std::span<const ground::Effect> kept(ground::Effect effect) {
    return {&own_effects_.emplace_back(std::move(effect)), 1};
  }

  float price_of(const ground::Effect& effect) const {
    double price = 0;
    for (const auto& [target, update, value] : effect.updates) {
      const auto weight = cost_weights_.find(target);
      if (effect.condition != ground::kTrue && weight != cost_weights_.end() && pddl::is_additive(update))
        price += weight->second * pddl::apply(update, 0, formulas_.constant_value(value).value_or(0));
    }
    return static_cast<float>(std::fmax(0, price));
  }

  void count_writers() {
    ground::Task::for_each_operator(task_, [&](const ground::Operator& op) {
      for (const ground::Effect& effect : op.effects) {
        for (const ground::NumericEffect& update : effect.updates) ++write_counts_[update.target];
      }
    });
  }

  bool has_few_writers(ExpressionId term) const {
    std::size_t writes = 0;
    for (const ground::FluentId fluent : formulas_.fluents_in(term)) writes += write_counts_[fluent];
    return writes <= kMaxWritersInDetail;
  }

  NodeId add_junction(Subgoal::Kind kind, const std::vector<NodeId>& children) {
    return graph_.nodes.add({.kind = kind, .children = append_slice(graph_.node_lists, children)});
  }

  NodeId threshold_node(ExpressionId term, double sign, double level, int depth) {
    const auto [quantity, is_new_quantity] = quantity_ids_.try_emplace({term, sign});
    if (is_new_quantity) {
      quantity->second = graph_.quantities.add({term, {}, sign});
      depths_.add(depth);
    }
    const auto [node, is_new] = threshold_nodes_.try_emplace({quantity->second, level});
    if (is_new) {
      node->second = graph_.nodes.add({Subgoal::Kind::threshold, quantity->second});
      graph_.quantities[quantity->second].thresholds.push_back({level, node->second});
    }
    return node->second;
  }

  NodeId comparison_node(const Condition& condition) {
    if (!has_few_writers(condition.term) && !linear_weights(formulas_, condition.term)) return graph_.truth;
    const double slack = pddl::closure(condition.comparison) == condition.comparison ? -condition.tolerance
                                                                                     : condition.tolerance;
    const auto quantity = [&](double sign) {
      return threshold_node(condition.term, sign, sign * condition.bound + slack, 0);
    };
    if (condition.comparison == Comparison::equal)
      return add_junction(Subgoal::Kind::all, {quantity(1), quantity(-1)});
    return quantity(condition.comparison > Comparison::equal ? 1 : -1);
  }

  NodeId make_node(const Condition& condition) {
    if (condition.kind == Condition::Kind::comparison) return comparison_node(condition);
    if (condition.kind == Condition::Kind::defined) {
      const bool is_fluent = formulas_[condition.term].kind == ground::Expression::Kind::fluent;
      return is_fluent && condition.positive
                 ? threshold_node(condition.term, 1, std::numeric_limits<double>::lowest(), 0)
                 : graph_.truth;
    }
    if (condition.kind == Condition::Kind::literal) {
      graph_.literals.push_back(
          {condition.fact, condition.positive, graph_.nodes.add({Subgoal::Kind::fact})});
      return graph_.literals.back().node;
    }
    std::vector<NodeId> children;
    children.reserve(condition.children.size());
    for (const ConditionId child : condition.children) children.push_back(node_of(child));
    return add_junction(condition.kind == Condition::Kind::all ? Subgoal::Kind::all : Subgoal::Kind::any,
                        children);
  }

  NodeId node_of(ConditionId id) {
    poller_.tick();
    node_ids_.resize(formulas_.condition_count());
    if (const std::optional<NodeId> known = node_ids_[index(id)]) return *known;
    const NodeId node = make_node(formulas_[id]);
    node_ids_[index(id)] = node;
    return node;
  }

  void add_source(SourceKind kind, ConditionId precondition, std::span<const ground::Effect> effects) {
    const SourceId source = graph_.sources.add({kind, precondition});
    for (const ground::Effect& effect : effects) {
      for (const ground::NumericEffect& update : effect.updates)
        writers_[update.target].push_back(drafts_.size());
      drafts_.push_back(
          {source,
           node_of(effect.condition == ground::kTrue ? precondition
                                                     : formulas_.all({precondition, effect.condition})),
           &effect});
    }
  }

  ExpressionId substitute(ExpressionId id, const std::vector<ground::NumericEffect>& updates) {
    const ground::Expression expression = formulas_[id];
    if (expression.kind == ground::Expression::Kind::constant) return id;
    if (expression.kind == ground::Expression::Kind::fluent) {
      return formulas_.apply(Operation::add, id, net_change(formulas_, {{expression.fluent, 1}}, updates));
    }
    const ExpressionId left = substitute(expression.left, updates);
    return formulas_.apply(
        expression.operation, left,
        expression.right == expression.left ? left : substitute(expression.right, updates));
  }

  /// The constant to which the updates set a quantity that is one bare fluent.
  std::optional<double> reset_value(ExpressionId term,
                                    const std::vector<ground::NumericEffect>& updates) const {
    for (const ground::NumericEffect& update : updates) {
      const bool sets_term =
          formulas_[term].kind == ground::Expression::Kind::fluent && formulas_[term].fluent == update.target;
      if (sets_term && update.update == pddl::Update::assign) return formulas_.constant_value(update.value);
    }
    return std::nullopt;
  }

  void add_linear_effect(QuantityId quantity, const Weights& weights, std::size_t writer) {
    const std::vector<ground::NumericEffect>& updates = drafts_[writer].effect->updates;
    const double sign = graph_.quantities[quantity].sign;
    if (const std::optional<double> value = reset_value(graph_.quantities[quantity].expression, updates)) {
      return drafts_[writer].net_effects.push_back({quantity, NetEffect::Kind::reset, sign * *value});
    }
    const ExpressionId change = net_change(formulas_, weights, updates);
    if (const std::optional<double> amount = formulas_.constant_value(change)) {
      if (sign * *amount > 0)
        drafts_[writer].net_effects.push_back({quantity, NetEffect::Kind::constant, sign * *amount});
      return;
    }
    const bool repeats = std::ranges::all_of(updates, [&](const ground::NumericEffect& update) {
      return update.update != pddl::Update::assign || !weights.contains(update.target);
    });
    const NetEffect effect{quantity, repeats ? NetEffect::Kind::varying : NetEffect::Kind::jump, 0, change};
    if (!repeats || depths_[quantity] == kMaxSupportDepth || !has_few_writers(change))
      return drafts_[writer].net_effects.push_back(effect);
    const NodeId helps =
        threshold_node(change, sign, std::numeric_limits<double>::min(), depths_[quantity] + 1);
    drafts_.push_back({drafts_[writer].source,
                       add_junction(Subgoal::Kind::all, {drafts_[writer].condition, helps}),
                       &no_effect_,
                       {effect}});
  }

  void add_net_effects(QuantityId quantity) {
    const ExpressionId term = graph_.quantities[quantity].expression;
    const std::optional<Weights> weights = linear_weights(formulas_, term);
    std::vector<std::size_t> writers;
    for (const ground::FluentId fluent : formulas_.fluents_in(term)) append(writers, writers_[fluent]);
    sort_unique(writers);
    for (const std::size_t writer : writers) {
      poller_.tick();
      if (weights) {
        add_linear_effect(quantity, *weights, writer);
      } else {
        const ExpressionId change =
            formulas_.apply(Operation::subtract, substitute(term, drafts_[writer].effect->updates), term);
        drafts_[writer].net_effects.push_back({quantity, NetEffect::Kind::varying, 0, change});
      }
    }
  }

  void add_achievers() {
    IdVector<ground::FactId, std::array<std::optional<NodeId>, 2>> nodes_of(task_.facts.size());
    for (const auto& [fact, positive, node] : graph_.literals) nodes_of[fact][positive ? 1 : 0] = node;
    graph_.achievers.reserve(drafts_.size());
    std::vector<NodeId> facts;
    for (const Draft& draft : drafts_) {
      poller_.tick();
      facts.clear();
      for (const bool positive : {true, false}) {
        for (const ground::FactId fact : positive ? draft.effect->adds : draft.effect->removes) {
          if (const std::optional<NodeId> node = nodes_of[fact][positive ? 1 : 0]) facts.push_back(*node);
        }
      }
      if (facts.empty() && draft.net_effects.empty()) continue;
      graph_.sources[draft.source].achievers.push_back(graph_.achievers.add(
          {draft.source, draft.condition, append_slice(graph_.node_lists, facts),
           append_slice(graph_.net_effects, draft.net_effects), price_of(*draft.effect)}));
    }
  }

  /// Gives a list of each node, whose length has been counted, its room in the pool, and leaves it empty.
  template <class Id>
  void make_room(dynamics::Slice<Id> Subgoal::*list, std::vector<Id>& pool) {
    std::size_t end = pool.size();
    for (Subgoal& node : graph_.nodes)
      end += std::exchange(node.*list, {static_cast<std::uint32_t>(end), 0}).count;
    pool.resize(end);
  }

  void link_nodes() {
    for (const SubgoalGraph::Achiever& achiever : graph_.achievers)
      ++graph_.nodes[achiever.condition].enables.count;
    for (const Subgoal& node : graph_.nodes) {
      for (const NodeId child : node.children.in(graph_.node_lists)) {
        ++graph_.nodes[child].parents.count;
        graph_.nodes[child].disjunctions += node.kind == Subgoal::Kind::any ? 1 : 0;
      }
    }
    make_room(&Subgoal::enables, graph_.achiever_lists);
    make_room(&Subgoal::parents, graph_.node_lists);
    for (const AchieverId id : graph_.achievers.ids()) {
      dynamics::Slice<AchieverId>& list = graph_.nodes[graph_.achievers[id].condition].enables;
      graph_.achiever_lists[list.first + list.count++] = id;
    }
    for (const Subgoal::Kind kind : {Subgoal::Kind::any, Subgoal::Kind::all}) {
      for (const NodeId id : graph_.nodes.ids()) {
        poller_.tick();
        if (graph_.nodes[id].kind != kind) continue;
        for (const NodeId child : graph_.nodes[id].children.in(graph_.node_lists)) {
          dynamics::Slice<NodeId>& list = graph_.nodes[child].parents;
          graph_.node_lists[list.first + list.count++] = id;
        }
      }
    }
  }

  void finish() {
    add_achievers();
    link_nodes();
    graph_.code = std::make_unique<dynamics::Code>(formulas_, graph_.task.layout);
    for (SubgoalGraph::Quantity& quantity : graph_.quantities) {
      quantity.term = graph_.code->compile(quantity.expression);
      std::ranges::sort(quantity.thresholds, std::greater<>(), &SubgoalGraph::Threshold::level);
    }
    for (NetEffect& change : graph_.net_effects) {
      if (change.kind == NetEffect::Kind::varying || change.kind == NetEffect::Kind::jump)
        change.term = graph_.code->compile(change.expression);
    }
  }

  SubgoalGraph& graph_;
  const ground::Task& task_;
  ground::Formulas& formulas_;
  const Budget& budget_;
  BudgetPoller poller_;

  std::deque<Draft> drafts_;
  std::deque<ground::Effect> own_effects_;  ///< Those of processes and axioms.
  const ground::Effect no_effect_{};
  Weights cost_weights_ =
      task_.cost ? linear_weights(task_.formulas, *task_.cost).value_or(Weights{}) : Weights{};
  IdVector<ground::FluentId, std::size_t> write_counts_;
  IdVector<ground::FluentId, std::vector<std::size_t>> writers_;
  std::vector<std::optional<NodeId>> node_ids_;  ///< By condition.
  std::map<std::pair<ExpressionId, double>, QuantityId> quantity_ids_;
  std::map<std::pair<QuantityId, double>, NodeId> threshold_nodes_;
  IdVector<QuantityId, int> depths_;
};

}  // namespace

SubgoalGraph::SubgoalGraph(const dynamics::CompiledTask& compiled, const Budget& budget)
    : task(compiled), formulas(compiled.source.formulas) {
  GraphBuilder(*this, budget).build();
}

double SubgoalGraph::typical_price() const {
  constexpr double kStepsPerPrice = 8;
  double least = 0;
  for (const Achiever& achiever : achievers) {
    if (achiever.price > 0 && (least == 0 || achiever.price < least)) least = achiever.price;
  }
  return least / kStepsPerPrice;
}

}  // namespace skua::heuristics
