// The subsolvers that replay changed plans on the compiled dynamics.

#include <algorithm>

#include "planner/improve/method.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

/// It keeps its own copy of the pool's draft or, if there is none, of the best plan.
class OnDraft : public Subsolver {
 public:
  using Subsolver::Subsolver;

 protected:
  /// Null if the compiled dynamics cannot follow the plan.
  improve::Incumbent* incumbent() const { return has_plan_ ? incumbent_.get() : nullptr; }
  bool is_up_to_date() const { return version_ == pool().version; }
  const model::Grounding& source() const { return *source_; }
  Work replay_work() const { return replay_work_; }

  void on_turn_begin() final {
    if (!incumbent_) {
      source_ = &grounding(ground::Encoding::clocks, pool().delta);
      incumbent_ = std::make_unique<improve::Incumbent>(
          source_->context(pool().delta, setting().budget),
          pddl::TimeModel{source_->time.kind, pool().delta, source_->time.epsilon}, source_->horizon);
      incumbent_->random = Random(setting().seed);
    }
    const bool is_own = has_plan_ && pool().draft && pool().draft->course.steps == incumbent_->best().steps &&
                        pool().draft->course.end_time == incumbent_->best().end_time;
    if (std::exchange(version_, pool().version) != pool().version && !is_own) {
      const std::optional<dynamics::Course> course =
          pool().draft ? pool().draft->course : read(pool().plans.front().plan);
      const Work before = incumbent_->work();
      has_plan_ = course && incumbent_->replayer.adopt(*course);
      replay_work_ = incumbent_->work() - before + kLeastWork;
      if (pool().draft && pool().draft->recipe) incumbent_->recipe = pool().draft->recipe;
    }
    if (has_plan_) at_turn_begin_ = incumbent_->best();
  }

  void on_turn_end() final {
    if (has_plan_ && !report.refuses_draft &&
        (incumbent_->best().steps != at_turn_begin_.steps ||
         incumbent_->best().end_time != at_turn_begin_.end_time))
      report.draft = std::make_shared<Draft>(Draft{incumbent_->best(), incumbent_->recipe});
  }

  void count_work(Work more = 0) {
    incumbent_->other_work += more + kLeastWork;
    statistics.work = incumbent_->work();
  }

 private:
  static constexpr Work kLeastWork = 100;

  std::optional<dynamics::Course> read(const pddl::Plan& plan) {
    const std::optional<pddl::Plan> sampled = source_->with_samples(plan);
    return sampled ? incumbent_->replayer.read(*sampled) : std::nullopt;
  }

  const model::Grounding* source_ = nullptr;
  std::unique_ptr<improve::Incumbent> incumbent_;
  std::optional<std::size_t> version_;
  bool has_plan_ = false;
  dynamics::Course at_turn_begin_;
  Work replay_work_ = 0;
};

class Drafting final : public OnDraft {
 public:
  Drafting(const Setting& setting, std::unique_ptr<improve::Method> method, int first_attempts)
      : OnDraft(setting), method_(std::move(method)), first_attempts_(first_attempts) {}

  bool is_midway() const override {
    return incumbent() != nullptr && (method_->is_midway(*incumbent()) ||
                                      (first_attempts_ > 0 && statistics.work < kWorkPerSecond / 4));
  }

 private:
  bool is_ready() const override {
    constexpr Work kReplaysOfPatience = 20'000;
    if (incumbent() == nullptr) return !is_up_to_date();
    return !incumbent()->replayer.is_unbeatable() &&
           setting().allowance.has_patience(
               std::clamp(kReplaysOfPatience * replay_work(), kWorkPerSecond / 100, kWorkPerSecond * 2 / 3));
  }

  void step() override {
    constexpr Work kReplaysPerStep = 30;
    if (incumbent() == nullptr) return end_turn();
    const Allowance& allowance = setting().allowance;
    // With no end to the phase, an attempt may take a good part of the work so far.
    const Work most_work = allowance.total == Allowance::kEndless
                               ? std::max(kWorkPerSecond, allowance.spent / 2)
                               : allowance.total - std::min(allowance.total, allowance.spent);
    const Work before = incumbent()->work();
    method_->run(*incumbent(), std::min(kWorkPerSecond / 100, kReplaysPerStep * replay_work()),
                 before + most_work);
    if (!method_->is_midway(*incumbent()) && first_attempts_ > 0) --first_attempts_;
    count_work();
    // It is charged only between attempts, so after one that has outlasted a turn it must not go straight on.
    if (method_->is_midway(*incumbent())) {
      midway_since_ = midway_since_.value_or(allowance.spent);
    } else if (std::exchange(midway_since_, std::nullopt).value_or(allowance.spent) < allowance.spent &&
               allowance.total != Allowance::kEndless) {
      end_turn();
    }
  }

  std::unique_ptr<improve::Method> method_;
  int first_attempts_;
  std::optional<Work> midway_since_;  ///< In the work of the phase, which stands still during a turn.
};

class DraftValidation final : public OnDraft {
 public:
  using OnDraft::OnDraft;

  bool wants_last_turn() const override { return !has_had_last_turn_ || is_pending(); }
  /// All that is built on a draft is lost with it, so after one refusal drafts are checked sooner.
  double urgency() const override { return has_refused_ ? 4 : 1; }

 private:
  bool is_pending() const {
    return pool().draft && pool().draft != checked_draft_ && pool().draft->course.cost != checked_cost_;
  }

  bool is_ready() const override {
    constexpr double kLeastGain = 0.001;
    const double best = pool().ranking.cost_of(pool().plans.front());
    return is_pending() && (has_refused_ || best - pool().draft->course.cost > kLeastGain * std::abs(best) ||
                            setting().allowance.spent > checked_at_ + kWorkPerSecond / 4);
  }

  void step() override {
    // The validator takes about this many times as long as a replay.
    constexpr Work kReplaysPerValidation = 30;
    end_turn();
    has_had_last_turn_ = is_last_turn;
    checked_at_ = setting().allowance.spent;
    checked_draft_ = pool().draft;
    report.refuses_draft = pool().draft != nullptr;
    if (incumbent() == nullptr) return;
    const std::size_t steps = incumbent()->best().steps.size();
    if (is_last_turn || checked_at_ > 2 * tidied_at_ + kWorkPerSecond) {
      tidied_at_ = checked_at_;
      const Work most_work =
          std::min(4 * replay_work() * (steps + 1), std::max(checked_at_, kWorkPerSecond) / 8);
      improve::drop_needless_steps(*incumbent(), incumbent()->work() + most_work);
    }
    count_work(kReplaysPerValidation * replay_work());
    if (!pool().draft && incumbent()->best().steps.size() == steps) return;
    checked_cost_ = incumbent()->best().cost;
    std::optional<FoundPlan> found = validate(source(), plan_of(source().ground, incumbent()->best()));
    report.refuses_draft = !found || pool().ranking.is_better(pool().plans.front(), *found);
    has_refused_ |= report.refuses_draft;
    if (report.refuses_draft) return;
    found->is_draft = true;
    offer(std::move(*found));
  }

  std::shared_ptr<const Draft> checked_draft_;
  std::optional<double>
      checked_cost_;  ///< Of that draft once tidied, which comes back as a draft of its own.
  Work checked_at_ = 0;
  Work tidied_at_ = 0;
  bool has_refused_ = false;
  bool has_had_last_turn_ = false;
};

}  // namespace

Made make_drafting(const Setting& setting, std::unique_ptr<improve::Method> method, int first_attempts) {
  return std::make_unique<Drafting>(setting, std::move(method), first_attempts);
}

Made make_draft_validation(const Setting& setting) {
  return std::make_unique<DraftValidation>(setting);
}

}  // namespace skua::solver
