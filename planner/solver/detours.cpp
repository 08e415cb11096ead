#include "planner/solver/detours.h"

#include <deque>
#include <set>

#include "planner/lower/formulas.h"
#include "planner/solver/solver.h"
#include "planner/subsolvers/variety.h"
#include "support/random.h"

namespace skua::solver {
namespace {

/// The step may start only after the awaited one has. If there is none, it never may.
struct Restriction {
  pddl::PlanStep held;
  std::optional<pddl::PlanStep> awaited = std::nullopt;
};

/// Calls `edit` with the first condition and effect of the step's action, and an atom that is true only of
/// the step's objects.
template <class Edit>
void edit_start_of(const pddl::PlanStep& step, pddl::Task& task, const Edit& edit) {
  const auto visit = [&](const pddl::Schema& action, pddl::Condition& condition, pddl::Effect& effect) {
    if (action.name != step.action || action.parameters.size() < step.arguments.size()) return;
    pddl::Variables shown = action.parameters;
    shown.resize(step.arguments.size());
    const pddl::Atom is_step = lower::new_flag(task, "is the step", shown);
    pddl::Atom& fact = task.problem.facts.emplace_back(pddl::Atom{is_step.symbol, {}});
    for (const pddl::ObjectId object : step.arguments) fact.arguments.push_back(pddl::Term::of(object));
    edit(condition, effect, is_step);
  };
  for (pddl::Operator& action : task.domain.actions) visit(action, action.precondition, action.effect);
  for (pddl::DurativeAction& action : task.domain.durative_actions)
    visit(action, action.at_start, action.start_effect);
}

pddl::Task restricted(pddl::Task task, const std::vector<Restriction>& restrictions) {
  for (const auto& [held, awaited] : restrictions) {
    const pddl::Atom released = lower::new_flag(task, "step released");
    edit_start_of(
        held, task, [&](pddl::Condition& condition, pddl::Effect& /*same*/, const pddl::Atom& is_held) {
          lower::conjoin(condition, lower::any_of({pddl::literal(is_held, false), pddl::literal(released)}));
        });
    if (!awaited) continue;
    edit_start_of(*awaited, task,
                  [&](pddl::Condition& /*same*/, pddl::Effect& effect, const pddl::Atom& is_awaited) {
                    lower::conjoin(effect, lower::when(pddl::literal(is_awaited), lower::adding(released)));
                  });
  }
  return task;
}

/// The restrictions under which a plan was found, and those that are left to try against that plan.
struct Fork {
  Fork(std::vector<Restriction> so_far, const pddl::Plan& plan, Random& random) : kept(std::move(so_far)) {
    std::set<std::pair<std::string_view, pddl::Binding>> seen;
    std::vector<const pddl::PlanStep*> firsts;
    for (const pddl::PlanStep& step : plan.steps) {
      if (seen.emplace(step.action, step.arguments).second) firsts.push_back(&step);
    }
    const auto add_anywhere = [&](std::vector<Restriction>& all, Restriction one) {
      all.push_back(std::move(one));
      std::swap(all.back(), all[random.below(all.size())]);
    };
    for (std::size_t i = 0; i < firsts.size(); ++i) {
      add_anywhere(bars, {*firsts[i]});
      // Steps that are far apart mostly depend on each other.
      const std::size_t later = i + 1 + random.below(1 + firsts.size() / 4);
      if (i + 1 < firsts.size())
        add_anywhere(swaps, {*firsts[i], *firsts[std::min(later, firsts.size() - 1)]});
    }
  }

  std::vector<Restriction> kept;
  std::vector<Restriction> bars;
  std::vector<Restriction> swaps;
  int failures = 0;  ///< In a row.
};

Options options_for_detour(const Options& whole) {
  constexpr double kShareOfImprovement = 0.1;
  Options options{.algorithm = whole.algorithm,
                  .time = whole.time,
                  .horizon = whole.horizon,
                  .max_refinements = 0,
                  .threads = 1,
                  .aim = whole.aim,
                  .max_expansions = whole.max_expansions,
                  .parameters = whole.parameters};
  options.parameters.improvement_s *= kShareOfImprovement;
  return options;
}

class Detours final : public Subsolver {
 public:
  Detours(const Setting& setting, const Options& options, Work patience)
      : Subsolver(setting), options_(options_for_detour(options)), patience_(patience) {
    options_.time.delta = pool().delta;
    forks_.emplace_back(std::vector<Restriction>(), pool().plans.front().plan, random_);
  }

 private:
  static constexpr int kMostCredit = 8;

  struct Try {
    Try(std::vector<Restriction> all, const Setting& setting, const Options& options)
        : restrictions(std::move(all)),
          task(restricted(setting.model.task(), restrictions)),
          model(task, options.time, options.horizon),
          solver(model, options, setting.budget) {}

    std::vector<Restriction> restrictions;
    pddl::Task task;
    model::Model model;
    Solver solver;
    Work work = 0;
  };

  void step() override {
    constexpr Work kSlice = kWorkPerSecond / 200;
    if (!try_) return begin_try();
    bool is_over = false;
    try {
      is_over = try_->solver.advance(kSlice);
    } catch (const InputError&) {
      is_over = true;  // Without that step, every way leads into a fault of the model.
    }
    setting().budget.check();
    const Work before = std::exchange(try_->work, try_->solver.result().statistics.work);
    statistics.work += try_->work - before + 1;
    if (is_over || try_->work > (try_->solver.best() != nullptr ? 2 : 1) * patience_) end_try();
  }

  void begin_try() {
    constexpr int kMostFailuresOfFork = 16;
    constexpr int kMostFailures = 48;
    constexpr Work kWorkOfGrounding = kWorkPerSecond / 1000;
    statistics.work += kWorkOfGrounding;
    const auto is_spent = [](const Fork& fork) {
      return (fork.bars.empty() && fork.swaps.empty()) || fork.failures == kMostFailuresOfFork;
    };
    while (!forks_.empty() && is_spent(forks_.front())) forks_.pop_front();
    if (forks_.empty() || failures_ == kMostFailures) return finish();
    Fork& fork = forks_.front();
    std::vector<Restriction>& left =
        fork.swaps.empty() || (credit_of_bars_ > 0 && !fork.bars.empty()) ? fork.bars : fork.swaps;
    std::vector<Restriction> restrictions = fork.kept;
    restrictions.push_back(std::move(left.back()));
    left.pop_back();
    options_.seed = random_.below(UINT32_MAX);
    try_.emplace(std::move(restrictions), setting(), options_);
  }

  void end_try() {
    constexpr std::size_t kMostForks = 64;
    const Solution* best = try_->solver.best();
    std::optional<FoundPlan> found = best != nullptr ? validate(best->plan) : std::nullopt;
    // A forced order may be met by steps that serve nothing else.
    const bool is_new =
        found && std::ranges::none_of(pool().plans, [&](const Solution& known) {
          return are_alike(found->plan, known.plan) ||
                 (includes(found->plan, known.plan) && !pool().ranking.is_better(*found, known));
        });
    failures_ = is_new ? 0 : failures_ + 1;
    forks_.front().failures = is_new ? 0 : forks_.front().failures + 1;
    if (!try_->restrictions.back().awaited) {
      credit_of_bars_ = is_new ? kMostCredit : credit_of_bars_ - 1;
    } else if (!is_new) {
      ++credit_of_bars_;
    }
    if (found && forks_.size() < kMostForks) forks_.emplace_back(try_->restrictions, found->plan, random_);
    if (is_new) offer(std::move(*found));
    try_.reset();
  }

  Options options_;
  Work patience_;
  Random random_{setting().seed};
  std::deque<Fork> forks_;
  std::optional<Try> try_;
  int failures_ = 0;  ///< In a row.
  /// Other actions are a greater change than another order, but in a schedule every action is needed.
  int credit_of_bars_ = kMostCredit;
};

}  // namespace

Made make_detours(const Setting& setting, const Options& options, Work patience) {
  return std::make_unique<Detours>(setting, options, patience);
}

}  // namespace skua::solver
