#include "planner/repair/rebuilding.h"

#include <algorithm>

namespace skua::repair {

using timeline::Action;
using timeline::ActionId;
using timeline::Step;
using timeline::Steps;

Rebuilding::Rebuilding(const timeline::Task& task, const OldSteps& old, Random& random, const Budget& budget)
    : task_(task),
      old_(old),
      builder_(task, budget),
      dispatch_(builder_, random),
      prices_(task.actions.size(), 1),
      placed_(task.actions.size()),
      wished_(task.actions.size()) {
  dispatch_.patience = kWorkPerSecond / 1000;
}

/// At its own time or later if it can be, and otherwise sooner.
bool Rebuilding::place(Step step) {
  const auto place_as = [&](ActionId action) {
    step.action = action;
    return schedule_.place(step, step.start) || (step.lag > 0 && schedule_.place(step, 0));
  };
  const std::span<const ActionId> forms = old_.forms_of(step.action);
  return forms.size() > 1 ? std::ranges::any_of(forms, place_as) : place_as(step.action);
}

void Rebuilding::place_postponed() {
  for (auto step = postponed_.begin(); step != postponed_.end();) {
    if (place(*step)) {
      postponed_.erase(step);
      step = postponed_.begin();
    } else {
      ++step;
    }
  }
}

std::optional<Steps> Rebuilding::retime(const Steps& steps) {
  constexpr std::size_t kMostPostponed = 100;
  constexpr int kMostMendings = 3;
  schedule_.truncate(0);
  postponed_.clear();
  for (const Step& step : steps) {
    postponed_.push_back(step);
    place_postponed();
    if (postponed_.size() > kMostPostponed) return std::nullopt;
  }
  if (!postponed_.empty() || !schedule_.place({.action = task_.end})) return std::nullopt;
  lp::Solver solver;
  timeline::Mending mending(schedule_, solver);
  for (int round = 0; round < kMostMendings && !schedule_.violations().empty(); ++round) mending.mend({});
  return schedule_.violations().empty() ? std::optional(schedule_.steps()) : std::nullopt;
}

/// Also sets the prices. An old step that is still to come is not free, since it would be missed there.
void Rebuilding::count_steps() {
  constexpr double kPriceOfSpare = 0.05;
  constexpr double kPriceOfWished = 0.7;
  for (const Step& step : old_.steps) placed_[step.action] = 0;
  for (const Step& step : schedule_.steps()) ++placed_[old_.shown_as(step.action)];
  for (const Step& step : old_.steps) {
    const int left = old_.count_of(step.action) - placed_[step.action];
    prices_[step.action] = left > wished_[step.action] ? kPriceOfSpare : (left > 0 ? kPriceOfWished : 1);
  }
  schedule_.dynamics.work += old_.steps.size();
}

std::size_t Rebuilding::added_so_far() {
  for (const Step& step : schedule_.steps()) placed_[old_.shown_as(step.action)] = 0;
  return static_cast<std::size_t>(std::ranges::count_if(schedule_.steps(), [&](const Step& step) {
    return old_.is_shown(step.action) && ++placed_[old_.shown_as(step.action)] > old_.count_of(step.action);
  }));
}

void Rebuilding::follow(const Wish& wish) {
  const Step& step = wish.step;
  const ActionId shown = old_.shown_as(step.action);
  --wished_[shown];
  if (wish.mode == Wish::Mode::goal) {
    count_steps();
    dispatch_.take(step.goal.value());
    return;
  }
  // The lines do not show what events and conditional effects give, so only the builder can tell.
  const bool awaits = std::ranges::any_of(
      task_.rules[rule_of(step.action)].needs,
      [&](timeline::Literal need) { return task_.literals[need].emerges_in && !schedule_.provides(need); });
  if (!awaits && place(step)) return;
  if (!awaits && wish.mode != Wish::Mode::insist) {
    if (wish.mode == Wish::Mode::postpone) postponed_.push_back(step);
    return;
  }
  count_steps();
  // It may have been taken sooner, for the sake of another.
  if (old_.count_of(shown) > 0 && placed_[shown] >= old_.count_of(shown) && !awaits) return;
  const std::size_t count = schedule_.steps().size();
  if (!builder_.perform(step)) schedule_.truncate(count);
}

/// If that fails, only so many steps are left.
bool Rebuilding::settle(std::size_t sound_count) {
  if (schedule_.violations().empty()) return true;
  Steps before = schedule_.steps();
  // A supplier may go anywhere, and the steps after it are then built again.
  for (const Step& step : old_.steps) prices_[step.action] = 0.3;
  if (dispatch_.settle()) return true;
  before.resize(sound_count);
  schedule_.restore(before, common_front(schedule_.steps(), before));
  return false;
}

Attempt Rebuilding::conclude() {
  Attempt attempt{schedule_.steps()};
  attempt.stuck_at = dispatch_.given_up();
  if (!attempt.stuck_at && dispatch_.finish()) {
    attempt.steps = schedule_.steps();
    attempt.faults = 0;
    attempt.cost = schedule_.cost();
  } else {
    schedule_.restore(attempt.steps, common_front(schedule_.steps(), attempt.steps));
    attempt.faults = 1 + dispatch_.count_open();
  }
  const auto [dropped, added] = old_.difference_to(attempt.steps);
  attempt.changes = old_.impossible + dropped.size() + added.size();
  schedule_.dynamics.work += 20 * attempt.steps.size();
  return attempt;
}

std::optional<Attempt> Rebuilding::build(Recipe recipe) {
  recipe.policy.weights.prices = &prices_;
  dispatch_.begin(recipe.policy);
  schedule_.restore(recipe.front, common_front(schedule_.steps(), recipe.front));
  schedule_.dynamics.work += 200 + 20 * (recipe.front.size() + recipe.wishes.size());
  postponed_.clear();
  for (const Step& step : old_.steps) wished_[step.action] = 0;
  for (const Wish& wish : recipe.wishes) ++wished_[old_.shown_as(wish.step.action)];
  const auto is_hopeless = [&] { return old_.impossible + added_so_far() > recipe.most_changes; };
  std::size_t sound_count = schedule_.steps().size();
  for (const Wish& wish : recipe.wishes) {
    const std::size_t count = schedule_.steps().size();
    follow(wish);
    if (schedule_.steps().size() == count) continue;
    place_postponed();
    if (recipe.settles_early && wish.step.role != Step::Role::connector) {
      settle(sound_count);
      sound_count = schedule_.steps().size();
    }
    if (schedule_.steps().size() > count + 1 && is_hopeless()) return std::nullopt;
  }
  settle(sound_count);
  for (count_steps(); dispatch_.take_next() && !dispatch_.given_up(); count_steps()) {
    if (is_hopeless()) return std::nullopt;
  }
  return conclude();
}

}  // namespace skua::repair
