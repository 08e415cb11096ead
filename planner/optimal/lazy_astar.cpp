#include "planner/optimal/lazy_astar.h"

#include <cassert>

namespace skua::optimal {

LazyAStar::LazyAStar(Guide& guide, Care care, dynamics::Simulator& simulator, search::Keys keys,
                     const Budget& budget, Work& work)
    : guide_(guide),
      care_(care),
      simulator_(simulator),
      layout_(simulator.task().layout),
      poller_(budget),
      budget_(budget),
      work_(work),
      tolerance_(guide.task().source.cost_tolerance),
      grain_(tolerance_ > 0 ? std::ldexp(1, std::ilogb(tolerance_ / 8)) : 0),
      key_words_(guide.has_symmetries() ? layout_.key_words : 0),
      record_words_(key_words_ + layout_.words),
      store_(simulator.task(), record_words_, keys, budget),
      records_(record_words_) {
  if (!simulator_.reset()) return;
  store_.insert(records_.data(), write_record(records_.data()), search::kInitialState, dynamics::Move::wait);
  const double estimate = guide_.quick_estimate(simulator_.state());
  nodes_.push_back({simulator_.cost().value_or(0), estimate, guide_.version(), simulator_.is_goal()});
  bound_ = nodes_.front().cost + estimate;
  open(search::kInitialState, HUGE_VAL);
}

std::uint32_t LazyAStar::write_record(dynamics::Word* record) {
  simulator_.store(record + key_words_);
  if (key_words_ > 0) {
    std::copy_n(record + key_words_, key_words_, record);
    guide_.minimise(record);
  }
  return store_.hash(record);
}

void LazyAStar::open(StateId id, double cost_to_beat) {
  const Node& node = nodes_[index(id)];
  const double total = node.cost + node.estimate;
  if (is_too_dear(total, cost_to_beat)) return;
  const double estimate = std::min<double>(node.estimate, std::numeric_limits<float>::max());
  // A goal goes before the states that only free steps may part from one.
  open_.push({grain_ > 0 ? std::nearbyint(total / grain_) * grain_ : total,
              node.is_goal ? -1.0F : static_cast<float>(estimate), id});
}

bool LazyAStar::looks_worse(Node& node, StateView state) {
  if (node.is_goal) return false;
  const double before = node.estimate;
  if (node.version != guide_.version()) node.estimate = std::max(before, guide_.quick_estimate(state));
  if (node.estimate <= before + grain_ && !std::exchange(node.has_had_care, true))
    node.estimate = guide_.careful_estimate(state, care_, node.estimate);
  node.version = guide_.version();
  return node.estimate > before + grain_;
}

std::optional<dynamics::Course> LazyAStar::step(double cost_to_beat) {
  constexpr Work kWorkOfTurn = 50;
  if (is_over(cost_to_beat)) return std::nullopt;
  const StateId id = open_.pop().id;
  work_ += kWorkOfTurn;
  Node& node = nodes_[index(id)];
  const StateView state = view(store_.read(id, unpacked_));
  std::optional<dynamics::Course> found;
  if (!node.is_superseded) {
    if (looks_worse(node, state)) {
      open(id, cost_to_beat);
    } else {
      if (node.is_goal) found = course_to(id);
      expand(id, state, cost_to_beat);
    }
  }
  if (!open_.empty()) {
    const Node& next = nodes_[index(open_.peek().id)];
    bound_ = std::max(bound_, next.cost + next.estimate);
  }
  return found;
}

void LazyAStar::expand(StateId id, StateView state, double cost_to_beat) {
  constexpr std::size_t kWordsWorthChecking = 1 << 17;
  const Node& node = nodes_[index(id)];
  const Work before = simulator_.work();
  ++expanded_;
  simulator_.load(state.words());
  simulator_.find_applicable(actions_);
  work_ += actions_.size() + simulator_.task().actions.size() / 16;
  guide_.prune(state, node.is_goal, actions_);
  if (const std::size_t words = actions_.size() * record_words_; words > records_.size()) {
    if (words >= kWordsWorthChecking) budget_.check_room_for(words * sizeof(dynamics::Word));
    records_.resize(words);
  }
  // All the successors are made first, so that their places in the store are fetched meanwhile.
  successors_.clear();
  for (const ActionId action : actions_) {
    poller_.tick();
    simulator_.load(state.words());
    if (!simulator_.make(dynamics::move_of(action))) continue;
    const double cost = simulator_.cost().value_or(node.cost + 1);
    if (is_too_dear(cost, cost_to_beat)) continue;
    const std::uint32_t hash = write_record(&records_[successors_.size() * record_words_]);
    store_.prefetch(hash);
    successors_.push_back({action, hash, cost, simulator_.is_goal()});
  }
  for (const Successor& successor : successors_) store_.prefetch_match(successor.hash);
  for (std::size_t i = 0; i < successors_.size(); ++i)
    add(id, successors_[i], &records_[i * record_words_], cost_to_beat);
  work_ += simulator_.work() - before + successors_.size() * (8 + record_words_ / 4);
}

void LazyAStar::add(StateId parent, const Successor& successor, const dynamics::Word* record,
                    double cost_to_beat) {
  const dynamics::Move move = dynamics::move_of(successor.action);
  auto [id, is_new] = store_.insert(record, successor.hash, parent, move);
  Node node{successor.cost, 0, guide_.version(), successor.is_goal};
  if (is_new) {
    if (!node.is_goal) node.estimate = guide_.quick_estimate(view(record));
  } else {
    Node& known = nodes_[index(id)];
    if (successor.cost >= known.cost - tolerance_) return;
    node = {successor.cost, known.estimate, known.version, successor.is_goal, known.has_had_care};
    known.is_superseded = true;
    id = store_.supersede(record, successor.hash, parent, move);
  }
  // One step brings the goal nearer by no more than it costs.
  const Node& from = nodes_[index(parent)];
  if (!node.is_goal) node.estimate = std::max(node.estimate, from.estimate - (node.cost - from.cost));
  assert(index(id) == nodes_.size() && "each stored state has a node");
  nodes_.push_back(node);
  work_ += 20 + record_words_ / 2;
  open(id, cost_to_beat);
}

dynamics::Course LazyAStar::course_to(StateId id) const {
  std::vector<search::Edge> path;
  store_.path_to(id, path);
  dynamics::Course course{{}, static_cast<double>(path.size()), nodes_[index(id)].cost};
  for (const search::Edge edge : path)
    course.steps.push_back({static_cast<double>(course.steps.size() + 1), static_cast<ActionId>(edge.move)});
  return course;
}

Sample LazyAStar::sample(Random& random) {
  assert(store_.size() > 0 && "the first state is alive");
  const StateId id = store_.parent_of(static_cast<StateId>(random.below(store_.size())));
  const dynamics::Word* words = view(store_.read(id, unpacked_)).words();
  return {words, words + layout_.words};
}

}  // namespace skua::optimal
