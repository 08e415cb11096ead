#include "agent/birds/skua/forecast.h"

#include "tests/catch.h"

using namespace skua::birds;

namespace {

/// Two plans side by side, a lesser one far from them, and a shot that promises nothing.
Forecast four_shots() {
  return {{{{20}, 0.7}, {{20.5}, 0.68}, {{60}, 0.6}, {{80}, 0}}, 0.4};
}

void rehearse(Forecast& forecast, std::size_t option, double result) {
  forecast.await(option);
  forecast.learn(result);
}

}  // namespace

TEST_CASE("A failed rehearsal lowers the forecast for the shots beside it most", "[agent]") {
  const Forecast prior = four_shots();
  Forecast forecast = four_shots();
  CHECK(forecast.favourite() == 0);
  rehearse(forecast, 0, 0);
  const auto fall = [&](std::size_t option) { return prior.mean(option) - forecast.mean(option); };
  CHECK(fall(0) > fall(1));
  CHECK(fall(1) > 3 * fall(2));
  CHECK(fall(2) > fall(3));
  CHECK(fall(3) > 0);
  CHECK(forecast.favourite() == 2);
}

TEST_CASE("One shot's forecast is the mean of a beta distribution", "[agent]") {
  // A repeatability of 1/3 makes the promise count as two rehearsals.
  const double promise = GENERATE(0.0, 0.5);
  Forecast forecast({{{20}, promise}}, 1.0 / 3);
  const double prior = forecast.mean(0);
  for (const double result : {1, 0, 1}) rehearse(forecast, 0, result);
  const double mean = (2 * prior + 2) / 5;
  CHECK(forecast.mean(0) == near(mean));
  CHECK(forecast.deviation(0) == near(std::sqrt(mean * (1 - mean) * 2 / 15)));
}

TEST_CASE("The forecast looks elsewhere while a rehearsal runs, and learns the same from it", "[agent]") {
  Forecast in_turn = four_shots();
  Forecast at_once = four_shots();
  CHECK(at_once.most_telling() < 2);
  at_once.await(0);
  at_once.await(1);
  CHECK(at_once.most_telling() == 2);
  at_once.learn(0.2);
  at_once.learn(1);
  rehearse(in_turn, 1, 1);
  rehearse(in_turn, 0, 0.2);
  for (std::size_t option = 0; option < 4; ++option) {
    CHECK(at_once.mean(option) == near(in_turn.mean(option)));
    CHECK(at_once.deviation(option) == near(in_turn.deviation(option)));
  }
}

TEST_CASE("A shot that is known to win half the time gives way to an untried one", "[agent]") {
  Forecast forecast({{{20}, 0.5}, {{60}, 0.25}}, 0.4);
  for (int rehearsal = 0; rehearsal < 8; ++rehearsal) rehearse(forecast, 0, rehearsal % 2);
  CHECK(forecast.favourite() == 0);
  CHECK(forecast.most_telling() == 1);
}
