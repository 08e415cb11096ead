// Greedy runs with lookahead find a first plan. Then, for a bounded amount of work, the best plan is cut
// short at a random time and completed by a run that weighs its choices differently. In turns with that,
// its errands are dealt out anew.

#include "planner/search/drivers.h"
#include "planner/search/greedy_run.h"
#include "planner/search/reinsertion.h"
#include "support/random.h"

namespace skua::search {
namespace {

class Restarts {
 public:
  explicit Restarts(SearchSpace& space)
      : space_(space), cursor_(space.cursor()), run_(space), random_(space.stage.seed) {}

  Ending run() {
    if (!space_.stage.incumbent.empty()) {
      keep(replay(kInitialState, space_.stage.incumbent, true));
      // The guide measures the actions at its first estimate.
      run_.begin({.patience = 1, .max_lookahead = 0});
      run_.find_goal();
      improve(run_.work + space_.stage.improvement_work);
      return Ending::stopped;
    }
    run_.begin({.patience = space_.stage.patience, .max_lookahead = space_.stage.looks_ahead ? SIZE_MAX : 0});
    while (const std::optional<StateId> goal = run_.find_goal()) {
      // On a large task, a few estimates cost little beside the grounding that has been paid for already.
      constexpr std::size_t kExtraEstimates = 3;
      const Work spell =
          std::max(space_.stage.improvement_work, space_.stage.improves_as_long_again ? run_.work : 0);
      const Work limit = run_.work + spell + (spell > 0 ? kExtraEstimates * space_.evaluation(0).work() : 0);
      keep(*goal);
      const Next next = offer_best();
      if (space_.has_plan()) {
        if (next == Next::go_on) improve(limit);
        return Ending::stopped;
      }
      if (next == Next::stop) break;
    }
    return run_.is_exhausted() ? Ending::exhausted : Ending::gave_up;
  }

 private:
  /// The cursor is at the goal.
  void keep(StateId goal) {
    best_ = goal;
    best_cost_ = run_.cost();
    best_lateness_ = cursor_.lateness();
    std::vector<Edge> path;
    space_.store.path_to(goal, path);
    moves_.clear();
    for (const Edge edge : path) moves_.push_back(edge.move);
    untried_ = moves_.size();
  }

  bool is_better() {
    const double cost = run_.cost();
    const double tolerance = space_.task.source.cost_tolerance;
    return cost < best_cost_ - tolerance ||
           (cost <= best_cost_ + tolerance && cursor_.lateness() < best_lateness_);
  }

  /// Makes those of the moves that can be made, and stores the states if asked.
  StateId replay(StateId from, std::span<const Move> moves, bool stores) {
    cursor_.go_to(from, std::nullopt);
    for (const Move move : moves) {
      const bool is_made = cursor_.step(move);
      run_.work += is_made ? GreedyRun::kWorkOfStep : 2;
      if (is_made && stores) from = space_.store.add_waypoint(cursor_.state(), from, move);
    }
    return from;
  }

  /// Action elimination: leaves out one move and all that then cannot be made.
  void drop_needless_moves(std::size_t work_limit) {
    // Dropping a move leaves the states before it as they are, so one path serves the whole pass.
    std::vector<Edge> path;
    space_.store.path_to(best_, path);
    while (untried_ > 0 && run_.work < work_limit) {
      const std::size_t place = --untried_;
      const std::vector<Move> rest(moves_.begin() + static_cast<std::ptrdiff_t>(place) + 1, moves_.end());
      replay(path[place].parent, rest, false);
      if (cursor_.is_goal() && run_.cost() <= best_cost_) {
        keep(replay(path[place].parent, rest, true));
        untried_ = place;
      }
    }
  }

  /// A plan that is only shorter would not replace one of the same cost, so it is shortened beforehand.
  Next offer_best() {
    constexpr std::size_t kWorkForElimination = 300'000;
    drop_needless_moves(run_.work + kWorkForElimination);
    return space_.offer(best_);
  }

  void restart() {
    constexpr std::size_t kRestartPatience = 5;
    constexpr std::size_t kLookaheadDoublings = 7;
    std::vector<Move> prefix = moves_;
    cursor_.go_to(best_, std::nullopt);
    cursor_.sort_by_time(prefix);
    // A quarter of the restarts keep nothing, which is what undoes a poor opening.
    const double share = std::max(0.0, random_.between(-0.3, 0.9));
    prefix.resize(static_cast<std::size_t>(share * static_cast<double>(prefix.size())));
    space_.evaluation(0).guide().vary(random_.below(UINT32_MAX));
    const double bound = best_cost_ + 2 * space_.task.source.cost_tolerance;
    run_.begin({.root = replay(kInitialState, prefix, true),
                .patience = kRestartPatience,
                .max_lookahead = std::size_t{2} << random_.below(kLookaheadDoublings),
                .bound = space_.stage.prunes_by_cost ? bound : heuristics::kDeadEnd});
    if (const std::optional<StateId> goal = run_.find_goal(); goal && is_better()) keep(*goal);
  }

  void deal_errands(Work limit) {
    if (!reinsertion_) reinsertion_.emplace(space_);
    Reinsertion& dealer = *reinsertion_;
    dealer.work = run_.work;
    if (best_cost_ < dealt_from_) {
      std::vector<Move> moves = moves_;
      cursor_.go_to(best_, std::nullopt);
      cursor_.sort_by_time(moves);
      has_errands_ = dealer.adopt(std::move(moves));
    }
    while (has_errands_ && dealer.work < limit) {
      dealer.try_change(random_);
      if (dealer.cost() >= best_cost_ - space_.task.source.cost_tolerance) continue;
      const StateId end = replay(kInitialState, dealer.moves(), true);
      if (cursor_.is_goal() && is_better()) keep(end);
    }
    dealt_from_ = best_cost_;
    run_.work = dealer.work;
  }

  void improve(std::size_t limit) {
    constexpr std::size_t kLeastFutileRestarts = 12;
    constexpr std::size_t kWorkPerFutileRestart = 300'000;
    constexpr std::size_t kMostFutileRestarts = 4000;
    // Each plan that is offered is validated, so a brief search offers only its last.
    constexpr std::size_t kWorkBetweenOffers = 5'000'000;
    // A brief spell would be used up by getting ready to deal.
    const bool deals = space_.stage.improvement_work > kWorkPerSecond / 50;
    double dealing_share = 1;
    const std::size_t patience =
        kLeastFutileRestarts +
        std::min(space_.stage.improvement_work / kWorkPerFutileRestart, kMostFutileRestarts);
    double offered = best_cost_;
    std::size_t offered_at = run_.work;
    for (std::size_t futile = 0; run_.work < limit && futile < patience && space_.checkpoint();) {
      const double before = best_cost_;
      drop_needless_moves(limit);
      const Work restarted_at = run_.work;
      if (run_.work < limit) restart();
      const double restarted = best_cost_;
      const auto turn = static_cast<Work>(dealing_share * static_cast<double>(run_.work - restarted_at));
      if (deals && run_.work < limit) deal_errands(std::min(limit, run_.work + turn));
      // Whichever has gained lately gets more of the work.
      dealing_share = std::clamp(
          dealing_share * (best_cost_ < restarted ? 2 : 1) / (restarted < before ? 2 : 1), 1.0, 16.0);
      futile = best_cost_ < before ? 0 : futile + 1;
      if (best_cost_ >= offered || run_.work < offered_at + kWorkBetweenOffers) continue;
      if (offer_best() == Next::stop) return;
      offered = best_cost_;
      offered_at = run_.work;
    }
    if (best_cost_ < offered) offer_best();
  }

  SearchSpace& space_;
  Cursor& cursor_;
  GreedyRun run_;
  Random random_;
  std::optional<Reinsertion> reinsertion_;
  double dealt_from_ = heuristics::kDeadEnd;  ///< The cost of the best plan that `reinsertion_` knows.
  bool has_errands_ = false;
  StateId best_{};
  std::vector<Move> moves_;
  std::size_t untried_ = 0;  ///< Elimination works from the last move back, and has yet to try this many.
  double best_cost_ = 0;
  double best_lateness_ = 0;
};

}  // namespace

Ending restarts(SearchSpace& space) {
  return Restarts(space).run();
}

}  // namespace skua::search
