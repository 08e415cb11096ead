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
  explicit Tweak(Workshop& shop)
      : shop_(shop), random_(shop.random), cues_(shop.replayer.cues()), end_time_(shop.best().end_time) {
    leeway_.waits = random_.chance(0.8);
    leeway_.hurries = leeway_.waits && random_.chance(0.6);
    leeway_.slides = random_.chance(0.7);
    if (!cues_.empty()) place_ = random_.below(cues_.size());
  }

  // Each of these returns whether the plan has become better.

  bool shift() {
    if (cues_.empty()) return false;
    const Company company =
        random_.one_of({Company::none, Company::none, Company::next_of_subject, Company::rest_of_subject,
                        Company::all_of_subject, Company::same_time, Company::rest, Company::run});
    const std::size_t length = 1 + random_.below(1 + cues_.size() / 4);
    double delay = random_.chance(0.3) ? delay_to_landmark() : random_delay();
    bool has_gained = false;
    for (std::size_t size = cues_.size(); cues_.size() == size && delay != 0; delay *= 2) {
      move(company, length, delay);
      if (!try_out()) break;
      has_gained = true;
      cues_ = shop_.replayer.cues();
    }
    return has_gained;
  }

  /// Takes a step as soon as it can be, and lets those that were waiting for it follow.
  bool hasten() {
    if (cues_.empty()) return false;
    leeway_.waits = leeway_.hurries = true;
    const double share = random_.one_of({0.0, 0.0, 0.3, 1.0});
    cues_[place_].is_prompt = true;
    for (Cue& cue : std::span(cues_).subspan(place_)) cue.is_prompt |= random_.chance(share);
    // The replay starts at the first cue that differs.
    cues_[place_].time += shop_.time.is_discrete() ? shop_.time.delta : shop_.time.epsilon;
    return try_out();
  }

  /// Lets the steps for two subjects take each other's turn.
  bool exchange_turns() {
    if (cues_.empty()) return false;
    const Cue first = cues_[place_];
    std::vector<Cue> others;
    std::ranges::copy_if(cues_, std::back_inserter(others), [&](const Cue& cue) {
      return shop_.replayer.likeness(cue.action, first.action) &&
             !shop_.replayer.have_one_subject(cue.action, first.action);
    });
    if (others.empty()) return false;
    std::ranges::stable_sort(others, {}, [&](const Cue& cue) { return std::abs(cue.time - first.time); });
    const Cue second = others[random_.below(1 + random_.below(others.size()))];
    for (Cue& cue : cues_) {
      for (const auto& [from, to] : {std::pair(first, second), std::pair(second, first)}) {
        if (cue.time < from.time || !shop_.replayer.have_one_subject(cue.action, from.action)) continue;
        if (cue.time == from.time) cue.is_prompt = to.is_prompt;
        cue.time = pddl::round_time(cue.time + to.time - from.time);
        break;
      }
    }
    return try_out();
  }

  bool replace() {
    if (cues_.empty()) return false;
    Cue& cue = cues_[place_];
    std::vector<ground::ActionId> actions = shop_.replayer.applicable_at(cue.time);
    const bool keeps_kind = random_.chance(0.8);
    std::erase_if(actions, [&](ground::ActionId other) {
      return other == cue.action || (keeps_kind && !shop_.replayer.likeness(cue.action, other));
    });
    if (actions.empty()) return false;
    cue.action = actions[random_.below(actions.size())];
    leeway_.varies = true;
    return try_out();
  }

  /// Adds a step, and often a later one that may undo it.
  bool insert() {
    const double when = random_.chance(0.5) ? landmark() : shop_.on_grid(random_.between(0, end_time_));
    const std::vector<ground::ActionId> actions = shop_.replayer.applicable_at(when);
    if (actions.empty()) return false;
    const ground::ActionId action = actions[random_.below(actions.size())];
    cues_.insert(cues_.begin(), Cue{{when, action}});
    if (const std::optional<ground::ActionId> undo = undoer_of(action); undo && random_.chance(0.7))
      cues_.push_back({{when + std::abs(random_delay()), *undo}});
    leeway_.waits = leeway_.hurries = random_.chance(0.3);
    return try_out();
  }

  bool drop() {
    if (cues_.empty()) return false;
    cues_.erase(cues_.begin() + static_cast<std::ptrdiff_t>(place_));
    leeway_.varies = random_.chance(0.5);
    leeway_.waits = leeway_.hurries = !leeway_.varies && random_.chance(0.5);
    return try_out();
  }

  bool move_end() {
    end_time_ += random_delay();
    return !shop_.replayer.cost_never_falls() && try_out();
  }

 private:
  bool try_out() { return shop_.drift_to(shop_.replayer.play(cues_, leeway_, end_time_)); }

  /// Of any size from the finest to a good part of the plan.
  double random_delay() {
    const double span = std::max(end_time_, shop_.time.delta);
    const double size = span * std::exp2(random_.between(random_.chance(0.8) ? -9 : -17, -2));
    const double least = shop_.context.ground.has_time
                             ? (shop_.time.is_discrete() ? shop_.time.delta : shop_.time.epsilon)
                             : 1;
    return shop_.on_grid(std::max(least, size)) * (random_.chance(0.5) ? 1 : -1);
  }

  /// The time of a timed effect or of a step, where the best time to act often lies.
  double landmark() {
    const std::vector<ground::TimedOperator>& timed = shop_.context.ground.timed;
    if (!timed.empty() && random_.chance(0.5)) return timed[random_.below(timed.size())].time;
    return cues_.empty() ? 0 : cues_[random_.below(cues_.size())].time;
  }

  double delay_to_landmark() {
    const double now = cues_[place_].time;
    double nearest = landmark();
    for (std::size_t more = random_.below(2 + cues_.size()); more > 0; --more) {
      const double other = landmark();
      if (other != now && (nearest == now || std::abs(other - now) < std::abs(nearest - now)))
        nearest = other;
    }
    const double margin =
        shop_.time.is_discrete() ? 0 : shop_.time.epsilon * random_.one_of({-8, -2, -1, 0, 1});
    return shop_.on_grid(nearest + margin - now);
  }

  void move(Company company, std::size_t length, double delay) {
    const Cue picked = cues_[place_];
    std::size_t later_of_subject = 0;
    for (std::size_t i = 0; i < cues_.size(); ++i) {
      const bool is_of_subject = shop_.replayer.have_one_subject(cues_[i].action, picked.action);
      later_of_subject += is_of_subject && i > place_ ? 1 : 0;
      const std::array moves = {false,
                                is_of_subject && later_of_subject == 1,
                                is_of_subject && i > place_,
                                is_of_subject,
                                std::abs(cues_[i].time - picked.time) < 20 * shop_.time.epsilon,
                                i > place_,
                                i > place_ && i <= place_ + length};
      if (i != place_ && !moves[index(company)]) continue;
      cues_[i].time = pddl::round_time(std::max(0.0, cues_[i].time + delay));
      cues_[i].is_prompt &= i != place_ && company != Company::all_of_subject;
    }
  }

  /// An action on the same subject that deletes a fact which this one adds, or the other way round, or
  /// changes the same fluent.
  std::optional<ground::ActionId> undoer_of(ground::ActionId action) {
    const auto& actions = shop_.context.ground.actions;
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
      if (other != action && shop_.replayer.have_one_subject(action, other) &&
          (undoes(actions[action], actions[other]) || undoes(actions[other], actions[action]) ||
           share_a_target(actions[action], actions[other])))
        found.push_back(other);
    }
    shop_.other_work += actions.size();
    return found.empty() ? std::nullopt : std::optional(found[random_.below(found.size())]);
  }

  Workshop& shop_;
  Random& random_;
  std::vector<Cue> cues_;
  double end_time_;
  Leeway leeway_;
  std::size_t place_ = 0;
};

class LocalSearch final : public Method {
 public:
  void run(Workshop& shop, Work slice, Work limit) override {
    constexpr double kMemory = 0.98;
    limit = std::min(limit, shop.work() + slice);
    while (shop.work() < limit) {
      // The kinds of change that have paid lately are tried more often.
      double total = 0;
      for (const Kind& kind : kinds_) total += kind.weight();
      double draw = shop.random.between(0, total);
      Kind& kind = *std::find_if(kinds_.begin(), kinds_.end() - 1,
                                 [&](const Kind& each) { return (draw -= each.weight()) < 0; });
      Tweak tweak(shop);
      kind.success = kMemory * kind.success + ((tweak.*kind.make)() ? 1 - kMemory : 0);
      shop.other_work += 30 + shop.best().steps.size();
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
