#include "agent/iceblox/routes.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "support/hash.h"

namespace skua::iceblox {
namespace {

/// Every order of pushes is another board, so the search keeps only this many for each place and heading. The
/// route is then not always the cheapest, but one is always found, since any ice can be crushed.
constexpr std::size_t kBoardsPerPose = 6;
constexpr int kNone = -1;

class RouteSearch {
 public:
  RouteSearch(const Board& board, const RouteQuery& query)
      : board_(board),
        query_(query),
        is_for_coin_(board[query.to].ground == Ground::iced_coin),
        seen_(board.size(), {}) {}

  std::optional<Route> run() {
    add({.leg = {Leg::Kind::walk, query_.from, query_.from, {}}, .target = query_.to});
    while (!open_.empty()) {
      const int id = std::get<2>(open_.top());
      open_.pop();
      const Node node = at(id);
      if (is_for_coin_ ? node.leg.kind == Leg::Kind::crush && node.leg.to == node.target
                       : node.cell() == node.target)
        return route_to(id);
      if (!is_new(node)) continue;
      for (const Cell direction : kDirections) expand(id, node, direction);
    }
    return std::nullopt;
  }

 private:
  struct Node {
    Leg leg;
    Cell target;
    int parent = kNone;
    int last_change = kNone;  ///< The nearest node on the way here, or itself, that pushed or crushed.
    Tile moved{};
    std::size_t board_hash = 0;
    int cost = 0;

    Cell cell() const { return leg.kind == Leg::Kind::walk ? leg.to : leg.from; }
    Cell heading() const { return leg.to - leg.from; }
  };

  /// The board after the changes on the way to a node.
  struct View {
    const RouteSearch& search;
    int last_change;

    bool contains(Cell cell) const { return search.board_.contains(cell); }
    Tile operator[](Cell cell) const {
      for (int id = last_change; id != kNone; id = search.at(search.at(id).parent).last_change) {
        const Node& change = search.at(id);
        if (change.leg.to == cell) return {};
        if (change.leg.kind == Leg::Kind::push && change.leg.stop == cell) return change.moved;
      }
      return search.board_[cell];
    }
  };

  const Node& at(int id) const { return nodes_[static_cast<std::size_t>(id)]; }

  bool is_new(const Node& node) {
    std::vector<std::pair<Cell, std::size_t>>& seen = seen_[node.cell()];
    const std::pair pose{node.heading(), node.board_hash};
    // Having just opened the way, the penguin must be free to take it.
    const auto limit =
        static_cast<std::ptrdiff_t>(kBoardsPerPose * (node.leg.kind == Leg::Kind::walk ? 1 : 2));
    if (std::ranges::count(seen, pose) > 0 ||
        std::ranges::count(seen, pose.first, &std::pair<Cell, std::size_t>::first) >= limit)
      return false;
    seen.push_back(pose);
    return true;
  }

  void expand(int id, const Node& node, Cell direction) {
    const View view{*this, node.last_change};
    const Cell from = node.cell();
    const Cell to = from + direction;
    // Ice is moved only to go where it was, or to follow the coin.
    if (!view.contains(to) || (node.leg.kind != Leg::Kind::walk && to != node.leg.to)) return;
    const Tile tile = view[to];
    Node next{
        {Leg::Kind::walk, from, to, to}, node.target, id, node.last_change, tile, node.board_hash, node.cost};
    if (id > 0 && direction != node.heading()) next.cost += kCornerCost;
    if (tile.is_open()) {
      next.cost += kMoveCost + (query_.tolls != nullptr ? (*query_.tolls)[to] : 0);
      return add(next);
    }
    if (!tile.is_ice() || !query_.may_change_board || to == query_.spared) return;
    next.leg.stop = slide_end(view, to, direction);
    next.leg.kind = next.leg.stop == to ? Leg::Kind::crush : Leg::Kind::push;
    next.cost += next.leg.stop == to ? std::max(1, kCrushCost - tile.cracks) : kPushCost;
    if (is_for_coin_ && to == node.target) next.target = next.leg.stop;
    next.last_change = static_cast<int>(nodes_.size());
    next.board_hash += RangeHash{}(std::array{to.x, to.y, next.leg.stop.x, next.leg.stop.y});
    add(next);
  }

  void add(const Node& node) {
    const bool is_done = is_for_coin_ && node.leg.kind == Leg::Kind::crush && node.leg.to == node.target;
    const int steps = distance(node.cell(), node.target);
    const int crushing = std::max(1, kCrushCost - board_[query_.to].cracks);
    const int estimate = is_done ? 0 : steps + (is_for_coin_ ? crushing - 1 : 0);
    if (node.cost + estimate > query_.most_cost) return;
    open_.emplace(node.cost + estimate, estimate, static_cast<int>(nodes_.size()));
    nodes_.push_back(node);
  }

  Route route_to(int id) const {
    Route route{{}, at(id).cost};
    for (; id > 0; id = at(id).parent) route.legs.push_back(at(id).leg);
    std::ranges::reverse(route.legs);
    return route;
  }

  using Entry = std::tuple<int, int, int>;

  const Board& board_;
  const RouteQuery& query_;
  bool is_for_coin_;
  Grid<std::vector<std::pair<Cell, std::size_t>>> seen_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::optional<Route> find_route(const Board& board, const RouteQuery& query) {
  return RouteSearch(board, query).run();
}

}  // namespace skua::iceblox
