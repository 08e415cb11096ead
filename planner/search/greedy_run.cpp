#include "planner/search/greedy_run.h"

namespace skua::search {
namespace {

constexpr int kMostFutileWalks = 4;

}  // namespace

GreedyRun::GreedyRun(SearchSpace& space)
    : space_(space),
      cursor_(space.cursor()),
      evaluation_(space.evaluation(0)),
      all_(space.stage.evaluators.size(), true),
      none_(all_.size(), false),
      estimates_(all_.size()) {}

void GreedyRun::begin(const Setting& setting) {
  setting_ = setting;
  first_state_ = setting.root == kInitialState && space_.store.size() == 1 ? 0 : space_.store.size();
  stalled_ = 0;
  is_exhausted_ = false;
  nearest_on_walk_ = heuristics::kDeadEnd;
  open_ = make_open_list(space_.stage.open_list);
  edges_.clear();
  is_taken_.clear();
  lowest_.assign(all_.size(), heuristics::kDeadEnd);
  next_ = cursor_.go_to(setting.root, std::nullopt) ? std::optional(setting.root) : std::nullopt;
}

double GreedyRun::cost() {
  const std::optional<double> metric = cursor_.metric_in(cursor_.state());
  return metric && !std::isnan(*metric) ? *metric : cursor_.time();
}

/// Stores the state at the cursor, with the waypoints before it, unless the run has met it in as good a way.
std::optional<StateId> GreedyRun::admit(StateId parent, Move move) {
  StateStore& store = space_.store;
  const Word* state = cursor_.state();
  const std::uint32_t hash = store.hash(state);
  const std::optional<StateId> known = store.find(state, hash);
  visits_.resize(store.size());
  Visit visit{space_.stage.reopenings > 0 ? static_cast<float>(cursor_.lateness()) : 0, 0};
  // Whether a state is a goal may depend on its schedule, so a goal is never a duplicate.
  if (known && index(*known) >= first_state_ && !cursor_.is_goal()) {
    const Visit before = visits_[index(*known)];
    const bool is_worth_it =
        space_.stage.reopens_any ? visit.lateness != before.lateness : visit.lateness < before.lateness;
    if (!is_worth_it || before.reopenings == space_.stage.reopenings) return std::nullopt;
    visit.reopenings = before.reopenings + 1;
  }
  for (std::size_t i = 0; i + 1 < walked_.size(); ++i)
    parent = store.add_waypoint(&waypoints_[i * space_.task.layout.words], parent, walked_[i]);
  visits_.resize(store.size());
  visits_.push_back(visit);
  return known ? store.supersede(state, hash, parent, move) : store.insert(state, hash, parent, move).id;
}

bool GreedyRun::expand(StateId id) {
  ++stalled_;
  space_.count_expansion();
  const bool is_alive = evaluation_.evaluate(state(), all_, estimates_, cursor_.path());
  work += evaluation_.work() + 10 * kWorkOfStep;
  if (!is_alive) return false;
  bool has_progressed = false;
  for (std::size_t i = 0; i < lowest_.size(); ++i) {
    has_progressed |= !space_.stage.evaluators[i].has_history && estimates_[i] < lowest_[i];
    lowest_[i] = std::min(lowest_[i], estimates_[i]);
  }
  if (has_progressed) {
    open_->note_progress();
    stalled_ = 0;
  }

  cursor_.list_moves(Waits::short_only, moves_);
  candidates_.clear();
  for (const Move move : moves_) candidates_.push_back({move});
  evaluation_.prefer(candidates_);
  if (edges_.size() + candidates_.size() >= UINT32_MAX) throw Stopped(StopReason::memory);
  for (const bool preferred : {true, false}) {
    const auto first = static_cast<std::uint32_t>(edges_.size());
    for (const auto& [move, is_preferred] : candidates_) {
      if (is_preferred == preferred) edges_.push_back({id, move});
    }
    // All the edges share their state's estimates, so one row of them is enough.
    keys_.clear();
    for (const double estimate : estimates_) keys_.push_back(narrowed(estimate));
    open_->push({first, static_cast<std::uint32_t>(edges_.size()), preferred, keys_, none_});
  }
  is_taken_.resize(edges_.size());
  return true;
}

bool GreedyRun::take(ground::ActionId action) {
  work += 2 * kWorkOfStep;
  if (!cursor_.step(dynamics::move_of(action))) return false;
  walked_.push_back(dynamics::move_of(action));
  waypoints_.insert(waypoints_.end(), cursor_.state(), cursor_.state() + space_.task.layout.words);
  has_met_goal_ = cursor_.is_goal();
  return true;
}

std::optional<StateId> GreedyRun::look_ahead(StateId id) {
  if (setting_.max_lookahead > 0) evaluation_.guide().look_ahead(*this);
  const std::optional<StateId> reached =
      !walked_.empty() && cost() < setting_.bound ? admit(id, walked_.back()) : std::nullopt;
  walked_.clear();
  waypoints_.clear();
  has_met_goal_ = false;
  return reached;
}

std::optional<StateId> GreedyRun::pop() {
  while (const std::optional<std::uint32_t> item = open_->pop(is_taken_)) {
    is_taken_[*item] = true;
    work += 3 * kWorkOfStep;
    const Edge edge = edges_[*item];
    if (!cursor_.go_to(edge.parent, edge.move) || cost() >= setting_.bound) continue;
    if (const std::optional<StateId> id = admit(edge.parent, edge.move)) return id;
  }
  return std::nullopt;
}

std::optional<StateId> GreedyRun::step() {
  const std::optional<StateId> id = next_ ? std::exchange(next_, std::nullopt) : pop();
  is_exhausted_ = !id;
  if (!id || cursor_.is_goal()) return id;
  if (!expand(*id)) return std::nullopt;
  // Walks follow one another, even uphill, until several in a row have come no nearer to the goal.
  futile_walks_ = estimates_.front() < nearest_on_walk_ ? 0 : futile_walks_ + 1;
  nearest_on_walk_ = std::min(nearest_on_walk_, estimates_.front());
  if (futile_walks_ <= kMostFutileWalks) next_ = look_ahead(*id);
  if (!next_) nearest_on_walk_ = heuristics::kDeadEnd;
  return std::nullopt;
}

}  // namespace skua::search
