#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "planner/improve/method.h"
#include "support/ranges.h"

namespace skua::improve {
namespace {

class Resweeping final : public Method {
 public:
  void run(Incumbent& incumbent, Work slice, Work limit) override {
    if (is_polishing_) return polish(incumbent, slice, limit);
    search::BeamTuner& tuner = incumbent.tuner();
    if (!tuner.is_sweeping()) tuner.beat(incumbent.best(), limit - std::min(limit, incumbent.work()));
    if (tuner.step()) return;
    incumbent.recipe = tuner.best_recipe();
    const std::optional<Course>& swept = tuner.result();
    if (!swept || incumbent.propose(swept) || kSlicesPerRound * slice > kWorkPerSecond / 10) return;
    if (!rival_) rival_ = std::make_unique<Incumbent>(incumbent.context, incumbent.time, incumbent.horizon);
    is_polishing_ = rival_->replayer.adopt(*swept);
    gap_ = heuristics::kDeadEnd;
    round_ends_at_ = 0;
  }

  bool is_midway(const Incumbent& incumbent) const override {
    return is_polishing_ || incumbent.is_sweeping();
  }

 private:
  static constexpr Work kSlicesPerRound = 20;

  /// The best plan has been polished and the swept one has not, so that may yet be the better. It gets
  /// further rounds for as long as they close much of the gap.
  void polish(Incumbent& incumbent, Work slice, Work limit) {
    if (rival_->work() >= round_ends_at_ || incumbent.work() >= limit) {
      const double gap = rival_->best().cost - incumbent.best().cost;
      is_polishing_ = gap > 0 && gap < 0.75 * std::exchange(gap_, gap) && incumbent.work() < limit;
      if (!is_polishing_) return void(incumbent.propose(rival_->best()));
      round_ends_at_ = rival_->work() + kSlicesPerRound * slice;
    }
    local_search_->run(*rival_, slice, round_ends_at_);
    incumbent.other_work += rival_->work() - std::exchange(counted_, rival_->work());
  }

  std::unique_ptr<Method> local_search_ = make_local_search();
  std::unique_ptr<Incumbent> rival_;
  bool is_polishing_ = false;
  double gap_ = 0;  ///< At the start of the round.
  Work round_ends_at_ = 0;
  Work counted_ = 0;
};

class Refitting final : public Method {
 public:
  void run(Incumbent& incumbent, Work /*slice*/, Work limit) override {
    if (actions_of_.empty()) group_actions(incumbent);
    // With one object, this would be a sweep like any other.
    if (actions_of_.size() < 2) return void(incumbent.other_work += kWorkPerSecond / 10'000);
    if (!incumbent.is_sweeping()) begin(incumbent, limit);
    if (!incumbent.tuner().step()) incumbent.propose(incumbent.tuner().result());
  }

 private:
  void begin(Incumbent& incumbent, Work limit) {
    constexpr Work kMostWork = kWorkPerSecond / 5;
    if (waiting_.empty()) {
      ++passes_;
      for (const auto& entry : actions_of_)
        waiting_.insert(
            waiting_.begin() + static_cast<std::ptrdiff_t>(incumbent.random.below(waiting_.size() + 1)),
            &entry.second);
    }
    std::vector<ground::ActionId> focus = *waiting_.back();
    waiting_.pop_back();
    // Two objects may gain only by changing together.
    if (passes_ > 2 && !waiting_.empty() && incumbent.random.chance(0.4))
      append(focus, *waiting_[incumbent.random.below(waiting_.size())]);
    sort_unique(focus);
    const double share = passes_ > 1 ? std::max(0.0, incumbent.random.between(-1, 0.8)) : 0;
    incumbent.tuner().refit(
        incumbent.best(), std::move(focus),
        incumbent.time.delta * std::floor(share * incumbent.best().end_time / incumbent.time.delta),
        std::min(kMostWork, limit - std::min(limit, incumbent.work())));
  }

  void group_actions(Incumbent& incumbent) {
    const auto& actions = incumbent.context.ground.actions;
    std::set<pddl::ObjectId> subjects;
    for (const ground::Operator& action : actions) {
      if (!action.arguments.empty()) subjects.insert(action.arguments.front());
    }
    for (const ground::ActionId id : actions.ids()) {
      if (actions[id].arguments.empty()) actions_of_[std::nullopt].push_back(id);
      for (const pddl::ObjectId object : actions[id].arguments) {
        if (subjects.contains(object)) actions_of_[object].push_back(id);
      }
    }
  }

  /// The actions without arguments make one more group.
  std::map<std::optional<pddl::ObjectId>, std::vector<ground::ActionId>> actions_of_;
  std::vector<const std::vector<ground::ActionId>*> waiting_;
  std::size_t passes_ = 0;
};

class WindowSweeping final : public Method {
 public:
  void run(Incumbent& incumbent, Work /*slice*/, Work limit) override {
    if (!incumbent.is_sweeping()) begin(incumbent, limit);
    if (incumbent.tuner().step()) return;
    const double end_time = incumbent.best().end_time;
    const std::vector<WantedStep> old = incumbent.replayer.skeleton();
    for (const std::vector<dynamics::Step>& way : incumbent.tuner().ways()) {
      for (const bool catches_up : {false, true}) {
        const Repairs repairs{
            .waits = catches_up, .hurries = catches_up, .slides = catches_up, .varies = true};
        const std::vector<WantedStep> skeleton = splice(incumbent.replayer, old, way, window_, catches_up);
        if (incumbent.work() >= limit ||
            incumbent.drift_to(incumbent.replayer.play(skeleton, repairs, end_time)))
          return;
      }
    }
  }

 private:
  void begin(Incumbent& incumbent, Work limit) {
    const Course& best = incumbent.best();
    const double delta = incumbent.time.delta;
    const double length =
        delta * std::ceil(best.end_time * std::exp2(incumbent.random.between(-5, -1)) / delta + 1);
    const double from =
        delta *
        std::floor(std::max(0.0, incumbent.random.between(-length / 2, best.end_time - length / 2)) / delta);
    window_ = {from, from + length};
    incumbent.tuner().cross(best, from, from + length, incumbent.recipe,
                            limit - std::min(limit, incumbent.work()));
  }

  /// To catch up is to do after the window whatever the old plan did in it and the new way does not, and to
  /// leave out what the new way has done early.
  static std::vector<WantedStep> splice(const Replayer& replayer, const std::vector<WantedStep>& old,
                                        const std::vector<dynamics::Step>& way,
                                        std::pair<double, double> window, bool catches_up) {
    const auto first = std::ranges::lower_bound(old, window.first, {}, &WantedStep::time);
    std::vector<WantedStep> skeleton(old.begin(), first);
    std::vector<WantedStep> rest(
        catches_up ? first : std::ranges::lower_bound(old, window.second, {}, &WantedStep::time), old.end());
    for (const dynamics::Step& step : way) {
      skeleton.push_back({step});
      const auto done = std::ranges::find_if(rest, [&](const WantedStep& wanted) {
        return replayer.likeness(wanted.action, step.action) &&
               replayer.have_one_subject(wanted.action, step.action);
      });
      if (catches_up && done != rest.end()) rest.erase(done);
    }
    for (WantedStep wanted : rest) {
      wanted.time = std::max(wanted.time, window.second);
      skeleton.push_back(wanted);
    }
    return skeleton;
  }

  std::pair<double, double> window_;
};

}  // namespace

std::unique_ptr<Method> make_resweeping() {
  return std::make_unique<Resweeping>();
}

std::unique_ptr<Method> make_refitting() {
  return std::make_unique<Refitting>();
}

std::unique_ptr<Method> make_window_sweeping() {
  return std::make_unique<WindowSweeping>();
}

}  // namespace skua::improve
