#include "planner/optimal/prover.h"

#include <fmt/format.h>

namespace skua::optimal {

Prover::Prover(const dynamics::CompiledTask& task, const Options& options, const Budget& budget)
    : options_(options),
      budget_(budget),
      simulator_(task, {}, options.horizon, budget),
      guide_(task, options.effort, budget, work_),
      next_lesson_at_(options.warm_up == 0 ? 0 : 3 * work_ + options.warm_up),
      log_("    A* on LM-cut\n") {
  enter(Care::thorough);
}

void Prover::enter(Care care) {
  runners_.push_back({std::make_unique<LazyAStar>(guide_, care, simulator_, options_.keys, budget_, work_)});
}

void Prover::prepare() {
  simulator_.reset();
  Sample start(simulator_.task().layout.words);
  simulator_.store(start.data());
  guide_.prepare(start);
}

void Prover::learn() {
  constexpr std::size_t kSamples = 200;
  const bool is_first = runners_.size() == 1;
  if (is_first) prepare();
  std::vector<Sample> samples;
  while (samples.size() < kSamples)
    samples.push_back(runners_[samples.size() % runners_.size()].search->sample(random_));
  guide_.learn(samples, std::min(2 * options_.effort, work_ / 2));
  next_lesson_at_ = 2 * work_;
  log_ += fmt::format("    {}\n", guide_.describe());
  if (!is_first) return;
  retired_ = statistics();
  has_merged_distinct_ = runners_.front().search->has_merged_distinct();
  runners_.clear();
  enter(Care::thorough);
  enter(Care::quick);
}

std::pair<double, double> Prover::Runner::standing_after(Work work) const {
  const auto later = std::ranges::upper_bound(rises, work, {}, &std::pair<Work, double>::first);
  if (later == rises.begin()) return {-HUGE_VAL, 0};
  return {std::prev(later)->second, -static_cast<double>(std::prev(later)->first)};
}

double Prover::share_of(const Runner& runner) const {
  constexpr double kShareOfLeader = 6;
  const Work common = std::ranges::min_element(runners_, {}, &Runner::spent)->spent;
  const auto is_behind = [&](const Runner& other) {
    return &other == &runner || other.standing_after(common) < runner.standing_after(common);
  };
  return std::ranges::all_of(runners_, is_behind) ? kShareOfLeader : 1;
}

std::optional<dynamics::Course> Prover::step(double cost_to_beat) {
  constexpr Work kWorkOfStep = 2000;
  budget_.check();
  if (is_over(cost_to_beat)) return std::nullopt;
  if (work_ >= next_lesson_at_) learn();
  Runner& runner = *std::ranges::min_element(runners_, {}, &Runner::charge);
  const Work before = work_;
  std::optional<dynamics::Course> found;
  do {
    found = runner.search->step(cost_to_beat);
  } while (!found && work_ < before + kWorkOfStep && !runner.search->is_over(cost_to_beat));
  runner.spent += work_ - before;
  runner.charge += static_cast<double>(work_ - before) / share_of(runner);
  const double bound = runner.search->bound();
  if (runner.rises.empty() || bound > runner.rises.back().second + guide_.task().source.cost_tolerance)
    runner.rises.emplace_back(runner.spent, bound);
  bound_ = std::max(bound_, bound);
  return found;
}

bool Prover::is_over(double cost_to_beat) const {
  return bound_ >= cost_to_beat - guide_.task().source.cost_tolerance ||
         std::ranges::any_of(runners_,
                             [&](const Runner& each) { return each.search->is_over(cost_to_beat); });
}

ground::Losses Prover::losses() const {
  ground::Losses losses = guide_.task().source.losses;
  losses.report(simulator_.losses());
  if (has_merged_distinct_ ||
      std::ranges::any_of(runners_, [](const Runner& each) { return each.search->has_merged_distinct(); }))
    losses.report(ground::Loss::rounded_key);
  return losses;
}

search::Statistics Prover::statistics() const {
  search::Statistics sum{.expanded = retired_.expanded, .stored = retired_.stored, .work = work_};
  for (const Runner& runner : runners_) {
    sum.expanded += runner.search->expanded();
    sum.stored += runner.search->stored();
    sum.peak_state_bytes += runner.search->bytes();
  }
  return sum;
}

}  // namespace skua::optimal
