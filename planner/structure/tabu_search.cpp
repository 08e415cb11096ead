#include "planner/structure/tabu_search.h"

#include <cassert>
#include <numeric>

namespace skua::structure {

bool TabuSearch::suits(const Project& project) {
  const auto is_machine = [](const Resource& resource) { return resource.kind == Resource::Kind::machine; };
  const auto is_operation = [](const Activity& activity) {
    return std::ranges::all_of(activity.modes, [&](const Mode& mode) {
      return mode.demands.size() <= 1 && mode.windows.size() == 1 && std::isinf(mode.windows[0].closes) &&
             mode.cost == activity.modes[0].cost;
    });
  };
  return project.cost_per_time > 0 && std::ranges::all_of(project.resources, is_machine) &&
         std::ranges::all_of(project.activities, is_operation);
}

TabuSearch::TabuSearch(const Project& project, const Timetable& first, std::uint64_t seed)
    : project_(project),
      none_(static_cast<Node>(project.activities.size())),
      random_(seed),
      operations_(none_ + 1),
      sequences_(project.resources.size()),
      tabu_until_(std::size_t{none_} * none_) {
  load(first);
  best_ = run_best_;
}

void TabuSearch::set_mode(Node node, std::uint32_t mode) {
  const Mode& chosen = activity_of(node).modes[mode];
  Operation& operation = operations_[node];
  operation.mode = mode;
  operation.duration = chosen.duration;
  operation.release = chosen.windows[0].opens;
  operation.machine =
      chosen.demands.empty() ? kNoMachine : static_cast<std::uint32_t>(chosen.demands[0].resource);
  operation.before = operation.after = none_;
}

void TabuSearch::link(std::uint32_t machine) {
  if (machine == kNoMachine) return;
  const std::vector<Node>& sequence = sequences_[machine];
  for (std::uint32_t place = 0; place < sequence.size(); ++place) {
    Operation& operation = operations_[sequence[place]];
    operation.place = place;
    operation.before = place > 0 ? sequence[place - 1] : none_;
    operation.after = place + 1 < sequence.size() ? sequence[place + 1] : none_;
  }
}

/// Only the order of the starts matters, and it must keep the precedences.
void TabuSearch::load(const Timetable& timetable) {
  order_.resize(none_);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](Node node) { return timetable.starts[ActivityId{node}]; });
  for (std::vector<Node>& sequence : sequences_) sequence.clear();
  for (const Node node : order_) {
    set_mode(node, timetable.modes[ActivityId{node}]);
    if (operations_[node].machine != kNoMachine) sequences_[operations_[node].machine].push_back(node);
  }
  for (std::uint32_t machine = 0; machine < sequences_.size(); ++machine) link(machine);
  find_heads_and_tails();
  run_best_ = this->timetable();
  run_makespan_ = makespan_;
  gained_at_ = iteration_;
}

void TabuSearch::sort_nodes() {
  waiting_.resize(none_);
  order_.clear();
  for (Node node = 0; node < none_; ++node) {
    waiting_[node] = static_cast<std::uint32_t>(activity_of(node).predecessors.size()) +
                     (operations_[node].before != none_ ? 1 : 0);
    if (waiting_[node] == 0) order_.push_back(node);
  }
  const auto release = [&](Node next) {
    if (--waiting_[next] == 0) order_.push_back(next);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the order grows.
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const Node node = order_[i];
    for (const ActivityId next : activity_of(node).successors) release(static_cast<Node>(next));
    if (operations_[node].after != none_) release(operations_[node].after);
  }
  assert(order_.size() == none_ && "no move makes a cycle");
}

void TabuSearch::find_heads_and_tails() {
  sort_nodes();
  makespan_ = 0;
  for (const Node node : order_) {
    Operation& operation = operations_[node];
    operation.job_head = operation.release;
    for (const ActivityId earlier : activity_of(node).predecessors)
      operation.job_head = std::max(operation.job_head, end_of(static_cast<Node>(earlier)));
    operation.head = std::max(operation.job_head, end_of(operation.before));
    makespan_ = std::max(makespan_, end_of(node));
  }
  for (std::size_t i = order_.size(); i-- > 0;) {
    Operation& operation = operations_[order_[i]];
    operation.job_tail = 0;
    for (const ActivityId later : activity_of(order_[i]).successors)
      operation.job_tail = std::max(operation.job_tail, operations_[index(later)].tail);
    operation.tail = operation.duration + std::max(operation.job_tail, operations_[operation.after].tail);
  }
  work += 2 * std::size_t{none_} + 20;
}

/// One of them at random, from its end.
void TabuSearch::find_critical_path() {
  path_.clear();
  Node next = none_;
  std::size_t ties = 0;
  const auto offer = [&](Node node, double time) {
    if (node != none_ && end_of(node) >= time - timeline::kTimeNoise &&
        (++ties == 1 || random_.below(ties) == 0))
      next = node;
  };
  for (Node node = 0; node < none_; ++node) offer(node, makespan_);
  while (next != none_) {
    const Node node = std::exchange(next, none_);
    path_.push_back(node);
    ties = 0;
    offer(operations_[node].before, operations_[node].head);
    for (const ActivityId earlier : activity_of(node).predecessors)
      offer(static_cast<Node>(earlier), operations_[node].head);
  }
}

void TabuSearch::consider(const Move& move, bool is_tabu) {
  if (is_tabu && move.estimate >= run_makespan_ - timeline::kTimeNoise) {
    if (random_.below(++tabu_moves_) == 0) fallback_ = move;
  } else if (move.estimate < chosen_.estimate ||
             (move.estimate == chosen_.estimate && random_.below(2) == 0)) {
    chosen_ = move;
  }
}

void TabuSearch::try_shift(Node node, std::uint32_t place) {
  const Operation& moved = operations_[node];
  const std::vector<Node>& sequence = sequences_[moved.machine];
  const bool is_forward = place > moved.place;
  const Node passed = sequence[place];
  // Otherwise the last that it passes might depend on it through its job, or it on that.
  if (is_forward ? operations_[passed].tail <= moved.job_tail : end_of(passed) <= moved.job_head) return;
  const auto [first, last] = std::minmax(place, moved.place);
  segment_.assign(sequence.begin() + first, sequence.begin() + last + 1);
  std::rotate(segment_.begin(), is_forward ? segment_.begin() + 1 : segment_.end() - 1, segment_.end());
  heads_.resize(segment_.size());
  bool is_tabu = false;
  double time = end_of(operations_[sequence[first]].before);
  for (std::size_t i = 0; i < segment_.size(); ++i) {
    const Node each = segment_[i];
    heads_[i] = std::max(time, operations_[each].job_head);
    time = heads_[i] + operations_[each].duration;
    is_tabu |= each != node && (is_forward ? tabu_of(each, node) : tabu_of(node, each)) > iteration_;
  }
  double estimate = 0;
  time = operations_[operations_[sequence[last]].after].tail;
  for (std::size_t i = segment_.size(); i-- > 0;) {
    time = operations_[segment_[i]].duration + std::max(time, operations_[segment_[i]].job_tail);
    estimate = std::max(estimate, heads_[i] + time);
  }
  work += 3 + segment_.size();
  consider({node, moved.mode, place, estimate}, is_tabu);
}

void TabuSearch::try_other_modes(Node node) {
  const Operation& moved = operations_[node];
  const std::vector<Mode>& modes = activity_of(node).modes;
  for (std::uint32_t mode = 0; mode < modes.size(); ++mode) {
    const std::vector<Demand>& demands = modes[mode].demands;
    if (mode == moved.mode || (!demands.empty() && index(demands[0].resource) == moved.machine)) continue;
    const std::span<const Node> sequence =
        demands.empty() ? std::span<const Node>() : sequences_[index(demands[0].resource)];
    Move best{node, mode};
    for (std::uint32_t place = 0; place <= sequence.size(); ++place) {
      const Node before = place > 0 ? sequence[place - 1] : none_;
      const Node after = place < sequence.size() ? sequence[place] : none_;
      if (before != none_ && operations_[before].tail <= moved.job_tail) break;
      if (after != none_ && end_of(after) <= moved.job_head) continue;
      const double estimate = std::max({moved.job_head, modes[mode].windows[0].opens, end_of(before)}) +
                              modes[mode].duration + std::max(moved.job_tail, operations_[after].tail);
      if (estimate < best.estimate) best = {node, mode, place, estimate};
    }
    work += 2 + sequence.size() / 2;
    if (best.estimate < HUGE_VAL) consider(best, tabu_of(node, node) > iteration_);
  }
}

void TabuSearch::find_moves() {
  chosen_ = fallback_ = {};
  tabu_moves_ = 0;
  find_critical_path();
  for (std::size_t from = 0, to = 0; from < path_.size(); from = to) {
    for (to = from + 1; to < path_.size() && operations_[path_[to - 1]].before == path_[to];) ++to;
    const Node last = path_[from];
    const Node first = path_[to - 1];
    for (std::size_t i = from; i < to; ++i) {
      const Node node = path_[i];
      if (activity_of(node).modes.size() > 1) try_other_modes(node);
      if (node != last) try_shift(node, operations_[last].place);
      if (node != first && to - from > 2) try_shift(node, operations_[first].place);
      // Swaps with a neighbour have been tried above.
      if (node != last && i + 2 < to) try_shift(first, operations_[node].place);
      if (node != first && i > from + 1) try_shift(last, operations_[node].place);
    }
  }
}

void TabuSearch::make(const Move& move) {
  const Operation old = operations_[move.node];
  const std::size_t least_tenure = 4 + none_ / sequences_.size() / sequences_.size();
  const auto until = static_cast<std::uint32_t>(iteration_ + least_tenure + random_.below(least_tenure + 2));
  if (move.mode != old.mode)
    tabu_of(move.node, move.node) = until + static_cast<std::uint32_t>(random_.below(path_.size()));
  if (old.machine != kNoMachine) {
    std::vector<Node>& sequence = sequences_[old.machine];
    for (std::uint32_t i = old.place + 1; move.mode == old.mode && i <= move.place; ++i)
      tabu_of(move.node, sequence[i]) = until;
    for (std::uint32_t i = move.place; move.mode == old.mode && i < old.place; ++i)
      tabu_of(sequence[i], move.node) = until;
    sequence.erase(sequence.begin() + old.place);
  }
  set_mode(move.node, move.mode);
  const std::uint32_t machine = operations_[move.node].machine;
  if (machine != kNoMachine) sequences_[machine].insert(sequences_[machine].begin() + move.place, move.node);
  link(machine);
  if (machine != old.machine) link(old.machine);
  find_heads_and_tails();
}

Timetable TabuSearch::timetable() const {
  Timetable timetable{.cost = project_.cost_at_first + project_.cost_per_time * makespan_,
                      .is_feasible = true};
  for (Node node = 0; node < none_; ++node) {
    timetable.starts.add(operations_[node].head);
    timetable.modes.add(operations_[node].mode);
    timetable.cost += activity_of(node).modes[operations_[node].mode].cost;
  }
  return timetable;
}

/// A weighted mean of two schedules keeps every order on which they agree, and so the precedences.
void TabuSearch::begin_run() {
  constexpr std::size_t kElite = 8;
  const auto twin = std::ranges::find(elite_, run_best_.cost, &Timetable::cost);
  twin == elite_.end() ? elite_.emplace_back(run_best_) : * twin = run_best_;
  std::ranges::stable_sort(elite_, {}, &Timetable::cost);
  elite_.resize(std::min(elite_.size(), kElite));
  const std::size_t one = random_.below(elite_.size());
  Timetable blend = elite_[one];
  Timetable other =
      elite_[(one + 1 + random_.below(std::max<std::size_t>(1, elite_.size() - 1))) % elite_.size()];
  const double noise = ++runs_ < kElite || random_.chance(0.15) ? random_.between(0.2, 1) : 0.02;
  const double share = random_.between(0.3, 0.7);
  for (const ActivityId id : project_.activities.ids()) {
    blend.starts[id] +=
        share * (other.starts[id] - blend.starts[id]) + noise * makespan_ * random_.between(0, 0.5);
    for (const ActivityId earlier : project_.activities[id].predecessors)
      blend.starts[id] = std::max(blend.starts[id], blend.starts[earlier]);
    if (random_.chance(share)) blend.modes[id] = other.modes[id];
  }
  load(blend);
}

void TabuSearch::step() {
  constexpr int kMoves = 20;
  for (int i = 0; i < kMoves; ++i) {
    ++iteration_;
    find_moves();
    const Move move = chosen_.estimate < HUGE_VAL ? chosen_ : fallback_;
    if (move.estimate < HUGE_VAL) make(move);
    if (makespan_ < run_makespan_ - timeline::kTimeNoise) {
      run_best_ = timetable();
      run_makespan_ = makespan_;
      gained_at_ = iteration_;
    }
    if (run_best_.cost < best_.cost) best_ = run_best_;
    if (move.estimate == HUGE_VAL || iteration_ - gained_at_ > 10 * std::size_t{none_} + 100 * runs_)
      begin_run();
  }
}

}  // namespace skua::structure
