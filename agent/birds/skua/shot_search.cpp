#include "agent/birds/skua/shot_search.h"

#include <algorithm>
#include <set>

#include "planner/dynamics/simulator.h"
#include "planner/ground/grounder.h"
#include "support/parallel.h"

namespace skua::birds {
namespace {

constexpr double kLeastHarm = 1e-5;
constexpr double kLongestPlannedShotS = 90;
/// A shot has one tap, but an edited domain may need another step.
constexpr std::size_t kMostStepsInFlight = 2;
/// Beside a shot that does this share of the most harm, the angles are tried at the narrow step. A wider step
/// is halved beside any harm.
constexpr double kShareWorthRefining = 0.2;

/// A number of the planner's steps since the bird was loaded, and a pull.
using Aim = std::pair<int, double>;

}  // namespace

/// One thread's share of a search.
class ShotSearch::Flight {
 public:
  Flight(const ShotSearch& search, const Leg& before)
      : search_(search), before_(before), simulator_(search.compiled_, {}, std::nullopt, search.budget_) {
    simulator_.on_event(
        [this](ground::EventId id) { search_.courses_.note(id, simulator_.state(), course_); });
  }

  /// With each of the pulls, or with all if none is given.
  std::vector<Leg> shoot(int steps, const std::vector<double>& pulls) {
    search_.budget_.check();
    simulator_.load(before_.state.data());
    if (!simulator_.wait_until(before_.plan.end_time.value_or(0) + steps, dynamics::Watch::nothing))
      return {};
    const std::vector<dynamics::Word> aimed = stored();
    for (const ground::ActionId action : applicable()) {
      const ground::Instance& release = search_.ground_.actions[action];
      steps_ = {{1.0 * steps, release.name, release.arguments, std::nullopt}};
      const std::optional<Shot> shot = search_.shots_.first_shot({steps_, std::nullopt});
      if (!shot || !(pulls.empty() || std::ranges::count(pulls, shot->power) > 0)) continue;
      shot_ = *shot;
      steps_.clear();
      course_ = {};
      simulator_.load(aimed.data());
      take(action);
    }
    return std::exchange(found_, {});
  }

 private:
  std::vector<dynamics::Word> stored() const {
    std::vector<dynamics::Word> state(search_.compiled_.layout.words);
    simulator_.store(state.data());
    return state;
  }

  std::vector<ground::ActionId> applicable() {
    std::vector<ground::ActionId> actions;
    simulator_.find_applicable(actions);
    std::ranges::sort(actions);
    return actions;
  }

  void take(ground::ActionId action) {
    if (!simulator_.make(dynamics::move_of(action))) return;
    const ground::Instance& step = search_.ground_.actions[action];
    steps_.push_back({simulator_.time(), step.name, step.arguments, std::nullopt});
    follow();
    steps_.pop_back();
  }

  /// Wherever the bird may be tapped, the search tries that, and then goes on without.
  void follow() {
    const double end_s = steps_.front().time + kLongestPlannedShotS;
    const bool may_tap = steps_.size() <= kMostStepsInFlight;
    while (!simulator_.is_goal()) {
      if (const std::vector<ground::ActionId> taps = applicable(); may_tap && !taps.empty()) {
        const std::vector<dynamics::Word> untapped = stored();
        const Course so_far = course_;
        for (const ground::ActionId tap : taps) {
          take(tap);
          simulator_.load(untapped.data());
          course_ = so_far;
        }
      }
      if (!simulator_.wait_until(end_s, dynamics::Watch::decisions)) return;
    }
    keep();
  }

  void keep() {
    const CourseReader& courses = search_.courses_;
    const dynamics::StateView start(search_.compiled_.layout, before_.state.data());
    const dynamics::StateView end = simulator_.state();
    const double harm = courses.harm_in(end) - courses.harm_in(start);
    if (harm < kLeastHarm && courses.has_kill(end) == courses.has_kill(start)) return;
    Leg leg{shot_, 0, harm, courses.has_kill(end), before_.plan, course_, stored()};
    leg.shot.tap_s = search_.shots_.first_shot({steps_, std::nullopt}).value_or(shot_).tap_s;
    if (leg.shot.tap_s) leg.tap_x = search_.survey_.ballistics.position(leg.shot, *leg.shot.tap_s).x;
    leg.plan.steps.insert(leg.plan.steps.end(), steps_.begin(), steps_.end());
    leg.plan.end_time = simulator_.time();
    leg.course.fates = courses.fates_between(start, end);
    found_.push_back(std::move(leg));
  }

  const ShotSearch& search_;
  const Leg& before_;
  dynamics::Simulator simulator_;
  Shot shot_;
  std::vector<pddl::PlanStep> steps_;
  Course course_;
  std::vector<Leg> found_;
};

ShotSearch::ShotSearch(const pddl::Task& task, const Survey& survey, const Budget& budget)
    : survey_(survey),
      budget_(budget),
      ground_(ground::ground(task, {.keep = ground::Keep::reachable}, budget)),
      compiled_(ground_, false, false, budget),
      courses_(task, ground_, survey),
      shots_(task) {
  dynamics::Simulator simulator(compiled_, {}, std::nullopt, budget);
  if (!simulator.reset()) return;
  start_.state.resize(compiled_.layout.words);
  simulator.store(start_.state.data());
}

std::vector<Leg> ShotSearch::shots_after(const Leg& before, const Spacing& spacing, unsigned threads) const {
  if (before.state.empty()) return {};
  std::vector<Leg> legs;
  const auto search = [&](const std::map<int, std::vector<double>>& wanted) {
    const std::vector aims(wanted.begin(), wanted.end());
    const std::size_t shares = std::min(thread_count(threads), aims.size());
    std::vector<std::vector<Leg>> found(aims.size());
    run_in_parallel(shares, shares, [&](std::size_t share) {
      Flight flight(*this, before);
      for (std::size_t i = share; i < aims.size(); i += shares)
        found[i] = flight.shoot(aims[i].first, aims[i].second);
    });
    for (std::vector<Leg>& some : found) std::ranges::move(some, std::back_inserter(legs));
  };
  const int last = shots_.steps_to(90);
  int stride = std::max(1, shots_.steps_to(spacing.wide_deg) - shots_.steps_to(0));
  std::map<int, std::vector<double>> wanted;
  for (int steps = stride; steps <= last; steps += stride) wanted[steps] = {};
  search(wanted);
  const int narrowest = std::max(1, shots_.steps_to(spacing.narrow_deg) - shots_.steps_to(0));
  for (stride /= 2; stride >= narrowest && !legs.empty(); stride /= 2) {
    const double least_harm = (stride > narrowest ? 0 : kShareWorthRefining) *
                              std::min(1.0, std::ranges::max_element(legs, {}, &Leg::harm)->harm);
    std::set<Aim> beside;
    for (const Leg& leg : legs) {
      for (const int side : {-stride, stride}) {
        if (leg.harm >= least_harm)
          beside.emplace(shots_.steps_to(leg.shot.angle_deg) + side, leg.shot.power);
      }
    }
    wanted.clear();
    for (const auto& [steps, pull] : beside) {
      if (steps <= last) wanted[steps].push_back(pull);
    }
    if (!wanted.empty()) search(wanted);
  }
  std::ranges::stable_sort(legs, {}, [](const Leg& leg) { return leg.shot.angle_deg; });
  return legs;
}

}  // namespace skua::birds
