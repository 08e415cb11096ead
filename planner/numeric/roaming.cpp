// With real numbers, or stocks in the hundreds, a plateau of the estimate has no end, so a search that must
// fill it never leaves. This one keeps only one state for each coarse cell, and one for the most of each
// stock where that can be spent. From those it walks at random, by runs of one action, and estimates only
// what it keeps.

#include <algorithm>
#include <bitset>
#include <cmath>
#include <iterator>
#include <utility>

#include "planner/heuristics/subgoaling.h"
#include "planner/numeric/archive.h"
#include "planner/numeric/cells.h"
#include "planner/numeric/cycles.h"
#include "planner/numeric/finder.h"
#include "planner/numeric/relaxation.h"
#include "support/hash.h"
#include "support/ranges.h"

namespace skua::numeric {
namespace {

class Roaming final : public Finder {
 public:
  Roaming(const heuristics::Context& context, std::uint64_t seed, Cycles cycles)
      : budget_(context.budget),
        graph_(context.search_cache->get<heuristics::SubgoalGraph>(context.task, context.budget)),
        stocks_(context.search_cache->get<Stocks>(context.task, context.budget)),
        relaxation_(*graph_, heuristics::Subgoaling::Mode::additive, context.delta),
        trail_(context),
        cells_(context.task, *stocks_, context.budget),
        book_(*stocks_, context.ground.actions.size()),
        learns_cycles_(cycles == Cycles::repeated && !stocks_->all.empty()),
        random_(seed),
        visits_(context.task.layout.words),
        seen_in_(context.ground.fluents.size()),
        work_of_estimate_(work_of_estimate(*graph_)) {
    BudgetPoller poller(budget_);
    goal_ = contacts_of(context.ground.formulas, context.ground.goal);
    for (const ground::Operator& action : context.ground.actions) {
      poller.tick();
      Contacts& contacts =
          contacts_[contacts_.add(contacts_of(context.ground.formulas, action.precondition))];
      for (const ground::Effect& effect : action.effects)
        ground::for_each_write(effect,
                               [&](std::size_t variable) { contacts.writes.set(variable % kSignature); });
    }
    begin_round();
  }

  std::optional<Actions> step() override {
    constexpr std::size_t kMostBytes = std::size_t{48} << 20;
    constexpr Work kLeastPatience = kWorkPerSecond / 10;
    const Work patience = kLeastPatience * (rounds_ + 1) + 2 * (progress_at_ - round_began_at_);
    if (work() - progress_at_ > patience ||
        visits_.bytes() + 2 * by_cell_.bytes() + by_stock_.bytes() > kMostBytes)
      begin_round();
    work_ += 20;
    const bool is_by_stock = !by_stock_.empty() && random_.chance(0.75);
    origin_ = (is_by_stock ? by_stock_ : (random_.chance(0.5) ? by_next_goal_ : by_cell_)).draw(random_);
    trail_.begin_at(visits_.state_of(origin_));
    walk();
    if (!trail_.is_goal()) return std::nullopt;
    Actions plan = visits_.way_to(origin_);
    append(plan, std::span(trail_.actions()).subspan(origin_at_));
    return plan;
  }

  Work work() const override { return work_ + trail_.work() + cells_.work() + book_.work(); }

 private:
  static constexpr std::size_t kSignature = 251;
  static constexpr std::size_t kLongestWalk = 8;
  static constexpr std::uint32_t kLongestRun = 128;
  static constexpr double kChanceOfCycle = 0.05;

  /// Variables share the bits, so two actions may seem to touch that do not.
  struct Contacts {
    std::bitset<kSignature> reads;
    std::bitset<kSignature> writes;
    std::vector<ground::FluentId> stocks;  ///< That it needs.
  };

  Contacts contacts_of(const ground::Formulas& formulas, ground::ConditionId condition) const {
    Contacts contacts;
    formulas.for_each_leaf(condition, [&](ground::ConditionId /*id*/, const ground::Condition& leaf) {
      if (leaf.kind == ground::Condition::Kind::literal) {
        contacts.reads.set(ground::variable_of(leaf.fact) % kSignature);
        return;
      }
      for (const ground::FluentId fluent : formulas.fluents_in(leaf.term)) {
        contacts.reads.set(ground::variable_of(fluent) % kSignature);
        if (stocks_->sign_of(fluent) != 0) contacts.stocks.push_back(fluent);
      }
    });
    sort_unique(contacts.stocks);
    return contacts;
  }

  /// The elites may all be in dead ends, or the cells too coarse. The cycles that it has learnt stay.
  void begin_round() {
    fineness_ = static_cast<int>(rounds_++ % 3);
    round_began_at_ = progress_at_ = work();
    lowest_estimate_ = HUGE_VAL;
    visits_ = Visits(graph_->task.layout.words);
    by_cell_ = {};
    by_next_goal_ = {};
    by_stock_ = {};
    origin_ = visits_.add(trail_.start().state.data(), {}, {});
    for (Archive* each : {&by_cell_, &by_next_goal_}) each->keep(0, {}, origin_, heuristics::kHopeless);
  }

  void walk() {
    origin_at_ = 0;
    runs_.clear();
    // Most walks keep to one thread of cause and effect, as the moves of one agent are.
    const bool is_coherent = random_.chance(0.75);
    trail_.list_applicable(applicable_);
    for (std::size_t left = 1 + random_.below(kLongestWalk); left > 0 && !applicable_.empty(); --left) {
      const ground::ActionId action = choose(is_coherent);
      const std::span<const Run> cycle = book_.draw(action, random_);
      if (!cycle.empty() && random_.chance(kChanceOfCycle)) {
        book_.repeat(cycle, trail_, random_);
        runs_.clear();
        ++left;
      } else {
        take({action, run_length()});
      }
      trail_.list_applicable(applicable_);
      follow_forced_moves();
      if (learns_cycles_ && repeat_new_cycle()) trail_.list_applicable(applicable_);
      if (trail_.is_goal() || !offer()) return;
    }
  }

  ground::ActionId choose(bool is_coherent) {
    work_ += 6 + applicable_.size();
    following_.clear();
    if (is_coherent && !runs_.empty()) {
      const ground::ActionId last = runs_.back().action;
      std::ranges::copy_if(applicable_, std::back_inserter(following_), [&](ground::ActionId action) {
        return action != last && (contacts_[action].reads & contacts_[last].writes).any();
      });
    }
    const Actions& options = following_.empty() ? applicable_ : following_;
    return options[random_.below(options.size())];
  }

  std::uint32_t run_length() {
    const std::size_t most = random_.one_of<std::size_t>({1, 1, 2, 4, 8, 32, kLongestRun, kLongestRun});
    return static_cast<std::uint32_t>(most - random_.below((most + 1) / 2));
  }

  void take(Run run) {
    if (learns_cycles_) {
      marks_.resize(std::max(marks_.size(), runs_.size() + 1));
      trail_.mark(marks_[runs_.size()]);
    }
    runs_.push_back(run);
    take_run(trail_, run);
  }

  /// A state with no choice is not worth keeping.
  void follow_forced_moves() {
    for (std::size_t moves = 0; moves < kLongestRun && applicable_.size() == 1 && !trail_.is_goal();
         ++moves) {
      take({applicable_.front(), 1});
      trail_.list_applicable(applicable_);
    }
  }

  bool repeat_new_cycle() {
    const dynamics::StateView now = trail_.state();
    const std::uint64_t facts = stocks_->hash_facts(now);
    for (std::size_t first = runs_.size() - std::min(runs_.size(), kLongestWalk); first + 1 < runs_.size();
         ++first) {
      const dynamics::StateView then = trail_.state_at(marks_[first]);
      work_ += 2;
      if (stocks_->hash_facts(then) != facts) continue;
      work_ += stocks_->all.size() / 4;
      const auto has_grown = [&](ground::FluentId stock) {
        return stocks_->amount_of(stock, now) > stocks_->amount_of(stock, then);
      };
      const std::span<const Run> cycle = std::span(runs_).subspan(first);
      if (trail_.is_goal() || std::ranges::none_of(stocks_->all, has_grown) || !book_.learn(cycle, trail_))
        continue;
      book_.repeat(cycle, trail_, random_);
      runs_.clear();
      return true;
    }
    return false;
  }

  /// Keeps the present state wherever it is the best. False if the walk should not go on.
  bool offer() {
    constexpr std::size_t kDepthPerRound = 10'000;
    const dynamics::StateView state = trail_.state();
    const std::size_t depth = visits_.depth_of(origin_) + trail_.actions().size() - origin_at_;
    if (applicable_.empty() || depth > kDepthPerRound * rounds_) return false;
    const std::uint64_t facts = stocks_->hash_facts(state);
    find_records(facts, depth);
    Archive::Merit merit{0, depth};
    for (const ground::FluentId stock : stocks_->all) merit.amount += stocks_->amount_of(stock, state);
    const std::uint64_t cell = mix_hash(facts, cells_.hash(state, fineness_));
    const bool is_best_in_cell = by_cell_.would_keep(cell, merit);
    work_ += 10 + stocks_->all.size() / 4;
    if (!is_best_in_cell && records_.empty()) return true;

    budget_.check();
    work_ += work_of_estimate_;
    const double estimate = relaxation_.estimate(state);
    if (estimate == heuristics::kDeadEnd) return false;
    if (estimate < lowest_estimate_) progress_at_ = work();
    lowest_estimate_ = std::min(lowest_estimate_, estimate);
    work_ += 40 * (1 + records_.size());
    origin_ = visits_.add(state.words(), origin_, std::span(trail_.actions()).subspan(origin_at_));
    origin_at_ = trail_.actions().size();
    if (is_best_in_cell) {
      by_cell_.keep(cell, merit, origin_, estimate);
      by_next_goal_.keep(cell, merit, origin_, way_to_next_goal());
    }
    for (const auto& [niche, amount] : records_) by_stock_.keep(niche, {amount, depth}, origin_, estimate);
    return true;
  }

  /// Between two goals the sum of their costs is flat. This ranks by the goals that are left, and then by the
  /// nearest.
  double way_to_next_goal() const {
    constexpr float kFarthest = 1e6;
    double unmet = 0;
    float nearest = kFarthest;
    for (const heuristics::NodeId goal : goals_of(*graph_)) {
      if (relaxation_.cost_of(goal) == 0) continue;
      ++unmet;
      nearest = std::min(nearest, relaxation_.cost_of(goal));
    }
    return unmet * kFarthest + nearest;
  }

  /// Among the stocks that the goal or an applicable action needs.
  void find_records(std::uint64_t facts, std::size_t depth) {
    records_.clear();
    ++offers_;
    const auto look_at = [&](const Contacts& contacts) {
      for (const ground::FluentId stock : contacts.stocks) {
        if (std::exchange(seen_in_[stock], offers_) == offers_) continue;
        work_ += 4;
        const std::uint64_t niche = mix_hash(facts, index(stock));
        const double amount = stocks_->amount_of(stock, trail_.state());
        if (by_stock_.would_keep(niche, {amount, depth})) records_.emplace_back(niche, amount);
      }
    };
    look_at(goal_);
    for (const ground::ActionId action : applicable_) look_at(contacts_[action]);
  }

  const Budget& budget_;
  std::shared_ptr<const heuristics::SubgoalGraph> graph_;
  std::shared_ptr<const Stocks> stocks_;
  heuristics::Subgoaling relaxation_;
  Trail trail_;
  Cells cells_;
  CycleBook book_;
  bool learns_cycles_;
  Random random_;
  IdVector<ground::ActionId, Contacts> contacts_;
  Contacts goal_;

  Visits visits_;
  Archive by_cell_;
  Archive by_next_goal_;  ///< The same states in another order.
  Archive by_stock_;
  std::size_t rounds_ = 0;
  int fineness_ = 0;
  double lowest_estimate_ = HUGE_VAL;
  Work round_began_at_ = 0;
  Work progress_at_ = 0;

  VisitId origin_{};           ///< The last state of the walk that was kept,
  std::size_t origin_at_ = 0;  ///< and its place on the trail.
  std::vector<Run> runs_;
  std::vector<Trail::Mark> marks_;  ///< Before each run.
  Actions applicable_;
  Actions following_;
  std::vector<std::pair<std::uint64_t, double>> records_;
  std::uint64_t offers_ = 0;
  IdVector<ground::FluentId, std::uint64_t> seen_in_;

  Work work_of_estimate_;
  Work work_ = 0;
};

}  // namespace

std::unique_ptr<Finder> make_roaming(const heuristics::Context& context, std::uint64_t seed, Cycles cycles) {
  return std::make_unique<Roaming>(context, seed, cycles);
}

}  // namespace skua::numeric
