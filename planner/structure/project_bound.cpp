#include "planner/structure/project_bound.h"

namespace skua::structure {

ProjectBound::ProjectBound(const Project& landmarks, double earliest_end)
    : relaxed_(landmarks),
      fixed_cost_(landmarks.cost_at_first),
      cost_per_time_(landmarks.cost_per_time),
      earliest_end_(earliest_end),
      tolerance_(relaxed_.delay + kDurationTolerance * static_cast<double>(landmarks.activities.size())) {
  for (const Activity& activity : landmarks.activities)
    fixed_cost_ += std::ranges::min(activity.modes, {}, &Mode::cost).cost;
  if (cost_per_time_ == 0) return;
  least_ = relaxed_.energy_bound(work_);
  constexpr std::size_t kMostPairs = 200'000;
  std::size_t pairs = 0;
  for (const RelaxedProject::Pool& pool : relaxed_.pools) pairs += pool.users.size() * pool.users.size() / 2;
  if (pairs > 0 && pairs <= kMostPairs) search_.emplace(relaxed_);
}

double ProjectBound::cost_of(Ticks makespan) const {
  return fixed_cost_ +
         cost_per_time_ * std::max(earliest_end_, static_cast<double>(makespan) * relaxed_.tick - tolerance_);
}

ProjectBound::Ticks ProjectBound::ceiling_for(double known_cost) const {
  constexpr double kFarthest = 1e15;
  const double ticks = ((known_cost - fixed_cost_) / cost_per_time_ + tolerance_) / relaxed_.tick;
  return std::min(met_, static_cast<Ticks>(std::min(ticks, kFarthest)));
}

/// A deadline near the optimum is hard to decide, so the stride halves whenever one takes too long.
void ProjectBound::step(double known_cost) {
  if (!deadline_) {
    const Ticks most = std::max<Ticks>(1, (ceiling_for(known_cost) - least_) / 3);
    stride_ = stride_ == 0 ? most : std::min(stride_, most);
    deadline_ = least_ + stride_ - 1;
    gives_up_at_ = stride_ == 1 ? SIZE_MAX : work() + kWorkPerSecond / 100 + work() / 2;
    search_->begin(*deadline_);
  }
  const DeadlineSearch::Answer answer = search_->step();
  if (answer == DeadlineSearch::Answer::unknown && work() < gives_up_at_) return;
  if (answer == DeadlineSearch::Answer::refuted) least_ = *deadline_ + 1;
  if (answer == DeadlineSearch::Answer::met) met_ = *deadline_;
  if (answer == DeadlineSearch::Answer::unknown) stride_ = std::max<Ticks>(1, stride_ / 2);
  deadline_.reset();
}

}  // namespace skua::structure
