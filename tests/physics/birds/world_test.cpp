#include <cmath>

#include "physics/birds/game.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

std::string far_pig() {
  return "<Pig type='BasicSmall' x='16' y='-3.28'/>";
}

void run(World& world, double seconds) {
  for (long step = 0; step < std::lround(seconds / 0.02); ++step) world.step();
}

/// The centres of the objects of one kind, right of the slingshot.
std::vector<Point> places(const World& world, Category category) {
  std::vector<Point> found;
  const Scene scene = world.scene();
  for (const SceneObject* object : scene.all(category)) {
    if (const Point centre = bounds_of(object->outline).centre(); centre.x > -8) found.push_back(centre);
  }
  return found;
}

World after_tap(const std::string& bird, double tap_s, double then_s) {
  World world(make_level({bird}, far_pig()), anu_rules());
  world.launch(40);
  run(world, tap_s);
  world.tap();
  run(world, then_s);
  return world;
}

}  // namespace

TEST_CASE("A bird flies from the pulled-back point under its own gravity", "[physics]") {
  const Point bird = places(after_tap("Red", 0.5, 0.5), Category::bird).at(0);
  CHECK(bird.x == near(-8.15 + 9 * std::cos(to_radians(40)), 0.03));
  CHECK(bird.y == near(-1.7 + 9 * std::sin(to_radians(40)) - 4.7088 * 1.02 / 2, 0.03));
}

TEST_CASE("Each bird has its power", "[physics]") {
  const Point plain = places(after_tap("Red", 1, 0.2), Category::bird).at(0);
  const Point yellow = places(after_tap("Yellow", 1, 0.2), Category::bird).at(0);
  CHECK(std::hypot(yellow.x - plain.x, yellow.y - plain.y) == near(4.51 * 0.2, 0.05));
  CHECK(places(after_tap("Blue", 1, 0.2), Category::bird).size() == 3);
  CHECK(places(after_tap("Blue", 0.1, 1), Category::bird).size() == 1);  // Too early, so lost.
  CHECK(places(after_tap("Black", 1, 0.02), Category::bird).empty());
  const World white = after_tap("White", 1, 0.2);
  CHECK(places(white, Category::bird).at(0).y == near(plain.y + 10 / 1.1 * 0.2, 0.05));
  CHECK(places(white, Category::egg).size() == 1);
  CHECK(places(after_tap("White", 1, 2), Category::egg).empty());
}

TEST_CASE("Damage depends on the speed, the bird and the material", "[physics]") {
  const auto pigs_after_drop = [](const std::string& y) {
    return Game(make_level({"Red"}, "<Pig type='BasicSmall' x='3' y='" + y + "'/>"), anu_rules())
        .world()
        .pigs_left();
  };
  CHECK(pigs_after_drop("-3.24") == 1);
  CHECK(pigs_after_drop("-3.1") == 0);

  const auto breaks = [](const std::string& bird, const std::string& material) {
    World world(make_level({bird}, far_pig() + "<Block type='RectBig' material='" + material +
                                       "' x='-5' y='-2.46' rotation='90'/>"),
                anu_rules());
    world.launch(0);
    run(world, 0.5);
    return places(world, Category::block).empty();
  };
  CHECK(breaks("Yellow", "wood"));
  CHECK(breaks("Blue", "ice"));
  CHECK_FALSE(breaks("Yellow", "ice"));
  CHECK_FALSE(breaks("Red", "stone"));
}

TEST_CASE("TNT sets off TNT, and a blast ends at its radius", "[physics]") {
  const Game game(make_level({"Red"},
                             "<TNT x='2' y='-2'/><TNT x='3.8' y='-3.16'/><Pig type='BasicSmall' x='6.5' "
                             "y='-3.28'/><Pig type='BasicSmall' x='8' y='-3.28'/>"),
                  anu_rules());
  CHECK(places(game.world(), Category::tnt).empty());
  CHECK(places(game.world(), Category::pig).size() == 1);
  CHECK(game.score() == 5000);
}

TEST_CASE("A win pays for unused birds, and the last miss loses", "[physics]") {
  const Level level = make_level({"Red", "Red"}, "<Pig type='BasicSmall' x='-1.3' y='-3.28'/>");
  Game hit(level, anu_rules());
  hit.shoot({0});
  CHECK(hit.is_won());
  CHECK(hit.score() == 15'000);

  Game miss(level, anu_rules());
  miss.shoot({45});
  CHECK_FALSE(miss.is_over());
  miss.shoot({45});
  CHECK(miss.is_over());
  CHECK_FALSE(miss.is_won());
}

TEST_CASE("A game repeats to the bit", "[physics]") {
  const Level level = read_level(*load_source(source_path("levels/demo/watchtower.xml")));
  const auto scene_after = [&](double angle_deg) {
    Game game(level, anu_rules());
    game.shoot({angle_deg});
    return game.world().scene();
  };
  CHECK(scene_after(14) == scene_after(14));
  CHECK_FALSE(scene_after(14) == scene_after(14.1));
}

TEST_CASE("A scene labels its objects as the game does", "[physics]") {
  std::vector<std::string> labels;
  for (const SceneObject& object :
       World(make_level({"Red"}, far_pig() + "<Block type='TriangleHole' material='ice' x='0' y='0'/>"),
             anu_rules())
           .scene()
           .objects) {
    labels.push_back(object.type.label());
  }
  CHECK(labels ==
        std::vector<std::string>{"Ground", "Slingshot", "pig_basic_small", "ice_triang_hole", "bird_red"});
}
