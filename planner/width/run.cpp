#include "planner/width/run.h"

#include <algorithm>
#include <utility>

#include "support/ranges.h"

namespace skua::width {
namespace {

/// The places of the keys in an edge's row.
enum Key : std::uint8_t {
  kLeft,
  kEstimate,
  kWidthThenLeft,
  kWidthThenEstimate,
  kLeftThenWidth,
  kReached,
  kKeys
};

search::OpenListSpec queues_for(const Options& options, std::size_t boost) {
  if (!options.is_guided) return {.alternatives = {{kWidthThenLeft, kReached}, {kLeftThenWidth, kReached}}};
  return {.alternatives = {{.key = kEstimate, .is_for_preferred = true},
                           {.key = kLeft, .tie_break = kEstimate, .is_for_preferred = true},
                           {kWidthThenEstimate, kLeft},
                           {kWidthThenLeft, kEstimate}},
          .boost = boost};
}

/// One key that orders by two numbers, of which the second is below `seconds`.
float then(std::uint32_t first, std::uint32_t second, std::uint32_t seconds) {
  return static_cast<float>(first) * static_cast<float>(seconds) + static_cast<float>(second);
}

}  // namespace

Run::Run(const search::TransitionSystem& system, const dynamics::CompiledTask& task, const Survey& survey,
         const Options& options, std::size_t boost, Agenda agenda, Nogoods& nogoods, const Budget& budget,
         search::Statistics& statistics)
    : task_(task),
      survey_(survey),
      options_(options),
      agenda_(std::move(agenda)),
      nogoods_(nogoods),
      statistics_(statistics),
      work_(statistics.work),
      poller_(budget),
      random_(options.seed),
      store_(task, search::Keys::rounded, budget),
      cursor_(system.make_cursor(store_, budget)),
      machine_(task.code, task.layout),
      plan_(survey.graph, task, options.seed, work_),
      features_(survey.graph, task),
      by_count_(features_.words(), work_),
      by_estimate_(features_.words(), work_),
      open_(search::make_open_list(queues_for(options, boost))),
      awaited_(2 * task.layout.fact_words),
      differs_(kKeys, true),
      begun_at_(work_),
      progressed_at_(work_) {
  constexpr Work kWorkOfBeginning = 5000;
  work_ += kWorkOfBeginning + survey.graph.size() / 4 + task.actions.size() / 4;
}

std::size_t Run::bytes() const {
  return store_.peak_bytes() + open_->bytes() +
         edges_.size() * (sizeof(search::Edge) + sizeof(std::uint32_t)) +
         standings_.size() * sizeof(Standing) + awaited_of_states_.size() * sizeof(Word) + by_count_.bytes() +
         by_estimate_.bytes();
}

void Run::load(StateId id) {
  here_ = standings_[id];
  std::copy_n(awaited_of_states_.data() + index(id) * awaited_.size(), awaited_.size(), awaited_.begin());
}

/// For a successor of the state that is loaded.
Run::Standing Run::standing_of(const Word* state) {
  const std::size_t words = task_.layout.fact_words;
  Standing next{agenda_.count_left(state), here_.reached, here_.estimate};
  for (std::size_t i = 0; i < words; ++i) {
    next.left += count_of((awaited_[i] & ~state[i]) | (survey_.false_goals[i] & state[i]));
    next.reached += count_of(awaited_[words + i] & state[i]);
  }
  if (!survey_.other_goals.empty()) machine_.load(state);
  for (const ground::ConditionId goal : survey_.other_goals) next.left += machine_.holds(goal) ? 0 : 1;
  if (next.left < here_.left) next.reached = 0;
  work_ += 1 + words / 4 + 2 * survey_.other_goals.size();
  return next;
}

std::optional<StateId> Run::take_first() {
  // Pairs cost the product of the features that hold and those that might.
  constexpr std::size_t kMostWordsOfPairs = 40'000;
  is_exhausted_ = !cursor_->go_to_start();
  if (is_exhausted_) return std::nullopt;
  features_.read(cursor_->state(), own_features_);
  std::size_t held = 0;
  for (const Word word : own_features_) held += count_of(word);
  by_count_.counts_pairs = options_.counts_pairs && held * features_.words() <= kMostWordsOfPairs;
  by_estimate_.counts_pairs = by_count_.counts_pairs;
  here_.left = UINT32_MAX;
  if (options_.counts_landmarks) std::ranges::copy(survey_.landmarks, awaited_.begin());
  return store_.insert(cursor_->state(), store_.hash(cursor_->state()), {}, {}).id;
}

/// Leaves the cursor at the state, and loads its parent.
std::optional<StateId> Run::take_next() {
  std::optional<std::uint32_t> item = std::exchange(edge_to_goal_, std::nullopt);
  if (!item) item = open_->pop(is_taken_);
  is_exhausted_ = !item;
  if (!item) return std::nullopt;
  is_taken_[*item] = true;
  work_ += 60 + task_.layout.words / 2;
  const auto [parent, move] = edges_[*item];
  if (!cursor_->go_to(parent, move)) return std::nullopt;
  const auto [id, is_new] = store_.insert(cursor_->state(), store_.hash(cursor_->state()), parent, move);
  if (!is_new) return std::nullopt;
  load(parent);
  return id;
}

/// For the state at the cursor. False for a dead end.
bool Run::estimate(bool has_fallen) {
  // Unguided, relaxed plans get at most half of the work. Where the count has not fallen they only find
  // nogoods, and get a tenth.
  if (!options_.is_guided && work_on_plans_ * (has_fallen ? 2 : 10) > work_ - begun_at_) return true;
  const Work before = work_;
  const std::optional<std::uint32_t> steps =
      plan_.find(cursor_->state(), agenda_.postponed(cursor_->state()));
  if (!steps) nogoods_.learn(survey_.graph, plan_);
  work_on_plans_ += work_ - before;
  here_.estimate = steps.value_or(0);
  if (has_fallen) std::ranges::copy(plan_.subgoals(), awaited_.data() + task_.layout.fact_words);
  return steps.has_value();
}

/// Finds the standing of the state at the cursor, and loads it. False for a dead end.
bool Run::settle(StateId id) {
  const Word* state = cursor_->state();
  const Standing before = std::exchange(here_, standing_of(state));
  const std::size_t words = task_.layout.fact_words;
  const bool is_alive = !survey_.mutexes.is_dead_end({task_.layout, state}, work_) &&
                        !nogoods_.rule_out(state) && estimate(here_.left < before.left);
  for (std::size_t i = 0; i < words; ++i) {
    awaited_[i] &= ~state[i];
    awaited_[words + i] &= ~state[i];
  }
  standings_.add(here_);
  append(awaited_of_states_, awaited_);
  if (!is_alive) return false;
  features_.read(state, own_features_);
  if (id == search::kInitialState) by_count_.note(here_.kind(), own_features_, nullptr);
  if (options_.is_guided && (id == search::kInitialState || here_.estimate != before.estimate))
    by_estimate_.note(here_.estimate, own_features_, nullptr);
  if (here_.left < lowest_.left) nearest_.assign(state, state + words);
  if (here_.left < lowest_.left || (options_.is_guided && here_.estimate < lowest_.estimate)) {
    lowest_.left = std::min(lowest_.left, here_.left);
    lowest_.estimate = std::min(lowest_.estimate, here_.estimate);
    progressed_at_ = work_;
    open_->note_progress();
  }
  return true;
}

void Run::visit(std::size_t place, const Word* state, bool is_goal) {
  work_ += 4 + task_.layout.words / 8 + features_.work();
  const Move move = moves_[place];
  if (is_goal && !edge_to_goal_) {
    edge_to_goal_ = static_cast<std::uint32_t>(edges_.size());
    return edges_.push_back({current_, move});
  }
  if (options_.is_guided && store_.find(state, store_.hash(state))) return;
  if (nogoods_.rule_out(state)) return;
  Successor next{move, standing_of(state), Width::more, Width::more, false};
  features_.read(state, next_features_);
  next.by_count = by_count_.note(next.standing.kind(), next_features_,
                                 next.standing.kind() == here_.kind() ? &own_features_ : nullptr);
  if (options_.is_guided) {
    work_ += 12 + task_.layout.words / 4;
    next.by_estimate = by_estimate_.note(here_.estimate, next_features_, &own_features_);
    const std::optional<ActionId> action = dynamics::action_of(move);
    next.is_preferred = !action || plan_.has(*action) || next.standing.left < here_.left;
  } else if (next.by_count == Width::more) {
    has_dropped_states_ = true;
    return;
  }
  successors_.push_back(next);
}

void Run::open(StateId parent, bool preferred) {
  constexpr std::uint32_t kWidths = 3;
  constexpr std::uint32_t kCounts = 1 << 20;
  const auto first = static_cast<std::uint32_t>(edges_.size());
  keys_.clear();
  for (const auto& [move, standing, by_count, by_estimate, is_preferred] : successors_) {
    if (is_preferred != preferred) continue;
    edges_.push_back({parent, move});
    keys_.insert(keys_.end(), {static_cast<float>(standing.left), static_cast<float>(standing.estimate),
                               then(static_cast<std::uint32_t>(by_count), standing.left, kCounts),
                               then(static_cast<std::uint32_t>(by_estimate), standing.estimate, kCounts),
                               then(standing.left, static_cast<std::uint32_t>(by_count), kWidths),
                               -static_cast<float>(standing.reached)});
  }
  const auto last = static_cast<std::uint32_t>(edges_.size());
  work_ += 8 * Work{last - first};
  open_->push({first, last, preferred, keys_, differs_});
}

void Run::expand(StateId id) {
  ++statistics_.expanded;
  cursor_->list_moves(search::Waits::short_only, moves_);
  work_ += 20 + 3 * moves_.size() + std::min<Work>(task_.actions.size() / 16, 600);
  std::erase_if(moves_, [&](Move move) {
    const std::optional<ActionId> action = dynamics::action_of(move);
    return action && survey_.is_useless(*action);
  });
  shuffle(moves_, random_);
  successors_.clear();
  current_ = id;
  cursor_->generate(moves_, *this);
  if (options_.is_guided) open(id, true);
  open(id, false);
  is_taken_.resize(edges_.size());
}

std::optional<std::vector<Move>> Run::step() {
  poller_.tick();
  std::optional<std::vector<Move>> moves;
  if (const std::optional<StateId> id = store_.size() == 0 ? take_first() : take_next()) {
    ++statistics_.stored;
    const bool is_alive = settle(*id);
    if (cursor_->is_goal()) {
      current_ = *id;
      std::vector<search::Edge> path;
      store_.path_to(*id, path);
      moves.emplace();
      for (const search::Edge edge : path) moves->push_back(edge.move);
    } else if (is_alive) {
      expand(*id);
    }
  }
  const Work so_far = cursor_->work();
  work_ += so_far - std::exchange(cursor_work_, so_far);
  return moves;
}

std::vector<Move> Run::shortened(std::vector<Move> moves, Work most_work) {
  // Dropping a move leaves the states before it as they are, so one path serves the whole pass.
  std::vector<search::Edge> path;
  store_.path_to(current_, path);
  std::vector<Move> rest;
  const Work end = work_ + most_work;
  for (std::size_t place = path.size(); place-- > 0 && work_ < end;) {
    poller_.tick();
    if (!cursor_->go_to(path[place].parent, std::nullopt)) break;
    rest.clear();
    for (const Move move : std::span(moves).subspan(place + 1)) {
      if (cursor_->step(move)) rest.push_back(move);
    }
    work_ += (moves.size() - place) * (3 + task_.layout.words / 8);
    if (!cursor_->is_goal()) continue;
    moves.resize(place);
    append(moves, rest);
  }
  return moves;
}

}  // namespace skua::width
