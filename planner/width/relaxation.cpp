#include "planner/width/relaxation.h"

#include <algorithm>
#include <utility>

#include "planner/heuristics/linear.h"

namespace skua::width {
namespace {

using ground::Condition;
using ground::ConditionId;
using ground::FluentId;
using Source = Graph::Source;

/// Sums stop here. Beyond it, subgoals are reached in the order in which they are met.
constexpr std::uint32_t kLargestCost = 4095;

class GraphBuilder {
 public:
  GraphBuilder(Graph& graph, const ground::Task& task, const Budget& budget)
      : graph_(graph),
        task_(task),
        poller_(budget),
        of_conditions_(task.formulas.condition_count()),
        of_literals_(2 * task.facts.size()),
        of_changes_(2 * task.fluents.size()) {}

  void build(const IdVector<ActionId, bool>& is_useless) {
    graph_.truth = node_of(ground::kTrue);
    graph_.goal = node_of(task_.goal);
    for (const ActionId id : task_.actions.ids()) {
      if (is_useless.empty() || !is_useless[id])
        note(task_.actions[id].precondition, task_.actions[id].effects);
      ++graph_.sources;
    }
    for (const ground::Operator& event : task_.events) {
      note(event.precondition, event.effects);
      ++graph_.sources;
    }
    for (const ground::Operator& timed : task_.timed) {
      note(ground::kTrue, timed.effects);
      ++graph_.sources;
    }
    for (const ground::Process& process : task_.processes) node_of(process.condition);
    for (const ground::Axiom& axiom : task_.axioms) node_of(axiom.body);
    link_all();
    const std::size_t nodes = graph_.part_counts.size();
    graph_.links = {nodes, links_};
    graph_.parts = {nodes, parts_};
    for (auto& [whole, part] : parts_) std::swap(whole, part);
    graph_.wholes = {nodes, parts_};
    parts_.clear();
    for (const auto& [origin, link] : links_) parts_.emplace_back(link.target, origin);
    graph_.origins = {nodes, parts_};
  }

 private:
  struct Achiever {
    NodeId condition;
    Source source;
    const ground::Effect* effect;
  };

  static std::size_t side_of(std::size_t variable, bool is_up) { return 2 * variable + (is_up ? 1 : 0); }

  NodeId add_node(const std::vector<NodeId>& parts = {}) {
    const NodeId node = graph_.part_counts.add(static_cast<std::uint32_t>(parts.size()));
    graph_.facts.add(std::nullopt);
    for (const NodeId part : parts) parts_.emplace_back(node, part);
    return node;
  }

  void allow_by_change(NodeId comparison, FluentId fluent, bool is_up) {
    std::optional<NodeId>& change = of_changes_[side_of(index(fluent), is_up)];
    if (!change) change = add_node();
    links_.push_back({*change, {comparison, Source::none}});
  }

  void add_comparison(NodeId node, ConditionId id) {
    const Condition& condition = task_.formulas[id];
    graph_.comparisons.push_back({node, id});
    const bool has_side =
        condition.kind == Condition::Kind::comparison && condition.comparison != pddl::Comparison::equal;
    const auto weights = has_side ? heuristics::linear_weights(task_.formulas, condition.term) : std::nullopt;
    for (const FluentId fluent : task_.formulas.fluents_in(condition.term)) {
      const double weight = weights && weights->contains(fluent) ? weights->at(fluent) : 0;
      const double gain = condition.comparison > pddl::Comparison::equal ? weight : -weight;
      if (gain >= 0) allow_by_change(node, fluent, true);
      if (gain <= 0) allow_by_change(node, fluent, false);
    }
  }

  NodeId node_of(ConditionId id) {
    if (const std::optional<NodeId> known = of_conditions_[id]) return *known;
    poller_.tick();
    const Condition& condition = task_.formulas[id];
    std::vector<NodeId> children;
    for (const ConditionId child : condition.children) children.push_back(node_of(child));
    const NodeId node = condition.kind == Condition::Kind::all ? add_node(children) : add_node();
    if (condition.kind == Condition::Kind::any) {
      for (const NodeId child : children) links_.push_back({child, {node, Source::none}});
    } else if (condition.kind == Condition::Kind::literal) {
      graph_.literals.push_back({node, condition.fact, condition.positive});
      of_literals_[side_of(index(condition.fact), condition.positive)] = node;
      if (condition.positive) graph_.facts[node] = condition.fact;
    } else if (condition.kind != Condition::Kind::all) {
      add_comparison(node, id);
    }
    of_conditions_[id] = node;
    return node;
  }

  void note(ConditionId precondition, const std::vector<ground::Effect>& effects) {
    const NodeId common = node_of(precondition);
    for (const ground::Effect& effect : effects) {
      const NodeId condition =
          effect.condition == ground::kTrue ? common : add_node({common, node_of(effect.condition)});
      achievers_.push_back({condition, static_cast<Source>(graph_.sources), &effect});
    }
  }

  void link(NodeId from, std::optional<NodeId> target, Source source) {
    if (target) links_.push_back({from, {*target, source}});
  }

  void link_update(NodeId from, const ground::NumericEffect& update, Source source) {
    const double amount =
        pddl::is_additive(update.update)
            ? pddl::apply(update.update, 0, task_.formulas.constant_value(update.value).value_or(0))
            : 0;
    if (amount >= 0) link(from, of_changes_[side_of(index(update.target), true)], source);
    if (amount <= 0) link(from, of_changes_[side_of(index(update.target), false)], source);
  }

  /// Only what some condition asks for has a node, so this comes last.
  void link_all() {
    for (const auto& [from, source, effect] : achievers_) {
      poller_.tick();
      for (const FactId fact : effect->adds) link(from, of_literals_[side_of(index(fact), true)], source);
      for (const FactId fact : effect->removes) link(from, of_literals_[side_of(index(fact), false)], source);
      for (const ground::NumericEffect& update : effect->updates) link_update(from, update, source);
    }
    for (const ground::Process& process : task_.processes) {
      const auto source = static_cast<Source>(graph_.sources++);
      for (const ground::NumericEffect& update : heuristics::as_increases(process.rates))
        link_update(node_of(process.condition), update, source);
    }
    for (const ground::Axiom& axiom : task_.axioms) {
      link(node_of(axiom.body), of_literals_[side_of(index(axiom.head), true)], Source::none);
      link(graph_.truth, of_literals_[side_of(index(axiom.head), false)], Source::none);
    }
    if (task_.clock) link(graph_.truth, of_changes_[side_of(index(*task_.clock), true)], Source::none);
  }

  Graph& graph_;
  const ground::Task& task_;
  BudgetPoller poller_;
  IdVector<ConditionId, std::optional<NodeId>> of_conditions_;
  std::vector<std::optional<NodeId>> of_literals_;
  std::vector<std::optional<NodeId>> of_changes_;  ///< That a fluent has fallen, or risen.
  std::vector<Achiever> achievers_;
  optimal::Lists<NodeId, NodeId>::Entries parts_;
  optimal::Lists<NodeId, Graph::Link>::Entries links_;
};

}  // namespace

Graph::Graph(const ground::Task& task, const IdVector<ActionId, bool>& is_useless, const Budget& budget) {
  GraphBuilder(*this, task, budget).build(is_useless);
}

RelaxedPlan::RelaxedPlan(const Graph& graph, const dynamics::CompiledTask& task, std::uint64_t seed,
                         Work& work)
    : graph_(graph),
      machine_(task.code, task.layout),
      work_(work),
      literals_(graph.literals),
      supports_(graph.part_counts.size()),
      buckets_(kLargestCost + 1),
      node_marks_(graph.part_counts.size()),
      source_marks_(graph.sources),
      subgoals_(task.layout.fact_words) {
  Random random(seed);
  shuffle(literals_, random);
  for (const std::uint32_t parts : graph.part_counts) blank_.add({parts == 0 ? kUnreached : 0, parts});
}

void RelaxedPlan::reach(NodeId node, std::uint32_t cost) {
  const std::span<const Graph::Link> links = graph_.links[node];
  const std::span<const NodeId> wholes = graph_.wholes[node];
  visits_ += 4 + links.size() + wholes.size();
  const std::uint32_t after_step = std::min(cost + 1, kLargestCost);
  for (const auto [target, source] : links) {
    const std::uint32_t offer = source == Source::none ? cost : after_step;
    if (offer >= progress_[target].cost) continue;
    progress_[target].cost = offer;
    supports_[target] = {node, source};
    buckets_[offer].push_back(target);
    last_bucket_ = std::max(last_bucket_, offer);
  }
  for (const NodeId whole : wholes) {
    Progress& progress = progress_[whole];
    progress.cost += cost;
    if (--progress.missing_parts == 0) reach(whole, std::min(progress.cost, kLargestCost));
  }
}

bool RelaxedPlan::explore() {
  progress_ = blank_;
  for (std::uint32_t cost = 0; cost <= last_bucket_; ++cost) buckets_[cost].clear();
  last_bucket_ = 0;
  const auto start_from = [&](NodeId node) {
    progress_[node].cost = 0;
    supports_[node] = {graph_.truth, Source::none};
    buckets_[0].push_back(node);
  };
  start_from(graph_.truth);
  for (const auto [node, fact, is_positive] : literals_) {
    if (machine_.holds(fact) == is_positive) start_from(node);
  }
  for (const auto [node, condition] : graph_.comparisons) {
    if (machine_.holds(condition)) start_from(node);
  }
  for (std::uint32_t cost = 0; cost <= last_bucket_ && !has_reached(graph_.goal); ++cost) {
    // Free links add to the bucket that is being read.
    for (std::size_t i = 0; i < buckets_[cost].size(); ++i) {
      if (const NodeId node = buckets_[cost][i]; progress_[node].cost == cost) reach(node, cost);
    }
  }
  return has_reached(graph_.goal);
}

std::uint32_t RelaxedPlan::trace(const FactSet& postponed) {
  ++mark_;
  std::ranges::fill(subgoals_, 0);
  std::uint32_t steps = 0;
  for (to_trace_.assign(1, graph_.goal); !to_trace_.empty();) {
    const NodeId node = to_trace_.back();
    to_trace_.pop_back();
    visits_ += 2;
    if (progress_[node].cost == 0 || std::exchange(node_marks_[node], mark_) == mark_) continue;
    if (graph_.part_counts[node] > 0) {
      for (const NodeId part : graph_.parts[node]) {
        const std::optional<FactId> fact = graph_.facts[part];
        if (node != graph_.goal || postponed.empty() || !fact || !contains(postponed, index(*fact)))
          to_trace_.push_back(part);
      }
      continue;
    }
    if (const std::optional<FactId> fact = graph_.facts[node]) insert(subgoals_, index(*fact));
    const auto [from, source] = supports_[node];
    if (source != Source::none && std::exchange(source_marks_[index(source)], mark_) != mark_) ++steps;
    to_trace_.push_back(from);
  }
  return steps;
}

std::optional<std::uint32_t> RelaxedPlan::find(const Word* state, const FactSet& postponed) {
  machine_.load(state);
  visits_ = literals_.size() + 6 * graph_.comparisons.size() + blank_.size() / 4;
  const std::optional<std::uint32_t> steps = explore() ? std::optional(trace(postponed)) : std::nullopt;
  work_ += visits_ / 4;
  return steps;
}

}  // namespace skua::width
