#include "planner/width/nogoods.h"

#include <algorithm>
#include <cassert>

namespace skua::width {
namespace {

/// Nodes that are not reached, among them the goal, a part of each conjunction, and all that links to any
/// other.
IdVector<NodeId, bool> find_blame(const Graph& graph, const RelaxedPlan& plan, Work& work) {
  IdVector<NodeId, bool> is_blamed(graph.part_counts.size());
  std::vector<NodeId> waiting;
  const auto blame = [&](NodeId node) {
    assert(!plan.has_reached(node) && "what is reached is no obstacle");
    if (!is_blamed[node]) waiting.push_back(node);
    is_blamed[node] = true;
  };
  for (blame(graph.goal); !waiting.empty();) {
    const NodeId node = waiting.back();
    waiting.pop_back();
    const std::span<const NodeId> parts = graph.parts[node];
    work += 2 + (parts.size() + graph.origins[node].size()) / 2;
    for (const NodeId origin : graph.origins[node]) blame(origin);
    if (parts.empty() || std::ranges::any_of(parts, [&](NodeId part) { return is_blamed[part]; })) continue;
    blame(*std::ranges::min_element(parts, {}, [&](NodeId part) {
      return plan.has_reached(part) ? SIZE_MAX : graph.origins[part].size();
    }));
  }
  return is_blamed;
}

}  // namespace

void Nogoods::learn(const Graph& graph, const RelaxedPlan& plan) {
  if (most_ == 0) return;
  const IdVector<NodeId, bool> is_blamed = find_blame(graph, plan, work_);
  work_ += 20 + (graph.literals.size() + graph.comparisons.size()) / 4;
  if (std::ranges::any_of(graph.comparisons,
                          [&](const Graph::Comparison& each) { return is_blamed[each.node]; }))
    return;
  FactSet if_true(words_);
  FactSet if_false(words_);
  for (const auto [node, fact, is_positive] : graph.literals) {
    if (is_blamed[node]) insert(is_positive ? if_true : if_false, index(fact));
  }
  std::vector<Escape> escapes;
  for (std::size_t i = 0; i < words_; ++i) {
    if ((if_true[i] | if_false[i]) != 0) escapes.push_back({i, if_true[i], if_false[i]});
  }
  if (nogoods_.size() == most_) nogoods_.pop_back();
  nogoods_.insert(nogoods_.begin() + std::ssize(nogoods_) * 3 / 4, std::move(escapes));
}

bool Nogoods::rule_out(const Word* state) {
  const auto found = std::ranges::find_if(nogoods_, [&](const std::vector<Escape>& escapes) {
    return std::ranges::none_of(escapes, [&](const Escape& each) {
      return ((state[each.word] & each.if_true) | (~state[each.word] & each.if_false)) != 0;
    });
  });
  const std::ptrdiff_t place = found - nogoods_.begin();
  work_ += static_cast<Work>(place) / 2;
  if (found == nogoods_.end()) return false;
  std::iter_swap(found, nogoods_.begin() + place * 3 / 4);
  return true;
}

}  // namespace skua::width
