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
  void run(Workshop& shop, Work slice, Work limit) override {
    constexpr Work kSlicesPerPolish = 20;
    const std::optional<Course> swept =
        shop.sweeper().beat(shop.best(), limit - std::min(limit, shop.work()));
    if (!swept || shop.propose(swept) || kSlicesPerPolish * slice > kWorkPerSecond / 10) return;
    // The best plan has been polished and this one has not, so it may yet be the better. It gets further
    // turns for as long as they close much of the gap.
    const Course best = shop.best();
    if (!shop.replayer.adopt(*swept)) return;
    for (double gap = heuristics::kDeadEnd;
         shop.best().cost - best.cost < 0.75 * gap && shop.best().cost > best.cost;) {
      gap = shop.best().cost - best.cost;
      polish_->run(shop, kSlicesPerPolish * slice, limit);
    }
    const Course polished = shop.best();
    shop.replayer.adopt(best);
    shop.propose(polished);
  }

 private:
  std::unique_ptr<Method> polish_ = make_local_search();
};

class Refitting final : public Method {
 public:
  void run(Workshop& shop, Work /*slice*/, Work limit) override {
    constexpr Work kMostWork = kWorkPerSecond / 5;
    if (actions_of_.empty()) group_actions(shop);
    // With one object, this would be a sweep like any other.
    if (actions_of_.size() < 2) return void(shop.other_work += kWorkPerSecond / 10'000);
    if (waiting_.empty()) {
      ++passes_;
      for (const auto& entry : actions_of_)
        waiting_.insert(
            waiting_.begin() + static_cast<std::ptrdiff_t>(shop.random.below(waiting_.size() + 1)),
            &entry.second);
    }
    std::vector<ground::ActionId> focus = *waiting_.back();
    waiting_.pop_back();
    // Two objects may gain only by changing together.
    if (passes_ > 2 && !waiting_.empty() && shop.random.chance(0.4))
      append(focus, *waiting_[shop.random.below(waiting_.size())]);
    sort_unique(focus);
    const Course best = shop.best();
    const double share = passes_ > 1 ? std::max(0.0, shop.random.between(-1, 0.8)) : 0;
    search::Sweeper& sweeper = shop.sweeper();
    shop.propose(sweeper.refit(best, focus,
                               shop.time.delta * std::floor(share * best.end_time / shop.time.delta),
                               std::min(kMostWork, limit - std::min(limit, shop.work()))));
  }

 private:
  void group_actions(Workshop& shop) {
    const auto& actions = shop.context.ground.actions;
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
  void run(Workshop& shop, Work /*slice*/, Work limit) override {
    const Course best = shop.best();
    const double delta = shop.time.delta;
    const double length =
        delta * std::ceil(best.end_time * std::exp2(shop.random.between(-5, -1)) / delta + 1);
    const double from =
        delta *
        std::floor(std::max(0.0, shop.random.between(-length / 2, best.end_time - length / 2)) / delta);
    const std::vector<Cue> old = shop.replayer.cues();
    search::Sweeper& sweeper = shop.sweeper();
    for (const std::vector<dynamics::Step>& way :
         sweeper.cross(best, from, from + length, limit - std::min(limit, shop.work()))) {
      for (const bool catches_up : {false, true}) {
        const Leeway leeway{.waits = catches_up, .hurries = catches_up, .slides = catches_up, .varies = true};
        const std::vector<Cue> cues = splice(shop.replayer, old, way, {from, from + length}, catches_up);
        if (shop.work() >= limit || shop.drift_to(shop.replayer.play(cues, leeway, best.end_time))) return;
      }
    }
  }

 private:
  /// To catch up is to do after the window whatever the old plan did in it and the new way does not, and to
  /// leave out what the new way has done early.
  static std::vector<Cue> splice(const Replayer& replayer, const std::vector<Cue>& old,
                                 const std::vector<dynamics::Step>& way, std::pair<double, double> window,
                                 bool catches_up) {
    const auto first = std::ranges::lower_bound(old, window.first, {}, &Cue::time);
    std::vector<Cue> cues(old.begin(), first);
    std::vector<Cue> rest(catches_up ? first : std::ranges::lower_bound(old, window.second, {}, &Cue::time),
                          old.end());
    for (const dynamics::Step& step : way) {
      cues.push_back({step});
      const auto done = std::ranges::find_if(rest, [&](const Cue& cue) {
        return replayer.likeness(cue.action, step.action) &&
               replayer.have_one_subject(cue.action, step.action);
      });
      if (catches_up && done != rest.end()) rest.erase(done);
    }
    for (Cue cue : rest) {
      cue.time = std::max(cue.time, window.second);
      cues.push_back(cue);
    }
    return cues;
  }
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
