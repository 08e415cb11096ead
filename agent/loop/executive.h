#pragma once

// The loop of a real-time agent: choose a goal, plan in the background, check that the plan still holds, and
// act. It knows no game. Pre-emption follows Padovani and Provetti's Qsmodels: each plan comes with a
// reaction for each of its steps and each kind of emergency, so reacting is a look in a table.

#include <map>
#include <span>
#include <vector>

#include "agent/loop/background.h"
#include "support/budget.h"

namespace skua::loop {

template <class Step>
struct Reaction {
  /// Done in place of the plan's step, for as long as the emergency lasts.
  std::optional<Step> step = std::nullopt;
  bool drops_plan = false;
};

/// A plan and its pre-emption rules. Without steps, it is a failure to plan.
template <class Step, class Emergency>
struct Script {
  using Reactions = std::map<Emergency, Reaction<Step>>;
  std::vector<Step> steps;
  std::vector<Reactions> reactions;  ///< One entry for each step, or none at all.
};

/// What a game must supply. It observes the game before each tick of the Executive.
template <class Step, class Emergency, class Command>
class Mind {
 public:
  using Job = typename Background<Script<Step, Emergency>>::Job;

  Mind() = default;
  Mind(const Mind&) = delete;
  Mind& operator=(const Mind&) = delete;
  virtual ~Mind() = default;

  /// The job that plans for it. It runs on another thread, so it must own what it reads.
  virtual Job choose_goal() = 0;
  /// Whether what the rest of the plan assumes is still so.
  virtual bool holds(std::span<const Step> rest) = 0;
  /// What is going wrong during this step, the most urgent first.
  virtual std::vector<Emergency> emergencies(const Step& step) = 0;
  /// Empty once the step is done.
  virtual std::optional<Command> perform(const Step& step) = 0;
  /// What to do while there is no plan.
  virtual Command wait() = 0;
};

struct Tally {
  std::size_t plans = 0;
  std::size_t failures = 0;
  std::size_t dropped = 0;
  std::size_t reactions = 0;  ///< In ticks.
  std::vector<double> plan_seconds;
};

template <class Step, class Emergency, class Command>
class Executive {
 public:
  Executive(Mind<Step, Emergency, Command>& mind, Pace pace) : mind_(mind), planner_(pace) {}

  Command tick() {
    if (std::optional<Timed> planned = planner_.take()) adopt(std::move(*planned));
    while (!rest().empty()) {
      if (!mind_.holds(rest())) {
        drop();
      } else if (const std::optional<Command> command = act()) {
        return *command;
      }
    }
    if (!planner_.is_busy()) {
      planner_.start([job = mind_.choose_goal()](const std::stop_token& stop) {
        const Stopwatch stopwatch;
        Plan script = job(stop);
        return Timed{std::move(script), stopwatch.elapsed()};
      });
    }
    return mind_.wait();
  }

  /// Forgets the plan, and stops any planning.
  void reset() {
    planner_.cancel();
    script_ = {};
    next_ = 0;
  }
  std::span<const Step> rest() const { return std::span(script_.steps).subspan(next_); }
  const Tally& tally() const { return tally_; }

 private:
  using Plan = Script<Step, Emergency>;
  using Timed = std::pair<Plan, Seconds>;

  void adopt(Timed planned) {
    script_ = std::move(planned.first);
    next_ = 0;
    ++(script_.steps.empty() ? tally_.failures : tally_.plans);
    tally_.plan_seconds.push_back(planned.second.count());
  }

  void drop() {
    ++tally_.dropped;
    next_ = script_.steps.size();
  }

  /// Empty if the step is over, or the plan is.
  std::optional<Command> act() {
    const Step& step = script_.steps[next_];
    for (const Emergency emergency :
         script_.reactions.empty() ? std::vector<Emergency>() : mind_.emergencies(step)) {
      const auto rule = script_.reactions[next_].find(emergency);
      if (rule == script_.reactions[next_].end()) continue;
      const std::optional<Command> command =
          rule->second.step ? mind_.perform(*rule->second.step) : std::nullopt;
      if (!command && !rule->second.drops_plan) continue;
      ++tally_.reactions;
      if (rule->second.drops_plan) drop();
      return command;
    }
    const std::optional<Command> command = mind_.perform(step);
    if (!command) ++next_;
    return command;
  }

  Mind<Step, Emergency, Command>& mind_;
  Plan script_;
  std::size_t next_ = 0;
  Tally tally_;
  Background<Timed> planner_;
};

}  // namespace skua::loop
