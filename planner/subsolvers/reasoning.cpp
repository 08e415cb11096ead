#include "planner/refute/refuter.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

class Reasoning final : public Subsolver {
 public:
  Reasoning(const Setting& setting, Work delay, bool has_last_word)
      : Subsolver(setting), delay_(delay), has_last_word_(has_last_word) {}

  bool wants_last_turn() const override { return has_last_word_ && pool().plans.empty(); }

 private:
  static constexpr Work kFirstTry = kWorkPerSecond / 200;
  static constexpr Work kLongestTry = 2 * kWorkPerSecond;
  static constexpr Work kLeastLastTry = kWorkPerSecond / 4;
  /// A try cannot be left and resumed, so it waits until the others have had this many times its work.
  static constexpr Work kPatience = 6;

  bool is_ready() const override { return setting().allowance.spent >= std::max(delay_, kPatience * most_); }

  void step() override {
    end_turn();
    if (!refuter_) refuter_.emplace(setting().model.task(), setting().model.time, setting().budget);
    if (is_last_turn) {
      method_ = refute::Method::balance;
      most_ = std::max(most_, kLeastLastTry);
    }
    std::optional<refute::Refutation> proof = refuter_->refute(method_, most_);
    statistics.work = refuter_->work() + 1;
    if (proof) {
      report.bound = {HUGE_VAL, {}, std::move(proof->reason), std::move(proof->goals)};
      report.is_conclusive = true;
    }
    if (!proof && !is_last_turn && refuter_->covers_task() && choose_next_try()) return;
    refuter_.reset();
    finish();
  }

  bool choose_next_try() {
    most_ *= 4;
    if (refuter_->was_cut_short()) return most_ <= kLongestTry;
    return std::exchange(method_, refute::Method::balance) != refute::Method::balance;
  }

  Work delay_;
  bool has_last_word_;
  std::optional<refute::Refuter> refuter_;
  refute::Method method_ = refute::Method::reach;
  Work most_ = kFirstTry;
};

}  // namespace

Made make_reasoning(const Setting& setting, Work delay, bool has_last_word) {
  return std::make_unique<Reasoning>(setting, delay, has_last_word);
}

}  // namespace skua::solver
