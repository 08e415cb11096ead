#include "planner/heuristics/landmarks.h"

#include <deque>

#include "planner/heuristics/subgoal_graph.h"
#include "support/ranges.h"

namespace skua::heuristics {
namespace {

using Label = std::vector<NodeId>;  ///< Sorted.

/// Zhu and Givan's propagation: the label of a subgoal lists the facts that are true on every way to it.
class LandmarkGraph {
 public:
  struct Landmark {
    ground::FactId fact;
    bool is_goal;
    /// The landmarks that every achiever of this one needs.
    std::vector<std::size_t> needs{};
  };

  explicit LandmarkGraph(const Context& context)
      : graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
        poller_(context.budget),
        labels_(graph_->nodes.size()),
        facts_(graph_->nodes.size()),
        is_queued_(graph_->nodes.size()) {
    offer(graph_->truth, {});
    for (const NodeId node : graph_->nodes.ids()) {
      if (graph_->nodes[node].kind == SubgoalGraph::Subgoal::Kind::threshold) offer(node, {});
    }
    for (const auto& [fact, positive, node] : graph_->literals) {
      if (positive) facts_[node] = fact;
      if (context.ground.facts[fact].initially == positive) offer(node, {});
    }
    for (; !queue_.empty(); queue_.pop_front()) spread(queue_.front());
    collect();
    labels_ = {};
  }

  std::vector<Landmark> landmarks;

 private:
  void offer(NodeId node, Label label) {
    if (const auto place = std::ranges::lower_bound(label, node);
        facts_[node] && (place == label.end() || *place != node))
      label.insert(place, node);
    std::optional<Label>& known = labels_[node];
    if (!known) {
      known = std::move(label);
    } else if (std::erase_if(*known, [&](NodeId each) { return !std::ranges::binary_search(label, each); }) ==
               0) {
      return;
    }
    if (!is_queued_[node]) queue_.push_back(node);
    is_queued_[node] = true;
  }

  std::optional<Label> joint_label(const SubgoalGraph::Subgoal& conjunction) const {
    const std::span<const NodeId> children = conjunction.children.in(graph_->node_lists);
    if (!std::ranges::all_of(children, [&](NodeId child) { return labels_[child].has_value(); }))
      return std::nullopt;
    Label joint;
    for (const NodeId child : children) append(joint, labels_[child].value_or(Label{}));
    sort_unique(joint);
    return joint;
  }

  void spread(NodeId node) {
    poller_.tick();
    is_queued_[node] = false;
    const Label label = labels_[node].value_or(Label{});
    for (const NodeId parent : graph_->nodes[node].parents.in(graph_->node_lists)) {
      const bool needs_all = graph_->nodes[parent].kind == SubgoalGraph::Subgoal::Kind::all;
      if (std::optional<Label> offered = needs_all ? joint_label(graph_->nodes[parent]) : label)
        offer(parent, std::move(*offered));
    }
    for (const AchieverId achiever : graph_->nodes[node].enables.in(graph_->achiever_lists)) {
      for (const NodeId fact : graph_->achievers[achiever].facts.in(graph_->node_lists)) offer(fact, label);
    }
  }

  Label conjuncts_of(NodeId node) const {
    if (graph_->nodes[node].kind != SubgoalGraph::Subgoal::Kind::all) return {node};
    const std::span<const NodeId> children = graph_->nodes[node].children.in(graph_->node_lists);
    Label sorted(children.begin(), children.end());
    std::ranges::sort(sorted);
    return sorted;
  }

  void collect() {
    const Label all = labels_[graph_->goal].value_or(Label{});
    const Label goals = conjuncts_of(graph_->goal);
    const auto place_of = [&](NodeId node) {
      return static_cast<std::size_t>(std::ranges::lower_bound(all, node) - all.begin());
    };
    std::vector<Label> shared(all.size(), all);
    for (const SubgoalGraph::Achiever& achiever : graph_->achievers) {
      for (const NodeId fact : achiever.facts.in(graph_->node_lists)) {
        poller_.tick();
        if (!std::ranges::binary_search(all, fact)) continue;
        const Label needed = conjuncts_of(achiever.condition);
        std::erase_if(shared[place_of(fact)],
                      [&](NodeId each) { return !std::ranges::binary_search(needed, each); });
      }
    }
    for (const NodeId node : all) {
      landmarks.push_back({facts_[node].value_or(ground::FactId{}), std::ranges::binary_search(goals, node)});
      if (shared[place_of(node)].size() == all.size()) continue;  // Nothing adds it.
      for (const NodeId need : shared[place_of(node)]) landmarks.back().needs.push_back(place_of(need));
    }
  }

  std::shared_ptr<const SubgoalGraph> graph_;
  BudgetPoller poller_;
  IdVector<NodeId, std::optional<Label>> labels_;
  IdVector<NodeId, std::optional<ground::FactId>> facts_;  ///< Of the positive literals.
  IdVector<NodeId, bool> is_queued_;
  std::deque<NodeId> queue_;
};

class LandmarkCount final : public Evaluator {
 public:
  explicit LandmarkCount(const Context& context)
      : graph_(context.search_cache->get<LandmarkGraph>(context)) {}

  double estimate(const Node& node) override {
    const std::vector<LandmarkGraph::Landmark>& all = graph_->landmarks;
    is_wanted_.assign(all.size(), false);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (node.state.holds(all[i].fact)) continue;
      if (!all[i].is_goal && node.path != nullptr && node.path->has_held(all[i].fact)) continue;
      is_wanted_[i] = true;
      for (const std::size_t need : all[i].needs) is_wanted_[need] = !node.state.holds(all[need].fact);
    }
    return static_cast<double>(std::ranges::count(is_wanted_, true));
  }

 private:
  std::shared_ptr<const LandmarkGraph> graph_;
  std::vector<bool> is_wanted_;
};

}  // namespace

EvaluatorSpec landmarks() {
  return {.name = "landmarks", .make = make<LandmarkCount>};
}

}  // namespace skua::heuristics
