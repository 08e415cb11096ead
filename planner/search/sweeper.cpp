#include "planner/search/sweeper.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "planner/heuristics/cost_model.h"

namespace skua::search {
namespace {

constexpr Work kFirstAllowance = kWorkPerSecond / 3;
constexpr std::size_t kWidestBeam = 1024;
constexpr double kFinestShareOfStep = 1.0 / 64;

// In both lists a stride is a factor on the usual one.
constexpr std::array kFindingSweeps = std::to_array<Sweep>({
    {.width = 2, .stride = 1},
    {.width = 6, .stride = 1, .taste = {.urgency = 2}},
    {.width = 1, .stride = 16},
    {.width = 4, .stride = 4, .taste = {.urgency = 2}, .lookahead = 4},
    {.width = 4, .stride = 1, .taste = {.trust = 1, .is_concave = false}},
    {.width = 16, .stride = 1.0 / 16},
    {.width = 16, .stride = 1, .lookahead = 2},
    {.width = 8, .stride = 1.0 / 32, .lookahead = 16},
});
constexpr std::array kBeatingSweeps = std::to_array<Sweep>({
    {.width = 2, .stride = 1, .thrift = 300},
    {.width = 4, .stride = 0.5, .taste = {.trust = 1, .is_concave = false}, .thrift = 1},
    {.width = 1, .stride = 1, .taste = {.is_concave = false}, .thrift = 0.3},
    {.width = 2, .stride = 1, .taste = {.urgency = 2}, .lookahead = 4, .thrift = 10},
});

}  // namespace

Sweeper::Sweeper(const heuristics::Context& context, const pddl::TimeModel& time,
                 std::optional<double> horizon)
    : beam_(context, time, horizon),
      time_(time),
      is_time_alone_(heuristics::CostModel(context.ground).is_time_alone()),
      allowance_(kFirstAllowance) {}

bool Sweeper::has_opened() const {
  return beats_ >= kBeatingSweeps.size();
}

double Sweeper::stride_for(double span, double count) const {
  return time_.delta * std::exp2(std::round(std::log2(std::clamp(span / count / time_.delta, 1.0, 1e9))));
}

Sweeper::Recipe Sweeper::vary(Recipe recipe) {
  heuristics::Taste& taste = recipe.taste;
  do {
    switch (random_.below(is_time_alone_ ? 7 : 11)) {
      case 0:
      case 1:
        recipe.stride *= random_.chance(0.5) ? 2 : 0.5;
        break;
      case 2:
        taste.trust = random_.one_of({0.0, 0.5, 1.0});
        break;
      case 3:
        taste.is_concave = !taste.is_concave;
        break;
      case 4:
        recipe.lookahead = random_.one_of({0, 0, 2, 4, 16});
        break;
      case 5:
        taste.urgency = random_.one_of({0, 1, 2});
        recipe.caution = random_.one_of({0.0, 0.0, 0.01, 0.3});
        break;
      case 6:
        taste.seed = random_.below(UINT32_MAX);
        break;
      default:
        recipe.thrift *= std::exp2(random_.between(-1, 1) * random_.one_of({1, 1, 3}));
    }
  } while (random_.chance(0.4));
  return recipe;
}

std::optional<dynamics::Course> Sweeper::find() {
  constexpr double kStridesPerWait = 64;
  constexpr Work kFirstPatience = kWorkPerSecond / 16;
  constexpr Work kWorkPerPatience = 24;
  const std::size_t round = std::min<std::size_t>(finds_ / kFindingSweeps.size(), 16);
  Sweep sweep = kFindingSweeps[finds_++ % kFindingSweeps.size()];
  // Strides below the step are for what happens between two steps, however long the plan is.
  const double usual = stride_for(beam_.survey({}).longest_wait, kStridesPerWait);
  sweep.stride *= sweep.stride < 1 ? time_.delta : std::min(usual, 8 * time_.delta);
  if (round > 0) sweep = vary(sweep);
  sweep.stride = std::max(sweep.stride, kFinestShareOfStep * time_.delta);
  sweep.width = std::min(kWidestBeam, sweep.width << round);
  const Work patience = kFirstPatience << round;
  return beam_.run({.sweep = sweep, .most_work = kWorkPerPatience * patience, .patience = patience});
}

Beam::Job Sweeper::job_for(const Recipe& recipe, const dynamics::Course& best, double from, Work most_work) {
  Beam::Job job{.sweep = recipe, .from = from, .most_work = std::min(most_work, allowance_)};
  // A plan for the discrete model keeps to its steps.
  job.sweep.stride = std::max(
      recipe.stride,
      time_.is_discrete() ? time_.delta : std::max(kFinestShareOfStep * time_.delta, 8 * time_.epsilon));
  const double effort = std::max(1.0, beam_.survey(job.sweep).effort);
  job.sweep.thrift = is_time_alone_ ? 0 : recipe.thrift * effort / std::max(std::abs(best.cost), 1e-3);
  job.prefix = {best.steps.begin(), std::ranges::lower_bound(best.steps, from, {}, &dynamics::Step::time)};
  return job;
}

void Sweeper::learn(const Recipe& recipe, double cost, Work work) {
  if (cost > favourite_cost_ || (cost == favourite_cost_ && work > favourite_work_)) return;
  favourite_ = recipe;
  favourite_cost_ = cost;
  favourite_work_ = work;
}

std::optional<dynamics::Course> Sweeper::beat(const dynamics::Course& best, Work most_work) {
  constexpr double kStridesPerPlan = 100;
  // A sweep that runs to its end shows how good its recipe is, even if the plan is no better.
  constexpr double kShareOverBest = 0.5;
  Recipe recipe = favourite_;
  double from = 0;
  if (!has_opened() || favourite_cost_ == heuristics::kDeadEnd) {
    recipe = kBeatingSweeps[beats_ % kBeatingSweeps.size()];
    recipe.stride = stride_for(best.end_time * recipe.stride, kStridesPerPlan);
    if (has_opened()) recipe = vary(recipe);
  } else if (favourite_work_ * 8 < work() && favourite_work_ * 3 < most_work && recipe.width < kWidestBeam &&
             random_.chance(0.3)) {
    // Width costs work in proportion, so it grows with the work that has been done already.
    recipe.width *= 2;
    allowance_ = std::max(allowance_, 4 * favourite_work_);
    favourite_work_ *= 2;
    favourite_.width = recipe.width;
  } else {
    recipe = vary(recipe);
    if (random_.chance(0.4)) from = time_.delta * std::floor(random_.between(0, best.end_time / time_.delta));
    if (from > 0 && random_.chance(0.5)) recipe.taste.seed = random_.below(UINT32_MAX);
  }
  ++beats_;
  Beam::Job job = job_for(recipe, best, from, most_work);
  job.bound =
      from > 0 ? best.cost : std::min(favourite_cost_, best.cost + kShareOverBest * std::abs(best.cost) + 1);
  job.patience = std::max(job.most_work / 4, favourite_work_ / 2);
  const Work before = work();
  std::optional<dynamics::Course> course = beam_.run(job);
  if (beam_.was_cut_short() && job.most_work == allowance_ && favourite_cost_ == heuristics::kDeadEnd)
    allowance_ += allowance_ / 4;
  if (getenv("TRACE"))
    fprintf(stderr, "   sweep w%zu s%g tr%g c%d u%d seed%d l%g th%.3g ca%g from %g: %g (%.2f)%s\n",
            recipe.width, job.sweep.stride, recipe.taste.trust, recipe.taste.is_concave, recipe.taste.urgency,
            recipe.taste.seed != 0, recipe.lookahead, recipe.thrift, recipe.caution, from,
            course ? course->cost : -1, double(work() - before) / 1e8, beam_.was_cut_short() ? " cut" : "");
  if (course && from == 0) learn(recipe, course->cost, work() - before);
  return course;
}

std::vector<std::vector<dynamics::Step>> Sweeper::cross(const dynamics::Course& best, double from,
                                                        double until, Work most_work) {
  constexpr std::size_t kLeaders = 6;
  Recipe recipe = vary(favourite_);
  recipe.width = std::size_t{2} << random_.below(4);
  recipe.stride = std::min(recipe.stride, stride_for(until - from, 8));
  Beam::Job job = job_for(recipe, best, from, most_work);
  job.until = until;
  job.bound = best.cost;
  const std::optional<dynamics::Course> whole = beam_.run(job);
  std::vector<std::vector<dynamics::Step>> ways = beam_.leaders(kLeaders);
  if (whole)
    ways.emplace_back(whole->steps.begin() + static_cast<std::ptrdiff_t>(job.prefix.size()),
                      whole->steps.end());
  return ways;
}

}  // namespace skua::search
