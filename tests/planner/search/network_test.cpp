#include "planner/schedule/network.h"

#include "tests/catch.h"

TEST_CASE("A temporal network pushes, finds cycles, jumps to windows and forgets", "[search]") {
  using namespace skua::schedule;
  using When = skua::ground::WindowNeed::When;
  skua::ground::Task task;
  const std::vector<skua::ground::WindowNeed> needs{{task.windows.add({{0, 4}, {10, 14}}), When::over_all}};
  const Calendar calendar(task, 1);
  Network network(calendar);
  const Point start = network.add_point();
  const Point end = network.add_point();
  const Point other = network.add_point();
  REQUIRE(network.require(start, end, ticks_of(3)));
  REQUIRE(network.require(end, start, ticks_of(-3)));
  REQUIRE(network.confine(start, end, needs));
  const Network::Checkpoint before = network.checkpoint();

  CHECK(network.require(other, end, ticks_of(5)));
  CHECK(network.time(start) == ticks_of(10));
  CHECK_FALSE(network.require(other, end, ticks_of(15)));
  network.restore(before);
  CHECK(network.time(end) == ticks_of(3));

  CHECK(network.require(start, other, ticks_of(2)));
  CHECK(network.require(other, end, ticks_of(1)));
  CHECK_FALSE(network.require(other, end, ticks_of(1) + 1));
}
