#include "planner/improve/improver.h"

#include <algorithm>
#include <cmath>

#include "planner/improve/method.h"

namespace skua::improve {
namespace {

/// The validator takes about this many times as long as a replay.
constexpr Work kReplaysPerValidation = 30;
/// A smaller share of the cost does not count as a gain when it comes to giving up.
constexpr double kLeastGain = 0.001;

}  // namespace

pddl::Plan without_needless_steps(const heuristics::Context& context, const pddl::TimeModel& time,
                                  std::optional<double> horizon, const pddl::Plan& plan, Work most_work) {
  Workshop shop(context, time, horizon);
  const std::optional<Course> course = shop.replayer.read(plan);
  if (!course || !shop.replayer.adopt(*course)) return plan;
  drop_needless_steps(shop, most_work);
  return plan_of(context.ground, shop.best());
}

Improver::Improver(const heuristics::Context& context, const pddl::TimeModel& time,
                   std::optional<double> horizon, Judge judge, std::function<void()> on_turn)
    : shop_(std::make_unique<Workshop>(context, time, horizon)),
      judge_(std::move(judge)),
      on_turn_(std::move(on_turn)) {
  if (context.ground.has_time) {
    turns_.push_back({make_resweeping(), 1.5});
    turns_.push_back({make_refitting(), 0.7});
    turns_.push_back({make_window_sweeping(), 0.5});
  } else {
    turns_.push_back({make_shortcutting(), 1});
  }
  turns_.push_back({make_local_search(), 1});
}

Improver::~Improver() = default;

Work Improver::work() const {
  return shop_->work();
}

std::vector<dynamics::Move> Improver::moves() const {
  std::vector<dynamics::Move> moves;
  for (const dynamics::Step& step : shop_->best().steps) moves.push_back(dynamics::move_of(step.action));
  return moves;
}

bool Improver::adopt(const pddl::Plan& plan) {
  if (plan == accepted_) return true;
  const Work before = work();
  const std::optional<Course> course = shop_->replayer.read(plan);
  replay_work_ = work() - before + 100;
  if (!course || !(accepted_ ? shop_->propose(course) : shop_->replayer.adopt(*course)))
    return accepted_.has_value();
  accepted_ = plan;
  accepted_cost_ = course->cost;
  return true;
}

void Improver::submit() {
  pddl::Plan plan = plan_of(shop_->context.ground, shop_->best());
  submitted_at_ = work();
  if (!accepted_ || (shop_->best().cost >= accepted_cost_ - shop_->context.ground.cost_tolerance &&
                     plan.steps.size() >= accepted_->steps.size()))
    return;
  shop_->other_work += kReplaysPerValidation * replay_work_;
  if (judge_(plan)) {
    accepted_ = std::move(plan);
    accepted_cost_ = shop_->best().cost;
  } else if (const std::optional<Course> course = shop_->replayer.read(*accepted_)) {
    shop_->replayer.adopt(*course);
    ++rejections_;
  }
}

void Improver::take_turn(Work limit) {
  constexpr double kMemory = 0.7;
  constexpr double kMostFavour = 6;
  constexpr std::size_t kOpeningTurns = 4;
  constexpr Work kReplaysPerSlice = 30;
  Turn& turn = *std::ranges::min_element(turns_, {}, &Turn::pass);
  const Work before = work();
  const double cost = shop_->best().cost;
  turn.method->run(*shop_, std::min(kWorkPerSecond / 20, kReplaysPerSlice * replay_work_), limit);
  const double gain = (cost - shop_->best().cost) / (std::abs(cost) + 1e-9);
  const auto spent = static_cast<double>(work() - before + 1);
  shop_->other_work += 100;
  turn.gain = kMemory * turn.gain + gain;
  turn.work = kMemory * turn.work + spent;
  double best_yield = 0;
  for (const Turn& each : turns_) best_yield = std::max(best_yield, each.gain / (each.work + 1));
  const double favour = best_yield > 0 ? kMostFavour * turn.gain / (turn.work + 1) / best_yield : 0;
  turn.pass += spent / (turn.share + favour);
  // A first plan is often so poor that polishing it is wasted, so the first method has several tries at once.
  if (++turns_taken_ < kOpeningTurns && work() < kWorkPerSecond / 4) turn.pass = 0;
  if (gain > kLeastGain) gained_at_ = work();
}

bool Improver::has_stopped_gaining() const {
  constexpr Work kReplaysOfPatience = 20'000;
  const Work patience =
      std::clamp(kReplaysOfPatience * replay_work_, kWorkPerSecond / 100, kWorkPerSecond * 2 / 3);
  return shop_->replayer.is_unbeatable() || work_since_gain() > std::max(patience, gained_at_);
}

void Improver::run(Work most_work, bool may_give_up) {
  const Work limit = work() + most_work;
  // Some of the work is kept for dropping the steps that the last changes have left needless.
  const Work reserve = std::min(most_work / 8, 4 * replay_work_ * (shop_->best().steps.size() + 1));
  while (work() < limit - reserve && !(may_give_up && has_stopped_gaining())) {
    take_turn(limit - reserve);
    on_turn_();
    // What has not been validated is lost at a limit of time, but validating is slow.
    const Work between = kReplaysPerValidation * replay_work_ * (rejections_ > 0 ? 1 : 4);
    const bool is_news =
        rejections_ > 0 || accepted_cost_ - shop_->best().cost > kLeastGain * std::abs(accepted_cost_);
    if (work() > submitted_at_ + std::max(between, is_news ? submitted_at_ / 32 : kWorkPerSecond / 4))
      submit();
  }
  drop_needless_steps(*shop_, work() + reserve);
  submit();
}

}  // namespace skua::improve
