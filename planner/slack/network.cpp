#include "planner/slack/network.h"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <queue>

namespace skua::slack {
namespace {

using NetworkArc = Network::Arc;

void merge_parallel(std::vector<NetworkArc>& arcs) {
  std::ranges::sort(arcs, {}, [](const NetworkArc& arc) { return std::pair(arc.to, arc.from); });
  std::vector<NetworkArc> merged;
  for (const NetworkArc& arc : arcs) {
    if (merged.empty() || merged.back().to != arc.to || merged.back().from != arc.from) merged.push_back(arc);
    NetworkArc& kept = merged.back();
    kept = {arc.from, arc.to, std::max(kept.least, arc.least), std::min(kept.most, arc.most),
            kept.is_lag || arc.is_lag};
  }
  arcs = std::move(merged);
}

/// Transitive reduction, by the sets of ancestors among one block of points at a time.
class Reduction {
 public:
  static constexpr std::size_t kBlock = 256;

  /// The arcs are in order of the points that they lead to.
  Reduction(const Network& network, double epsilon)
      : network_(network),
        epsilon_(epsilon),
        ancestors_(network.points.size()),
        is_implied_(network.arcs.size()) {}

  void examine_arcs_from(std::size_t block) {
    const std::vector<NetworkArc>& arcs = network_.arcs;
    std::size_t last = 0;
    for (const NetworkArc& arc : arcs) last = arc.from / kBlock == block && is_path(arc) ? arc.to : last;
    block_ = block;
    std::ranges::fill(ancestors_, Ancestors{});
    auto first = std::ranges::lower_bound(arcs, block * kBlock, {}, &NetworkArc::to);
    while (first != arcs.end() && first->to <= last) {
      const auto next =
          std::find_if(first, arcs.end(), [&](const NetworkArc& arc) { return arc.to != first->to; });
      examine(static_cast<std::size_t>(first - arcs.begin()), static_cast<std::size_t>(next - arcs.begin()));
      first = next;
    }
  }

  bool is_implied(std::size_t arc) const { return is_implied_[arc]; }

 private:
  struct Ancestors {
    std::bitset<kBlock> all;
    std::bitset<kBlock> apart;  ///< By at least epsilon.
  };

  bool is_path(const NetworkArc& arc) const {
    const auto is_fixed = [&](std::size_t point) { return network_.points[point].mover == network_.clock(); };
    return arc.from < arc.to && (is_fixed(arc.from) || !is_fixed(arc.to));
  }

  /// The arcs into one point.
  void examine(std::size_t first, std::size_t last) {
    Ancestors further;
    for (std::size_t i = first; i < last; ++i) {
      const NetworkArc& arc = network_.arcs[i];
      if (!is_path(arc)) continue;
      further.all |= ancestors_[arc.from].all;
      further.apart |= arc.least >= epsilon_ ? ancestors_[arc.from].all : ancestors_[arc.from].apart;
    }
    Ancestors& own = ancestors_[network_.arcs[first].to] = further;
    for (std::size_t i = first; i < last; ++i) {
      const NetworkArc& arc = network_.arcs[i];
      if (!is_path(arc) || arc.from / kBlock != block_) continue;
      const std::size_t bit = arc.from % kBlock;
      is_implied_[i] =
          arc.most == HUGE_VAL && arc.least <= epsilon_ && (arc.least > 0 ? further.apart : further.all)[bit];
      own.all.set(bit);
      if (arc.least >= epsilon_) own.apart.set(bit);
    }
  }

  const Network& network_;
  double epsilon_;
  std::size_t block_ = 0;
  std::vector<Ancestors> ancestors_;
  std::vector<bool> is_implied_;
};

}  // namespace

void reduce(Network& network, double epsilon, const Budget& budget) {
  // For as long as this takes, arcs also chain the points of each mover.
  std::vector<std::optional<std::size_t>> latest(network.clock() + 1);
  for (std::size_t point = 0; point < network.points.size(); ++point) {
    if (const std::optional<std::size_t> before = std::exchange(latest[network.points[point].mover], point))
      network.arcs.push_back({*before, point, std::min(epsilon, network.planned_gap(*before, point))});
  }
  merge_parallel(network.arcs);
  Reduction reduction(network, epsilon);
  for (std::size_t block = 0; block * Reduction::kBlock < network.points.size(); ++block) {
    budget.check();
    reduction.examine_arcs_from(block);
  }
  std::vector<NetworkArc> needed;
  for (std::size_t i = 0; i < network.arcs.size(); ++i) {
    const NetworkArc& arc = network.arcs[i];
    if (!reduction.is_implied(i) && network.points[arc.from].mover != network.points[arc.to].mover)
      needed.push_back(arc);
  }
  network.arcs = std::move(needed);
}

Shifts::Shifts(const Network& network)
    : clock_(network.clock()), forwards_(clock_ + 1), backwards_(clock_ + 1) {
  const auto limit = [&](std::size_t from, std::size_t to, double room) {
    assert(room > -pddl::kTimeTolerance);
    if (room == HUGE_VAL) return;
    const double tidy = std::max(0.0, pddl::round_time(room));
    forwards_[from].push_back({to, tidy});
    backwards_[to].push_back({from, tidy});
  };
  for (const Network::Point& point : network.points) limit(point.mover, clock_, point.time);
  for (const NetworkArc& arc : network.arcs) {
    const std::size_t from = network.points[arc.from].mover;
    const std::size_t to = network.points[arc.to].mover;
    const double gap = network.planned_gap(arc.from, arc.to);
    limit(to, from, gap - arc.least);
    limit(from, to, arc.most - gap);
  }
}

// The plan is a solution, so no edge is negative.
std::vector<double> Shifts::shortest_paths(const Graph& graph, std::vector<double> lengths) {
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (std::size_t mover = 0; mover < lengths.size(); ++mover) {
    if (lengths[mover] < HUGE_VAL) open.emplace(lengths[mover], mover);
  }
  while (!open.empty()) {
    const auto [length, mover] = open.top();
    open.pop();
    if (length > lengths[mover]) continue;
    for (const auto& [to, room] : graph[mover]) {
      if (length + room < lengths[to]) open.emplace(lengths[to] = length + room, to);
    }
  }
  return lengths;
}

std::vector<double> Shifts::from_clock(const Graph& graph) const {
  std::vector<double> lengths(graph.size(), HUGE_VAL);
  lengths[clock_] = 0;
  return shortest_paths(graph, std::move(lengths));
}

std::vector<double> Shifts::earliest() const {
  std::vector<double> shifts = from_clock(backwards_);
  for (double& shift : shifts) shift = -shift;
  return shifts;
}

std::vector<double> Shifts::latest() const {
  return from_clock(forwards_);
}

std::vector<double> Shifts::up_to(std::vector<double> wishes) const {
  std::vector<double> shifts = shortest_paths(forwards_, std::move(wishes));
  const double lag = shifts[clock_];
  for (double& shift : shifts) shift -= lag;
  return shifts;
}

}  // namespace skua::slack
