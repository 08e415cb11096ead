// Makes one small change to the plan, replays it, and keeps it if it is no worse. A shift in time that pays
// is tried again, twice as far, as in pattern search.

#include <algorithm>
#include <array>
#include <cmath>

#include "planner/improve/method.h"

namespace skua::improve {
namespace {

/// Which steps move in time together with the one that is picked.
enum class Company { none, next_of_subject, rest_of_subject, all_of_subject, same_time, rest, run };

class Tweak {
 public:
  explicit Tweak(Incumbent& incumbent)
      : incumbent_(incumbent),
        random_(incumbent.random),
        skeleton_(incumbent.replayer.skeleton()),
        end_time_(incumbent.best().end_time) {
    repairs_.waits = random_.chance(0.8);
    repairs_.hurries = repairs_.waits && random_.chance(0.6);
    repairs_.slides = random_.chance(0.7);
    if (!skeleton_.empty()) place_ = random_.below(skeleton_.size());
  }

  // Each of these returns whether the plan has become better.

  bool shift() {
    if (skeleton_.empty()) return false;
    const Company company =
        random_.one_of({Company::none, Company::none, Company::next_of_subject, Company::rest_of_subject,
                        Company::all_of_subject, Company::same_time, Company::rest, Company::run});
    const std::size_t length = 1 + random_.below(1 + skeleton_.size() / 4);
    double delay = random_.chance(0.3) ? delay_to_landmark() : random_delay();
    bool has_gained = false;
    for (std::size_t size = skeleton_.size(); skeleton_.size() == size && delay != 0; delay *= 2) {
      move(company, length, delay);
      if (!try_out()) break;
      has_gained = true;
      skeleton_ = incumbent_.replayer.skeleton();
    }
    return has_gained;
  }

  /// Takes a step as soon as it can be, and lets those that were waiting for it follow.
  bool hasten() {
    if (skeleton_.empty()) return false;
    repairs_.waits = repairs_.hurries = true;
    const double share = random_.one_of({0.0, 0.0, 0.3, 1.0});
    skeleton_[place_].is_prompt = true;
    for (WantedStep& wanted : std::span(skeleton_).subspan(place_)) wanted.is_prompt |= random_.chance(share);
    // The replay starts at the first step that differs.
    skeleton_[place_].time += incumbent_.time.is_discrete() ? incumbent_.time.delta : incumbent_.time.epsilon;
    return try_out();
  }

  /// Lets the steps for two subjects take each other's turn.
  bool exchange_turns() {
    if (skeleton_.empty()) return false;
    const WantedStep first = skeleton_[place_];
    std::vector<WantedStep> others;
    std::ranges::copy_if(skeleton_, std::back_inserter(others), [&](const WantedStep& wanted) {
      return incumbent_.replayer.likeness(wanted.action, first.action) &&
             !incumbent_.replayer.have_one_subject(wanted.action, first.action);
    });
    if (others.empty()) return false;
    std::ranges::stable_sort(others, {},
                             [&](const WantedStep& wanted) { return std::abs(wanted.time - first.time); });
    const WantedStep second = others[random_.below(1 + random_.below(others.size()))];
    for (WantedStep& wanted : skeleton_) {
      for (const auto& [from, to] : {std::pair(first, second), std::pair(second, first)}) {
        if (wanted.time < from.time || !incumbent_.replayer.have_one_subject(wanted.action, from.action))
          continue;
        if (wanted.time == from.time) wanted.is_prompt = to.is_prompt;
        wanted.time = pddl::round_time(wanted.time + to.time - from.time);
        break;
      }
    }
    return try_out();
  }

  bool replace() {
    if (skeleton_.empty()) return false;
    WantedStep& wanted = skeleton_[place_];
    std::vector<ground::ActionId> actions = incumbent_.replayer.applicable_at(wanted.time);
    const bool keeps_kind = random_.chance(0.8);
    std::erase_if(actions, [&](ground::ActionId other) {
      return other == wanted.action || (keeps_kind && !incumbent_.replayer.likeness(wanted.action, other));
    });
    if (actions.empty()) return false;
    wanted.action = actions[random_.below(actions.size())];
    repairs_.varies = true;
    return try_out();
  }

  /// Adds a step, and often a later one that may undo it.
  bool insert() {
    const double when = random_.chance(0.5) ? landmark() : incumbent_.on_grid(random_.between(0, end_time_));
    const std::vector<ground::ActionId> actions = incumbent_.replayer.applicable_at(when);
    if (actions.empty()) return false;
    const ground::ActionId action = actions[random_.below(actions.size())];
    skeleton_.insert(skeleton_.begin(), WantedStep{{when, action}});
    if (const std::optional<ground::ActionId> undo = undoer_of(action); undo && random_.chance(0.7))
      skeleton_.push_back({{when + std::abs(random_delay()), *undo}});
    repairs_.waits = repairs_.hurries = random_.chance(0.3);
    return try_out();
  }

  bool drop() {
    if (skeleton_.empty()) return false;
    skeleton_.erase(skeleton_.begin() + static_cast<std::ptrdiff_t>(place_));
    repairs_.varies = random_.chance(0.5);
    repairs_.waits = repairs_.hurries = !repairs_.varies && random_.chance(0.5);
    return try_out();
  }

  bool move_end() {
    end_time_ += random_delay();
    return !incumbent_.replayer.cost_never_falls() && try_out();
  }

 private:
  bool try_out() { return incumbent_.drift_to(incumbent_.replayer.play(skeleton_, repairs_, end_time_)); }

  /// Of any size from the finest to a good part of the plan.
  double random_delay() {
    const double span = std::max(end_time_, incumbent_.time.delta);
    const double size = span * std::exp2(random_.between(random_.chance(0.8) ? -9 : -17, -2));
    const double least =
        incumbent_.context.ground.has_time
            ? (incumbent_.time.is_discrete() ? incumbent_.time.delta : incumbent_.time.epsilon)
            : 1;
    return incumbent_.on_grid(std::max(least, size)) * (random_.chance(0.5) ? 1 : -1);
  }

  /// The time of a timed effect or of a step, where the best time to act often lies.
  double landmark() {
    const std::vector<ground::TimedOperator>& timed = incumbent_.context.ground.timed;
    if (!timed.empty() && random_.chance(0.5)) return timed[random_.below(timed.size())].time;
    return skeleton_.empty() ? 0 : skeleton_[random_.below(skeleton_.size())].time;
  }

  double delay_to_landmark() {
    const double now = skeleton_[place_].time;
    double nearest = landmark();
    for (std::size_t more = random_.below(2 + skeleton_.size()); more > 0; --more) {
      const double other = landmark();
      if (other != now && (nearest == now || std::abs(other - now) < std::abs(nearest - now)))
        nearest = other;
    }
    const double margin =
        incumbent_.time.is_discrete() ? 0 : incumbent_.time.epsilon * random_.one_of({-8, -2, -1, 0, 1});
    return incumbent_.on_grid(nearest + margin - now);
  }

  void move(Company company, std::size_t length, double delay) {
    const WantedStep picked = skeleton_[place_];
    std::size_t later_of_subject = 0;
    for (std::size_t i = 0; i < skeleton_.size(); ++i) {
      const bool is_of_subject = incumbent_.replayer.have_one_subject(skeleton_[i].action, picked.action);
      later_of_subject += is_of_subject && i > place_ ? 1 : 0;
      const std::array moves = {false,
                                is_of_subject && later_of_subject == 1,
                                is_of_subject && i > place_,
                                is_of_subject,
                                std::abs(skeleton_[i].time - picked.time) < 20 * incumbent_.time.epsilon,
                                i > place_,
                                i > place_ && i <= place_ + length};
      if (i != place_ && !moves[index(company)]) continue;
      skeleton_[i].time = pddl::round_time(std::max(0.0, skeleton_[i].time + delay));
      skeleton_[i].is_prompt &= i != place_ && company != Company::all_of_subject;
    }
  }

  /// An action on the same subject that deletes a fact which this one adds, or the other way round, or
  /// changes the same fluent.
  std::optional<ground::ActionId> undoer_of(ground::ActionId action) {
    const auto& actions = incumbent_.context.ground.actions;
    const auto undoes = [](const ground::Operator& a, const ground::Operator& b) {
      return !a.effects.empty() && !b.effects.empty() &&
             std::ranges::find_first_of(a.effects.front().adds, b.effects.front().removes) !=
                 a.effects.front().adds.end();
    };
    const auto share_a_target = [](const ground::Operator& a, const ground::Operator& b) {
      const auto target = &ground::NumericEffect::target;
      return !a.effects.empty() && !b.effects.empty() &&
             std::ranges::find_first_of(a.effects.front().updates, b.effects.front().updates, {}, target,
                                        target) != a.effects.front().updates.end();
    };
    std::vector<ground::ActionId> found;
    for (const ground::ActionId other : actions.ids()) {
      if (other != action && incumbent_.replayer.have_one_subject(action, other) &&
          (undoes(actions[action], actions[other]) || undoes(actions[other], actions[action]) ||
           share_a_target(actions[action], actions[other])))
        found.push_back(other);
    }
    incumbent_.other_work += actions.size();
    return found.empty() ? std::nullopt : std::optional(found[random_.below(found.size())]);
  }

  Incumbent& incumbent_;
  Random& random_;
  std::vector<WantedStep> skeleton_;
  double end_time_;
  Repairs repairs_;
  std::size_t place_ = 0;
};

class LocalSearch final : public Method {
 public:
  void run(Incumbent& incumbent, Work slice, Work limit) override {
    constexpr double kMemory = 0.98;
    limit = std::min(limit, incumbent.work() + slice);
    while (incumbent.work() < limit) {
      // The kinds of change that have paid lately are tried more often.
      double total = 0;
      for (const Kind& kind : kinds_) total += kind.weight();
      double draw = incumbent.random.between(0, total);
      Kind& kind = *std::find_if(kinds_.begin(), kinds_.end() - 1,
                                 [&](const Kind& each) { return (draw -= each.weight()) < 0; });
      Tweak tweak(incumbent);
      kind.success = kMemory * kind.success + ((tweak.*kind.make)() ? 1 - kMemory : 0);
      incumbent.other_work += 30 + incumbent.best().steps.size();
    }
  }

 private:
  struct Kind {
    bool (Tweak::*make)();
    double share;
    double success = 0;

    double weight() const { return share * (0.02 + success); }
  };

  std::array<Kind, 7> kinds_ = {{{&Tweak::shift, 5},
                                 {&Tweak::hasten, 1},
                                 {&Tweak::exchange_turns, 1},
                                 {&Tweak::replace, 1.5},
                                 {&Tweak::insert, 1.5},
                                 {&Tweak::drop, 1},
                                 {&Tweak::move_end, 0.3}}};
};

}  // namespace

std::unique_ptr<Method> make_local_search() {
  return std::make_unique<LocalSearch>();
}

}  // namespace skua::improve
