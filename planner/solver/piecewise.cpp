#include "planner/solver/piecewise.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "planner/pddl/traversal.h"
#include "planner/pieces/excerpt.h"
#include "planner/solver/solver.h"
#include "support/ranges.h"

namespace skua::solver {
namespace {

using pieces::GoalId;
using pieces::KindId;

Options options_for_piece(const Options& whole) {
  Options options{.time = whole.time, .max_refinements = 0, .threads = 1, .parameters = whole.parameters};
  options.memory_bytes = whole.memory_bytes;
  options.parameters.pieces_share = 0;
  // A grounding cannot be left midway, and there will be many.
  constexpr double kLargePiece = 15'000;
  options.parameters.large_task = kLargePiece;
  return options;
}

/// Says when to try again for what has failed before: ever less often while it keeps failing.
class Backoff {
 public:
  void note_failure() {
    wait_ = 2 * wait_ + 1;
    waited_ = 0;
  }
  bool is_due() {
    if (++waited_ <= wait_) return false;
    waited_ = 0;
    return true;
  }

 private:
  std::size_t wait_ = 0;
  std::size_t waited_ = 0;
};

class Piecewise final : public Subsolver {
 public:
  Piecewise(const Setting& setting, const Options& options)
      : Subsolver(setting), options_(options_for_piece(options)) {}

 private:
  static constexpr int kMostWidth = 4;

  /// One way through all the goals, from the initial state.
  struct Pass {
    Pass(const pieces::Survey& survey, double epsilon, std::size_t most_goals, Random& random,
         const Budget& budget)
        : ledger(survey, epsilon, budget),
          cutter(survey, ledger, random, budget),
          excerpts(survey, ledger),
          largest(most_goals),
          size(most_goals),
          good_size(most_goals) {}

    void protect(GoalId goal) {
      cutter.note_reached(goal);
      excerpts.protect(goal);
    }

    pieces::Ledger ledger;
    pieces::Cutter cutter;
    pieces::Excerpts excerpts;
    std::size_t largest;
    std::size_t size;       ///< The most goals of the next piece.
    std::size_t good_size;  ///< What that was before the present goal began to fail.
    int width = 0;
    bool has_narrowed = false;
    Backoff larger;
    Backoff narrower;
    std::size_t next = 0;  ///< The goals before this place in the order hold.
    std::size_t pieces = 0;
    std::size_t failures = 0;
    Work counted = 0;
  };

  struct Try {
    Try(pieces::Piece of, const pddl::Task& task, const Options& options, const Budget& budget)
        : piece(std::move(of)), model(task, options.time, std::nullopt), solver(model, options, budget) {}

    pieces::Piece piece;
    model::Model model;
    Solver solver;
    Work work = 0;
    Work grounding_work = 0;
  };

  bool is_improving() const { return setting().plans_wanted > 0; }
  double urgency() const override { return 1 / (std::pow(1 + dead_ends_, 2) + failures_in_row_ / 2.0); }

  void step() override {
    constexpr Work kWorkOfStep = 100;
    statistics.work += kWorkOfStep;
    if (!pass_) return begin_pass();
    Pass& pass = *pass_;
    const Work spent = pass.ledger.tables.work + pass.cutter.work();
    statistics.work += spent - std::exchange(pass.counted, spent);
    try_ ? go_on_trying(pass) : begin_try(pass);
  }

  void begin_pass() {
    constexpr Work kWorkPerInitialAtom = 100;
    const pddl::Task& task = setting().model.task();
    statistics.work += kWorkPerInitialAtom * (task.problem.facts.size() + task.problem.values.size());
    if (!survey_) survey_ = pieces::Survey::of(task, setting().budget);
    if (!survey_) return finish();
    auto most_goals = static_cast<std::size_t>(setting().tuning.piece_goals);
    if (is_improving() && passes_ > 0) most_goals = 1 + most_goals / 2 + random_.below(2 * most_goals);
    pass_ = std::make_unique<Pass>(*survey_, options_.time.epsilon, most_goals, random_, setting().budget);
    if (order_.empty()) {
      for (const KindId kind : pass_->cutter.order_kinds()) append(order_, survey_->kinds[kind]);
    }
    if (is_improving()) prepare_improvement();
    ++passes_;
  }

  /// Each pass has another order, and more work for its pieces.
  void prepare_improvement() {
    constexpr double kMostDoublings = 5;
    options_.aim = Aim::good;
    options_.parameters.improvement_s =
        setting().tuning.piece_improvement_s * std::exp2(std::min(kMostDoublings, passes_ / 2.0));
    for (std::size_t i = 0, first = 0; i < order_.size(); ++i) {
      if (kind_at(i) != kind_at(first)) first = i;
      std::swap(order_[i], order_[first + random_.below(i - first + 1)]);
    }
  }

  KindId kind_at(std::size_t place) const { return survey_->goals[order_[place]].kind; }

  void begin_try(Pass& pass) {
    for (; pass.next < order_.size(); ++pass.next) {
      pass.cutter.begin(kind_at(pass.next));
      if (!pass.ledger.holds(order_[pass.next])) break;
      pass.protect(order_[pass.next]);
    }
    if (pass.next == order_.size()) return end_pass(pass);
    std::optional<pieces::Piece> piece = pass.cutter.cut(order_[pass.next], pass.size, pass.width);
    if (!piece) return give_up("what a goal needs is too much to explore");
    const pddl::Task& task = pass.excerpts.make(*piece);
    try_ = std::make_unique<Try>(std::move(*piece), task, options_, setting().budget);
  }

  /// A solver counts only its searches.
  Work work_of_groundings(model::Model& model) const {
    constexpr Work kWorkOfGrounding = 30'000;
    constexpr Work kWorkPerAction = 700;
    if (model.groundings() == 0) return 0;
    const ground::Encoding encoding =
        model.task().has_time() ? ground::Encoding::compressed : ground::Encoding::clocks;
    const ground::Task& ground =
        model.grounding({model::Goal::hard, encoding, options_.time.delta}, setting().budget).ground;
    return model.groundings() * (kWorkOfGrounding + kWorkPerAction * ground.actions.size());
  }

  void go_on_trying(Pass& pass) {
    constexpr Work kSlice = kWorkPerSecond / 500;
    Try& now = *try_;
    bool is_over = true;
    try {
      is_over = now.solver.advance(kSlice);
    } catch (const InputError&) {
      return give_up("the model has a fault");
    }
    setting().budget.check();
    const Work before = now.work + now.grounding_work;
    now.work = now.solver.statistics().work;
    now.grounding_work = work_of_groundings(now.model);
    statistics.work += now.work + now.grounding_work - before;
    const double patience =
        (setting().tuning.piece_patience_s * kWorkPerSecond + 2 * static_cast<double>(now.grounding_work)) *
        std::exp2(pass.width + dead_ends_ / 2.0);
    const Solution* best = now.solver.best();
    if (!is_over && (best != nullptr || static_cast<double>(now.work) < patience)) return;
    statistics.expanded += now.solver.statistics().expanded;
    const std::unique_ptr<Try> ended = std::move(try_);
    best != nullptr ? keep(pass, ended->piece, best->plan) : retry(pass, ended->piece);
  }

  void keep(Pass& pass, const pieces::Piece& piece, const pddl::Plan& plan) {
    ++pass.pieces;
    if (!pass.ledger.append(pass.excerpts.raise(plan)) || !pass.ledger.holds(order_[pass.next]))
      return give_up("a piece does not fit into the whole");
    for (const GoalId goal : piece.goals) pass.protect(goal);
    for (const GoalId goal : piece.siblings) pass.protect(goal);
    failures_in_row_ = 0;
    pass.has_narrowed = pass.width > 0 && pass.narrower.is_due();
    if (pass.has_narrowed) {
      --pass.width;
    } else if (pass.size < pass.largest && pass.larger.is_due()) {
      pass.size = std::min(pass.largest, 2 * pass.size);
    }
    pass.good_size = pass.size;
  }

  /// First with fewer goals, and then with more objects.
  void retry(Pass& pass, const pieces::Piece& piece) {
    ++pass.failures;
    ++failures_in_row_;
    const bool was_too_narrow = std::exchange(pass.has_narrowed, false);
    if (piece.goals.size() > 1 && !was_too_narrow) {
      pass.size = piece.goals.size() > 2 && pass.size == pass.good_size ? piece.goals.size() / 2 : 1;
      return pass.larger.note_failure();
    }
    if (!was_too_narrow && (pass.width == kMostWidth || piece.objects.all())) return start_again(pass.next);
    // The number of goals was not to blame.
    if (!was_too_narrow) pass.larger = {};
    ++pass.width;
    pass.narrower.note_failure();
  }

  /// The goal that could not be reached goes to the front of its kind or, if it was there, with its kind to
  /// the front of all.
  void start_again(std::size_t stuck) {
    report.log += fmt::format("    a dead end after {} of {} goals\n", stuck, order_.size());
    const bool has_begun = pass_->pieces > 0;
    pass_.reset();
    if (!has_begun || ++dead_ends_ >= setting().tuning.piece_passes) return finish();
    const KindId kind = kind_at(stuck);
    const auto is_of_kind = [&](GoalId goal) { return survey_->goals[goal].kind == kind; };
    const auto first = std::ranges::find_if(order_, is_of_kind);
    const auto goal = order_.begin() + static_cast<std::ptrdiff_t>(stuck);
    if (first == goal) return void(std::ranges::stable_partition(order_, is_of_kind));
    std::rotate(first, goal, goal + 1);
  }

  void end_pass(Pass& pass) {
    constexpr Work kWorkOfCheckingStep = 2000;
    const pddl::Plan plan = pass.ledger.schedule.plan();
    statistics.work += kWorkOfCheckingStep * plan.steps.size();
    report.log += fmt::format("    {} goals in {} pieces, and {} tries that failed\n", order_.size(),
                              pass.pieces, pass.failures);
    if (!offer(validate(plan))) return give_up("the joined plan is not valid");
    pass_.reset();
    if (!is_improving()) finish();
  }

  void give_up(std::string_view cause) {
    report.log += fmt::format("    it gives up, since {}\n", cause);
    try_.reset();
    pass_.reset();
    finish();
  }

  Options options_;
  Random random_{setting().seed};
  std::unique_ptr<pieces::Survey> survey_;
  std::vector<GoalId> order_;  ///< The goals of one kind stand together.
  std::unique_ptr<Pass> pass_;
  std::unique_ptr<Try> try_;
  int passes_ = 0;
  int dead_ends_ = 0;
  int failures_in_row_ = 0;
};

bool has_many_goals(const pddl::Task& task) {
  constexpr std::size_t kFewestGoals = 4;
  const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(task.problem.goal);
  return parts.size() >= kFewestGoals ||
         std::ranges::count(parts, pddl::Condition::Kind::forall, &pddl::Condition::kind) > 0;
}

bool suits_pieces(model::Model& model, const Options& options) {
  const pddl::Task& task = model.task();
  return options.parameters.pieces_share > 0 && options.algorithm == Algorithm::automatic &&
         !options.heuristic && !options.horizon && !(task.has_time() && options.time.is_discrete()) &&
         model.lowered(model::Goal::hard) == nullptr && pieces::can_cut(task);
}

}  // namespace

Entry piecewise_entry(const Situation& now) {
  const auto make = [&options = now.options](const Setting& setting) {
    return std::make_unique<Piecewise>(setting, options);
  };
  const Parameters& tuning = now.options.parameters;
  Entry entry{"goals a few at a time", make, suits_pieces(now.model, now.options) ? tuning.pieces_share : 0};
  if (entry.share == 0 || has_many_goals(now.model.task())) return entry;
  // All that it can do for a few goals is to leave objects out.
  entry.share = tuning.pieces_side_share / 5;
  entry.delay = static_cast<Work>(2 * tuning.pieces_delay_s * kWorkPerSecond);
  return entry;
}

void add_piecewise(const Situation& now, std::vector<Entry>& finders) {
  if (!has_many_goals(now.model.task())) return;
  Entry entry = piecewise_entry(now);
  if (entry.share == 0 || std::ranges::count(finders, entry.name, &Entry::name) > 0) return;
  const Parameters& tuning = now.options.parameters;
  entry.share = tuning.pieces_side_share;
  entry.delay = static_cast<Work>(tuning.pieces_delay_s * kWorkPerSecond) +
                (now.model.task().has_time() ? Entry::kNextTier : 0);
  finders.push_back(std::move(entry));
}

}  // namespace skua::solver
