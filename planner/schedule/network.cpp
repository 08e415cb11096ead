#include "planner/schedule/network.h"

#include <algorithm>

namespace skua::schedule {

Calendar::Calendar(const ground::Task& task, Ticks epsilon) : epsilon_(epsilon) {
  for (const std::vector<ground::Window>& windows : task.windows) {
    std::vector<Span> spans;
    for (const auto& [opens, closes] : windows) spans.push_back({ticks_of(opens), ticks_of(closes)});
    windows_.add(std::move(spans));
  }
}

Span Calendar::admit(std::span<const ground::WindowNeed> needs, Span span) const {
  using When = ground::WindowNeed::When;
  for (const auto& [id, when] : needs) {
    // An invariant may begin and end with its window, but a condition keeps its distance from a timed effect.
    const Ticks margin = when == When::over_all ? 0 : epsilon_;
    Ticks& moved = when == When::at_end ? span.end : span.start;
    const Ticks last = when == When::over_all ? std::max(span.start, span.end) : moved;
    const std::vector<Span>& windows = windows_[id];
    const auto window =
        std::ranges::partition_point(windows, [&](const Span& each) { return each.end - margin < last; });
    if (window == windows.end()) return {kNever, kNever};
    moved = std::max(moved, window->start + margin);
  }
  return span;
}

bool Network::confine(Point start, Point end, std::span<const ground::WindowNeed> needs) {
  points_[index(start)].confinement = points_[index(end)].confinement =
      static_cast<std::uint32_t>(confinements_.size());
  confinements_.push_back({start, end, needs});
  bool has_jumped = false;
  std::size_t next = raises_.size();
  bool is_consistent = spread(start, has_jumped);
  while (is_consistent && next < raises_.size()) is_consistent = spread(raises_[next++].first, has_jumped);
  return is_consistent;
}

bool Network::raise(Point point, Ticks time) {
  Node& node = points_[index(point)];
  if (time <= node.time) return true;
  raises_.emplace_back(point, std::exchange(node.time, time));
  return time <= node.latest;
}

bool Network::spread(Point point, bool& has_jumped) {
  const Node& node = points_[index(point)];
  for (std::uint32_t edge = node.first_edge; edge != kNone; edge = edges_[edge].next) {
    if (!raise(edges_[edge].to, node.time + edges_[edge].gap)) return false;
  }
  if (node.confinement == kNone) return true;
  const auto& [start, end, needs] = confinements_[node.confinement];
  const Span now{time(start), time(end)};
  const Span allowed = calendar_.admit(needs, now);
  has_jumped |= allowed != now;
  return raise(start, allowed.start) && raise(end, allowed.end);
}

// The network was consistent, so a positive cycle must pass through the origin of the new edge. The origin
// may also be pushed by a point that has jumped to a later window, and then the round is run again from
// there.
bool Network::propagate(Point origin, Point first, Ticks time) {
  // The record of raises doubles as the queue of points to spread from.
  std::size_t next = raises_.size();
  if (!raise(first, time)) return false;
  for (bool has_jumped = false;;) {
    bool has_returned = false;
    for (; next < raises_.size(); ++next) {
      const Point point = raises_[next].first;
      has_returned |= point == origin;
      if (point != origin && !spread(point, has_jumped)) return false;
    }
    if (!has_returned) return true;
    if (!std::exchange(has_jumped, false) || !spread(origin, has_jumped)) return false;
  }
}

void Network::restore(const Checkpoint& checkpoint) {
  for (; raises_.size() > checkpoint.raises; raises_.pop_back())
    points_[index(raises_.back().first)].time = raises_.back().second;
  for (; edges_.size() > checkpoint.edges; edges_.pop_back())
    points_[index(edges_.back().from)].first_edge = edges_.back().next;
  points_.resize(checkpoint.points);
  confinements_.resize(checkpoint.confinements);
}

}  // namespace skua::schedule
