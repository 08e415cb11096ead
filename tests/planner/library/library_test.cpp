#include <future>

#include <skua/planner.h>

#include "support/random.h"
#include "tests/catch.h"

using namespace skua;
using namespace std::chrono_literals;

namespace {

struct Room {
  int number;
};

const Domain& house() {
  static const Domain domain =
      DomainBuilder("house")
          .type("room")
          .predicate("at", "?r - room")
          .predicate("door", "?a ?b - room")
          .predicate("lit", "?r - room")
          .predicate("seen", "?r - room")
          .function("fuel")
          .function("toll", "?r - room")
          .action("go", "?a ?b - room", "(at ?a) (door ?a ?b) (lit ?b) (>= (fuel) (toll ?b))",
                  "(not (at ?a)) (at ?b) (seen ?b) (decrease (fuel) (toll ?b))")
          .build();
  return domain;
}

/// Rooms in a row, each with a toll of 1.
struct Corridor {
  explicit Corridor(int length, double fuel = 100) {
    for (int i = 0; i < length; ++i) rooms.push_back({i});
    for (Room& room : rooms) {
      objects.push_back(world.add("r" + std::to_string(room.number), {"Room", "lit", "dusty"}, &room));
      world.assign("toll", {objects.back()}, 1);
      if (room.number == 0) continue;
      world.set("door", {objects.end()[-2], objects.back()});
      world.set("door", {objects.back(), objects.end()[-2]});
    }
    world.set("at", {objects[0]});
    world.assign("fuel", {}, fuel);
  }

  World world{house()};
  std::vector<Room> rooms;
  std::vector<Object> objects;
};

/// Nothing but a search to the end can show that the counter never hits a half.
World endless() {
  World world(DomainBuilder("count")
                  .function("n")
                  .action("up", "", "", "(increase (n) 1)")
                  .action("down", "", "", "(decrease (n) 1)")
                  .build());
  world.assign("n", {}, 0);
  world.goal_text("(= (n) 0.5)");
  return world;
}

}  // namespace

TEST_CASE("Tags become types and facts, and plans hold the game's objects", "[library]") {
  Corridor corridor(4);
  corridor.world.goal("at", {corridor.objects[3]});
  const Plan plan = corridor.world.plan(
      {.search = GENERATE(Search::automatic, Search::breadth_first, Search::best_first, Search::astar)});
  REQUIRE(plan.steps.size() == 3);
  CHECK(&plan.steps[2].arguments[1].as<Room>() == &corridor.rooms[3]);
  CHECK_THAT(corridor.world.to_pddl(), contains("(lit r2)"));
}

TEST_CASE("Replanning grounds again only for the first change of something static", "[library]") {
  Corridor corridor(5);
  auto& [world, rooms, objects] = corridor;
  world.goal("at", {objects[4]});
  CHECK(world.plan().steps.size() == 4);
  world.clear("at");
  world.set("at", {objects[3]});
  world.assign("fuel", {}, 2);
  world.clear_goals();
  world.goal("seen", {objects[1]});
  CHECK(world.plan().steps.size() == 2);
  CHECK(world.groundings() == 1);
  for (const bool is_lit : {false, true, false}) {
    world.set("lit", {objects[2]}, is_lit);
    CHECK(static_cast<bool>(world.plan()) == is_lit);
  }
  CHECK(world.groundings() == 2);
}

TEST_CASE("After any run of changes, a world plans as a fresh one would", "[library]") {
  const auto change = [](Corridor& corridor, Random& random) {
    World& world = corridor.world;
    const auto room = [&] { return corridor.objects[random.below(corridor.objects.size())]; };
    const std::size_t kind = random.below(6);
    const Object first = room();
    const Object second = room();
    if (kind == 0) world.set("door", {first, second}, random.chance(0.5));
    if (kind == 1) world.set("lit", {first}, random.chance(0.8));
    if (kind == 2) world.assign("toll", {first}, static_cast<double>(1 + random.below(3)));
    if (kind == 3) world.assign("fuel", {}, static_cast<double>(random.below(9)));
    if (kind == 4) {
      world.clear("at");
      world.set("at", {first});
    }
    world.clear_goals();
    world.goal("seen", {second});
  };
  const std::uint64_t seed = GENERATE(1, 2, 3);
  Corridor kept(5, 6);
  Random random(seed);
  int solved = 0;
  for (int changes = 1; changes <= 40; ++changes) {
    change(kept, random);
    Corridor fresh(5, 6);
    Random again(seed);
    for (int i = 0; i < changes; ++i) change(fresh, again);
    const Plan plan = kept.world.plan({.optimal = true});
    const Plan expected = fresh.world.plan({.optimal = true});
    CHECK(plan.outcome == expected.outcome);
    CHECK(plan.steps.size() == expected.steps.size());
    solved += plan ? 1 : 0;
  }
  CHECK(solved > 5);
  CHECK(kept.world.groundings() <= 4);
}

TEST_CASE("A heuristic sees the state by name", "[library]") {
  Corridor corridor(9);
  corridor.world.goal("at", {corridor.objects[8]});
  const auto avoid_the_middle = [&](const State& state) {
    return state.holds("at", {corridor.objects[4]}) && state.value("toll", {corridor.objects[4]}) == 1
               ? INFINITY
               : 100 - state.value("fuel");
  };
  CHECK(corridor.world.plan({.search = Search::best_first, .heuristic = avoid_the_middle}).outcome ==
        Outcome::exhausted);
  CHECK_THROWS_AS(corridor.world.plan({.search = Search::best_first,
                                       .heuristic = [](const State& state) { return state.value("full"); }}),
                  Error);
}

TEST_CASE("An external function is cached until it is invalidated", "[library]") {
  Corridor corridor(3, 4);
  int calls = 0;
  std::optional<double> toll = 2;
  corridor.world.define("toll", [&](Objects rooms) {
    calls += rooms[0].as<Room>().number == 1 ? 1 : 0;
    return toll;
  });
  corridor.world.goal("at", {corridor.objects[2]});
  CHECK(corridor.world.plan());
  toll = std::nullopt;
  CHECK(corridor.world.plan());
  CHECK(calls == 1);
  corridor.world.invalidate("toll");
  CHECK(!corridor.world.plan());
  CHECK(calls == 2);
}

TEST_CASE("Wishes give the most valuable set that can be met", "[library]") {
  Corridor corridor(7, 3);
  auto& [world, rooms, objects] = corridor;
  world.clear("at");
  world.set("at", {objects[3]});
  world.wish("seen", {objects[2]}, 2);
  world.wish("seen", {objects[1]}, 2);
  world.wish("seen", {objects[6]}, GENERATE(3.5, 4.5));
  const Plan plan = world.plan();
  CHECK((plan.worth == 4 ? plan.wishes_met == std::vector<std::size_t>{0, 1} && plan.steps.size() == 2
                         : plan.worth == 4.5 && plan.steps.size() == 3));
  world.assign("fuel", {}, 20);
  CHECK(world.plan().wishes_met.size() == 3);
  world.assign("fuel", {}, 0);
  CHECK(world.plan().steps.empty());
}

TEST_CASE("No metric outweighs a wish", "[library]") {
  World world(DomainBuilder("d")
                  .predicate("a")
                  .predicate("b")
                  .function("cost")
                  .action("first", "", "(not (a))", "(a) (increase (cost) 5000000000000)")
                  .action("second", "", "(a) (not (b))", "(b)")
                  .build());
  world.minimize(GENERATE("(cost)", "(- (cost))"));
  world.wish("a", {});
  world.wish("b", {});
  const Plan plan = world.plan({.optimal = GENERATE(false, true)});
  CHECK(plan.worth == 2);
  CHECK(plan.end_time == 2);
}

TEST_CASE("A domain with time gives timed steps", "[library]") {
  World world(DomainBuilder("bath")
                  .predicate("on")
                  .predicate("full")
                  .function("level")
                  .action("open", "", "(not (on))", "(on)")
                  .process("fill", "", "(on)", "(increase (level) (* #t 2))")
                  .action("close", "", "(on) (>= (level) 10)", "(not (on)) (full)")
                  .build());
  world.goal("full");
  for (const double level : {0.0, 4.0}) {
    world.assign("level", {}, level);
    CHECK(world.plan({.optimal = true}).steps.at(1).time == near((10 - level) / 2));
  }
  CHECK(world.groundings() == 2);  // One form for the first plan, and one for the proof.
}

TEST_CASE("Limits, cancelling and slices stop a search", "[library]") {
  World world = endless();
  CHECK(world.plan({.search = Search::breadth_first, .time_limit = 20ms}).outcome == Outcome::timeout);
  CHECK(world.plan({.search = Search::breadth_first, .memory_limit_bytes = 1}).outcome == Outcome::memory);
  const std::stop_source stop;
  Planning first = world.plan_in_background({.search = Search::breadth_first, .cancel = stop.get_token()});
  Planning second = world.plan_in_slices({.search = Search::breadth_first});
  CHECK(!first.advance(5ms));
  CHECK(!second.advance(1ms));
  stop.request_stop();
  second.cancel();
  CHECK(first.get().outcome == Outcome::cancelled);
  CHECK(second.get().outcome == Outcome::cancelled);
}

TEST_CASE("A sliced search runs only when it is advanced, on the world as it was", "[library]") {
  Corridor corridor(30);
  corridor.world.goal("at", {corridor.objects.back()});
  std::atomic<int> estimates = 0;
  Planning planning = corridor.world.plan_in_slices(
      {.search = Search::best_first, .heuristic = [&](const State& state) {
         ++estimates;
         return state.holds("seen", {corridor.objects[0]}) ? INFINITY : state.value("fuel");
       }});
  corridor.world.assign("fuel", {}, 0);
  CHECK(!corridor.world.plan());
  CHECK(estimates == 0);
  int slices = 1;
  while (!planning.advance(0ms)) ++slices;
  CHECK(slices > 5);
  CHECK(planning.get().steps.size() >= 29);
}

TEST_CASE("Many worlds plan at once", "[library]") {
  std::vector<std::future<std::size_t>> lengths;
  for (int length = 2; length < 12; ++length) {
    lengths.push_back(std::async(std::launch::async, [length] {
      Corridor corridor(length);
      corridor.world.goal("at", {corridor.objects.back()});
      return corridor.world.plan_in_background({.optimal = true}).get().steps.size();
    }));
  }
  for (std::size_t i = 0; i < lengths.size(); ++i) CHECK(lengths[i].get() == i + 1);
}

TEST_CASE("Mistakes are named", "[library]") {
  Corridor corridor(2);
  World& world = corridor.world;
  CHECK_THROWS_WITH(world.set("dor", {}), contains("did you mean 'door'"));
  CHECK_THROWS_WITH(world.set("door", {corridor.objects[0]}), contains("takes 2 arguments"));
  CHECK_THROWS_WITH(world.set("at", {world.add("cat", {})}), contains("which 'cat' is not"));
  CHECK_THROWS_WITH(world.set("at", {Object{99}}), contains("not of this world"));
  CHECK_THROWS_WITH(world.add("R0", {}), contains("already"));
  CHECK_THROWS_WITH(world.goal_text("(at r7)"), contains("r7"));
  CHECK_THROWS_AS(Domain::from_text("(define (domain"), Error);
  CHECK_THROWS_AS(Domain::from_file("/no/such/file"), Error);
}

TEST_CASE("A world takes the options of solve, and gives its result", "[library]") {
  Corridor corridor(4);
  World& world = corridor.world;
  world.goal("at", {corridor.objects[2]});
  world.minimize("(- (fuel))");
  const Task task = Task::from_world(world);
  const TimedPlan detour = task.plan_from_text("(go r0 r1) (go r1 r0) (go r0 r1) (go r1 r2)");
  CHECK(world.plan({.aim = Aim::first, .from = detour}).plan.steps == detour.steps);
  const auto repaired = world.plan({.from = TimedPlan()});
  CHECK(repaired.changes == repaired.steps.size());
  CHECK_THROWS_WITH(world.plan({.set = {{"improvment", 1}}}), contains("no parameter 'improvment'"));
  CHECK(!world.plan({.horizon = 1}));

  std::optional<double> last_seen;
  const Plan best =
      world.plan({.aim = Aim::optimal, .on_plan = [&](const Result& better) { last_seen = better.metric; }});
  CHECK(last_seen == -98);
  CHECK(validate(task, best.plan).metric == -98);
  CHECK(best.steps.at(1).arguments[1] == corridor.objects[2]);

  world.wish("seen", {corridor.objects[3]});
  const Plan wished =
      world.plan({.aim = Aim::optimal, .on_plan = [&](const Result& better) { last_seen = better.metric; }});
  CHECK(wished.worth == 1);
  CHECK(wished.metric == -96);
  CHECK(last_seen == -96);
  CHECK(wished.violated.empty());
}
