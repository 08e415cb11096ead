#include <algorithm>
#include <cmath>

#include "planner/improve/method.h"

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

std::unique_ptr<Method> make_window_sweeping() {
  return std::make_unique<WindowSweeping>();
}

}  // namespace skua::improve
