#include "agent/loop/executive.h"

#include <atomic>
#include <utility>

#include "tests/catch.h"

using namespace skua::loop;

namespace {

enum class Alarm { fire, flood };

/// Each step gives its own letter as a command, once.
struct Reciter : Mind<char, Alarm, char> {
  Job choose_goal() override {
    return [this](const std::stop_token& stop) {
      while (!may_plan && !stop.stop_requested()) std::this_thread::yield();
      return Script<char, Alarm>{{'a', 'b', 'c'},
                                 {{}, {{Alarm::fire, {'F'}}, {Alarm::flood, {'W', true}}}, {}}};
    };
  }
  bool holds(std::span<const char> rest) override { return rest.front() != broken; }
  std::vector<Alarm> emergencies(const char& step) override {
    return step == last ? std::vector<Alarm>() : alarms;
  }
  std::optional<char> perform(const char& step) override {
    if (step < 'a') return step;
    return std::exchange(last, step) == step ? std::nullopt : std::optional(step);
  }
  char wait() override { return '.'; }

  std::atomic<bool> may_plan = true;
  std::vector<Alarm> alarms;
  char broken = 0;
  char last = 0;
};

std::string ticks(Executive<char, Alarm, char>& executive, int count) {
  std::string commands;
  while (count-- > 0) commands += executive.tick();
  return commands;
}

}  // namespace

TEST_CASE("The executive plans, acts, and drops a plan that no longer holds", "[agent]") {
  Reciter mind;
  Executive executive(mind, Pace::lockstep);
  CHECK(ticks(executive, 5) == ".abc.");
  mind.broken = 'c';
  CHECK(ticks(executive, 4) == "ab.a");
  CHECK(executive.tally().dropped == 1);
}

TEST_CASE("Each step has its own reactions", "[agent]") {
  Reciter mind;
  Executive executive(mind, Pace::lockstep);
  mind.alarms = {Alarm::fire, Alarm::flood};
  CHECK(ticks(executive, 4) == ".aFF");
  mind.alarms = {Alarm::flood};
  CHECK(ticks(executive, 2) == "W.");
  CHECK(executive.tally().plans == 1);
}

TEST_CASE("In real time the game does not wait for the planner, nor does its end", "[agent]") {
  Reciter mind;
  mind.may_plan = false;
  Executive executive(mind, Pace::real_time);
  CHECK(ticks(executive, 5) == ".....");
}
