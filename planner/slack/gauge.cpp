#include "planner/slack/gauge.h"

#include <algorithm>
#include <map>

namespace skua::slack {
namespace {

using validation::Judge;
using validation::Test;

bool is_numeric(const Test& test) {
  return test.kind == Test::Kind::comparison && test.source == nullptr;
}

bool needs_all_children(const Test& test, bool truth) {
  return (test.kind != Test::Kind::any) == truth;
}

/// Positive if the test has this truth.
double clearance_of(const Test& test, bool truth, const Judge& judge) {
  if (is_numeric(test) && std::isfinite(test.difference(judge.values()))) {
    double clearance = test.difference(judge.values());
    if (test.comparison < pddl::Comparison::equal) clearance = -clearance;
    if (test.comparison == pddl::Comparison::equal) clearance = -std::abs(clearance);
    return test.positive == truth ? clearance : -clearance;
  }
  if (test.children.empty()) return judge.holds(test) == truth ? HUGE_VAL : -HUGE_VAL;
  const double sign = needs_all_children(test, truth) ? 1 : -1;
  double least = HUGE_VAL;
  for (const Test& child : test.children) least = std::min(least, sign * clearance_of(child, truth, judge));
  return sign * least;
}

/// The least clearances of one run.
class Readings {
 public:
  struct Dial {
    Test test;
    bool truth;
    std::size_t first;  ///< The place of its first comparison.
  };

  Dial add(Test test, bool truth = true) {
    const std::size_t first = least.size();
    test.for_each_leaf([&](const Test& leaf) { is_numeric(leaf) ? least.push_back(HUGE_VAL) : void(); });
    return {std::move(test), truth, first};
  }

  void read(const Dial& dial, const Judge& judge) {
    std::size_t place = dial.first;
    read(dial.test, dial.truth, true, judge, place);
  }

  std::vector<double> least;

 private:
  /// Of several ways to meet a test, only the clearest matters.
  void read(const Test& test, bool truth, bool matters, const Judge& judge, std::size_t& place) {
    if (is_numeric(test)) {
      if (matters) least[place] = std::min(least[place], clearance_of(test, truth, judge));
      ++place;
    }
    const bool is_choice = matters && !test.children.empty() && !needs_all_children(test, truth);
    const double best = is_choice ? clearance_of(test, truth, judge) : 0;
    for (const Test& child : test.children)
      read(child, truth,
           is_choice ? std::isfinite(best) && clearance_of(child, truth, judge) == best : matters, judge,
           place);
  }
};

/// Takes the conditions out of the steps, so that none fails, and reads them as the run comes to them.
class StepDials {
 public:
  explicit StepDials(Readings& readings) : readings_(readings) {}

  void take(validation::Snap& start, Test validation::Snap::*part) {
    for (validation::Snap* snap : {&start, start.end.get()}) {
      if (snap != nullptr) of_snaps_.emplace(snap, readings_.add(std::exchange(snap->*part, {})));
    }
  }
  void take_invariant(validation::Activity& activity) {
    of_activities_.emplace(&activity, readings_.add(std::exchange(activity.invariant, {})));
  }

  void read(const validation::Execution& execution, Course::Instant coming) {
    for (const validation::Activity* activity : execution.running)
      readings_.read(of_activities_.at(activity), execution.judge());
    for (const validation::Snap* snap : coming) {
      const auto [first, last] = of_snaps_.equal_range(snap);
      std::for_each(first, last, [&](const auto& each) { readings_.read(each.second, execution.judge()); });
    }
  }

 private:
  Readings& readings_;
  std::multimap<const validation::Snap*, Readings::Dial> of_snaps_;
  std::map<const validation::Activity*, Readings::Dial> of_activities_;
};

}  // namespace

Gauge::Gauge(const Latitude& latitude, const pddl::Plan& plan, const Budget& budget)
    : latitude_(latitude), course_(latitude.lenient, {latitude.time.kind, latitude.time.delta, 0}, budget) {
  course_.load(plan);
  validation::World& world = course_.world;
  for (const validation::Rule& constraint : std::exchange(world.constraints, {}))
    standing_.push_back({constraint.condition});
  for (const validation::Promise& promise : std::exchange(world.promises, {})) {
    for (const validation::Promise::Part& part : promise.parts) {
      if (!promise.preference && part.source->modality == pddl::Modality::always)
        standing_.push_back({part.tests.front()});
    }
  }
  clearances(plan);
  std::vector<validation::Rule> firing;
  for (const validation::Rule& event : world.events)
    fired_.contains(&event) ? firing.push_back(event) : standing_.push_back({event.condition, false});
  world.events = std::move(firing);
}

std::optional<std::vector<double>> Gauge::clearances(const pddl::Plan& plan) {
  course_.load(plan);
  Readings readings;
  StepDials steps(readings);
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    validation::Snap& start = course_.snaps[i];
    if (latitude_.play_of(plan.steps[i]).is_fixed) start.duration = {};
    steps.take(start, &validation::Snap::duration);
  }
  duration_bounds_ = readings.least.size();
  for (validation::Snap& start : course_.snaps) {
    steps.take(start, &validation::Snap::condition);
    if (start.activity) steps.take_invariant(*start.activity);
  }
  std::vector<Readings::Dial> standing;
  for (const auto& [test, truth] : standing_) standing.push_back(readings.add(test, truth));
  const Readings::Dial goal = readings.add(course_.goal);

  const auto look = [&](validation::Execution& execution, Course::Instant coming) {
    execution.catch_up();
    steps.read(execution, coming);
    for (const Readings::Dial& dial : standing) readings.read(dial, execution.judge());
  };
  fired_.clear();
  const bool has_run = course_.run(
      {.before =
           [&](validation::Execution& execution, Course::Instant instant) {
             look(execution, instant);
             if (instant.empty()) readings.read(goal, execution.judge());
           },
       .after = [&](validation::Execution& execution, Course::Instant /*instant*/) { look(execution, {}); },
       .event = [&](const validation::Rule& event) { fired_.insert(&event); }});
  return has_run ? std::optional(std::move(readings.least)) : std::nullopt;
}

}  // namespace skua::slack
