#include "planner/search/beam_tuner.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "planner/heuristics/cost_model.h"

namespace skua::search {
namespace {

using Shape = heuristics::Weighting::Shape;

constexpr std::size_t kWidestBeam = 1024;
constexpr double kFinestShareOfStep = 1.0 / 64;
constexpr heuristics::Weighting kPresentRates{.trust = 1, .shape = Shape::linear};

/// Here a stride is a factor on the usual one.
constexpr std::array kFindingSweeps = std::to_array<Sweep>({
    {.width = 2, .stride = 1},
    {.width = 2, .stride = 1, .weighting = kPresentRates},
    {.width = 1, .stride = 128},
    {.width = 1, .stride = 1, .lookahead = 4, .caution = 0.1},
    {.width = 6, .stride = 1, .weighting = {.urgency = 2}},
    {.width = 4, .stride = 4, .weighting = {.urgency = 2}, .lookahead = 4},
    {.width = 16, .stride = 1.0 / 16},
    {.width = 16, .stride = 1, .lookahead = 2},
    {.width = 8, .stride = 1.0 / 32, .lookahead = 16},
});
/// Here it is a share of the best plan's length. The last is the likeliest to shorten a plan, and the first
/// to make it cheaper.
constexpr std::array kBeatingSweeps = std::to_array<Sweep>({
    {.width = 3, .stride = 1.0 / 300, .weighting = {.shape = Shape::saturating}, .cost_weight = 300},
    {.width = 4, .stride = 1.0 / 24, .weighting = {.shape = Shape::linear}, .cost_weight = 5},
    {.width = 1, .stride = 1.0 / 100, .weighting = {.urgency = 2}, .cost_weight = 3},
    {.width = 2, .stride = 1.0 / 1500, .weighting = kPresentRates, .cost_weight = 1},
});

}  // namespace

BeamTuner::BeamTuner(const heuristics::Context& context, const pddl::TimeModel& time,
                     std::optional<double> horizon)
    : beam_(context, time, horizon),
      time_(time),
      is_time_alone_(heuristics::CostModel(context.ground).is_time_alone()) {}

double BeamTuner::stride_for(double span, double count) const {
  return time_.delta * std::exp2(std::round(std::log2(std::clamp(span / count / time_.delta, 1.0, 1e9))));
}

BeamTuner::Recipe BeamTuner::vary(Recipe recipe) {
  heuristics::Weighting& weighting = recipe.weighting;
  do {
    switch (random_.below(is_time_alone_ ? 7 : 11)) {
      case 0:
      case 1:
        recipe.stride *= random_.chance(0.5) ? 2 : 0.5;
        break;
      case 2:
        weighting.trust = random_.one_of({0.0, 0.5, 1.0});
        break;
      case 3:
        weighting.shape = random_.one_of({Shape::linear, Shape::logarithmic, Shape::saturating});
        break;
      case 4:
        recipe.lookahead = random_.one_of({0, 0, 0, 2, 8});
        break;
      case 5:
        weighting.urgency = random_.one_of({0, 1, 2});
        recipe.caution = random_.one_of({0.0, 0.0, 0.01, 0.3});
        break;
      case 6:
        weighting.seed = random_.chance(0.7) ? random_.below(UINT32_MAX) : 0;
        break;
      default:
        recipe.cost_weight *= std::exp2(random_.between(-1, 1) * random_.one_of({1, 1, 3}));
    }
  } while (random_.chance(0.4));
  return recipe;
}

void BeamTuner::begin(Beam::Job job) {
  is_sweeping_ = true;
  prefix_size_ = job.prefix.size();
  beam_.begin(std::move(job));
}

bool BeamTuner::step() {
  is_sweeping_ = beam_.step();
  if (is_sweeping_ || !trial_) return is_sweeping_;
  const Trial trial{trial_->recipe, result() ? result()->cost : heuristics::kDeadEnd, work() - trial_->work};
  trial_.reset();
  const auto rank = [](const Trial& each) { return std::pair(each.cost, each.work); };
  trials_.insert(std::ranges::upper_bound(trials_, rank(trial), {}, rank), trial);
  return false;
}

std::optional<Sweep> BeamTuner::best_recipe() const {
  if (trials_.empty() || trials_.front().cost == heuristics::kDeadEnd) return std::nullopt;
  return trials_.front().recipe;
}

void BeamTuner::find() {
  constexpr double kStridesPerWait = 64;
  constexpr Work kFirstPatience = kWorkPerSecond / 16;
  constexpr Work kWorkPerPatience = 24;
  const std::size_t round = std::min<std::size_t>(finds_ / kFindingSweeps.size(), 16);
  Sweep sweep = kFindingSweeps[finds_++ % kFindingSweeps.size()];
  // Strides below the step are for what happens between two steps, however long the plan is.
  const double usual = stride_for(beam_.survey({}).longest_wait, kStridesPerWait);
  sweep.stride *= sweep.stride < 1 ? time_.delta : std::min(usual, 8 * time_.delta);
  // A beam of one is cheap enough to cross any span, given strides to match.
  if (sweep.width == 1)
    sweep.stride = std::max(sweep.stride, stride_for(beam_.expected_end(), kStridesPerWait / 2));
  if (round > 0) sweep = vary(sweep);
  sweep.stride = std::max(sweep.stride, kFinestShareOfStep * time_.delta);
  sweep.width = std::min(kWidestBeam, sweep.width << round);
  const Work patience = kFirstPatience << round;
  begin({.sweep = sweep,
         .most_work = kWorkPerPatience * patience,
         .patience = patience * (sweep.width == 1 ? 8 : 1),
         .grace = sweep.width == 1 ? 0.4 : 0.1,
         .setbacks = 4});
}

Beam::Job BeamTuner::job_for(const Recipe& recipe, const dynamics::Course& best, double from,
                             Work most_work) {
  Beam::Job job{.sweep = recipe, .from = from, .most_work = most_work};
  // A plan for the discrete model keeps to its steps.
  job.sweep.stride = std::max(
      recipe.stride,
      time_.is_discrete() ? time_.delta : std::max(kFinestShareOfStep * time_.delta, 8 * time_.epsilon));
  const double effort = std::max(1.0, beam_.survey(job.sweep).effort);
  job.sweep.cost_weight =
      is_time_alone_ ? 0 : recipe.cost_weight * effort / std::max(std::abs(best.cost), 1e-3);
  job.prefix = {best.steps.begin(), std::ranges::lower_bound(best.steps, from, {}, &dynamics::Step::time)};
  return job;
}

const BeamTuner::Trial* BeamTuner::pick_trial() {
  std::size_t place = 0;
  while (place + 1 < trials_.size() && trials_[place + 1].cost < heuristics::kDeadEnd && random_.chance(0.3))
    ++place;
  return trials_.empty() || trials_[place].cost == heuristics::kDeadEnd ? nullptr : &trials_[place];
}

BeamTuner::Recipe BeamTuner::next_opening(const dynamics::Course& best) {
  Recipe recipe =
      kBeatingSweeps[(openings_ + (is_time_alone_ ? kBeatingSweeps.size() - 1 : 0)) % kBeatingSweeps.size()];
  recipe.stride = stride_for(best.end_time * recipe.stride, 1);
  if (openings_++ == 0) opened_with_end_ = best.end_time;
  return openings_ > 2 * kBeatingSweeps.size() ? vary(recipe) : recipe;
}

BeamTuner::Recipe BeamTuner::next_variation(const Trial& parent, Work most_work) {
  constexpr int kMostDraws = 8;
  // Width costs work in proportion, so it grows with the work that has been done already.
  const bool may_widen =
      parent.work * 8 < work() && parent.work * 3 < most_work && parent.recipe.width < kWidestBeam;
  Recipe recipe = parent.recipe;
  if (may_widen && random_.chance(0.35)) recipe.width *= 2;
  for (int draw = 0; draw < kMostDraws && std::ranges::count(trials_, recipe, &Trial::recipe) > 0; ++draw)
    recipe = vary(parent.recipe);
  return recipe;
}

void BeamTuner::beat(const dynamics::Course& best, Work most_work) {
  constexpr Work kLeastAllowance = kWorkPerSecond * 2 / 5;
  // A sweep that runs to its end shows how good its recipe is, even if the plan is no better.
  constexpr double kShareOverBest = 0.3;
  // Strides that were scaled to a far longer plan are too coarse.
  if (best.end_time < opened_with_end_ / 3) openings_ = 0;
  const Trial* parent = openings_ < kBeatingSweeps.size() ? nullptr : pick_trial();
  const Recipe recipe = parent == nullptr ? next_opening(best) : next_variation(*parent, most_work);
  const bool keeps_prefix = parent != nullptr && recipe.width == parent->recipe.width && random_.chance(0.3);
  const double from =
      keeps_prefix ? time_.delta * std::floor(random_.between(0, best.end_time / time_.delta)) : 0;
  const Work allowance = parent == nullptr ? std::max(kLeastAllowance, work() / 3) : 3 * parent->work;
  Beam::Job job = job_for(recipe, best, from, std::min(most_work, allowance));
  job.bound = best.cost + (from > 0 ? 0 : kShareOverBest * std::abs(best.cost));
  if (from == 0 && !trials_.empty() && trials_.front().cost < heuristics::kDeadEnd)
    job.bound = std::max(job.bound, trials_.front().cost);
  if (from == 0 && parent == nullptr && !is_time_alone_) job.bound = heuristics::kDeadEnd;
  job.likely_end = best.end_time;
  // A first plan may be many times too long, and is then no measure of progress.
  if (trials_.empty()) job.grace = 0.6;
  if (from == 0) trial_ = {recipe, heuristics::kDeadEnd, work()};
  begin(std::move(job));
}

void BeamTuner::refit(const dynamics::Course& best, std::vector<ground::ActionId> focus, double from,
                      Work most_work) {
  // With so few choices, the beam can keep the cheapest way to each range of each value, as dynamic
  // programming would.
  Recipe recipe{.width = std::size_t{6} << random_.below(3),
                .stride = stride_for(best.end_time, random_.one_of({24, 48, 96})),
                .weighting = {.trust = random_.one_of({0.0, 1.0}), .shape = Shape::linear},
                .cost_weight = random_.one_of({300.0, 300.0, 10.0, 1.0})};
  if (refits_++ > 2 * best.steps.size() && random_.chance(0.5)) recipe.stride /= 2;
  Beam::Job job = job_for(recipe, best, from, most_work);
  std::vector<dynamics::Step> background(best.steps.begin() + static_cast<std::ptrdiff_t>(job.prefix.size()),
                                         best.steps.end());
  std::erase_if(background,
                [&](const dynamics::Step& step) { return std::ranges::binary_search(focus, step.action); });
  job.focus = std::move(focus);
  job.background = std::move(background);
  job.bound = best.cost;
  job.likely_end = best.end_time;
  job.setbacks = 1;
  begin(std::move(job));
}

void BeamTuner::cross(const dynamics::Course& best, double from, double until, std::optional<Sweep> proven,
                      Work most_work) {
  Recipe recipe = vary(proven.value_or(Recipe{.stride = stride_for(until - from, 8), .cost_weight = 1}));
  recipe.width = std::size_t{2} << random_.below(4);
  recipe.stride = std::min(recipe.stride, stride_for(until - from, 2));
  Beam::Job job = job_for(recipe, best, from, most_work);
  job.until = until;
  job.bound = best.cost;
  begin(std::move(job));
}

std::vector<std::vector<dynamics::Step>> BeamTuner::ways() const {
  constexpr std::size_t kLeaders = 6;
  std::vector<std::vector<dynamics::Step>> ways = beam_.leaders(kLeaders);
  if (const std::optional<dynamics::Course>& whole = result())
    ways.emplace_back(whole->steps.begin() + static_cast<std::ptrdiff_t>(prefix_size_), whole->steps.end());
  return ways;
}

}  // namespace skua::search
