#include "agent/birds/skua/forecast.h"

#include "tests/catch.h"

using namespace skua::birds;

namespace {

/// Two plans side by side, a lesser one far from them, and a shot that promises nothing.
Forecast four_shots() {
  return {{{{20}, 0.8}, {{20.5}, 0.75}, {{60}, 0.6}, {{80}, 0}}, 0.06};
}

}  // namespace

TEST_CASE("A failed rehearsal lowers the forecast for the shots beside it most", "[agent]") {
  const Forecast prior = four_shots();
  Forecast forecast = four_shots();
  CHECK(forecast.best(0) == 0);
  forecast.await(0);
  forecast.learn(0);
  const auto fall = [&](std::size_t option) { return prior.mean(option) - forecast.mean(option); };
  CHECK(fall(0) > fall(1));
  CHECK(fall(1) > 3 * fall(2));
  CHECK(fall(2) > 0);
  CHECK(fall(3) == near(0));
  CHECK(forecast.best(0) == 2);
}

TEST_CASE("The forecast looks elsewhere while a rehearsal runs, and learns the same from it", "[agent]") {
  Forecast in_turn = four_shots();
  Forecast at_once = four_shots();
  CHECK(at_once.best(1.5) == 0);
  at_once.await(0);
  CHECK(at_once.best(1.5) == 2);
  at_once.await(1);
  at_once.learn(0.2);
  at_once.learn(1);
  in_turn.await(1);
  in_turn.learn(1);
  in_turn.await(0);
  in_turn.learn(0.2);
  for (std::size_t option = 0; option < 4; ++option)
    CHECK(at_once.bound(option, 1) == near(in_turn.bound(option, 1)));
}

TEST_CASE("Repeated wins outweigh a plan's promise", "[agent]") {
  Forecast forecast = four_shots();
  for (int rehearsal = 0; rehearsal < 10; ++rehearsal) {
    forecast.await(2);
    forecast.learn(1);
  }
  CHECK(forecast.best(0) == 2);
  CHECK(forecast.mean(2) == near(1, 0.03));
  CHECK(forecast.bound(2, 1) - forecast.mean(2) < 0.1);
}
