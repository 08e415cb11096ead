#include <cmath>
#include <future>
#include <set>

#include "physics/birds/bodies.h"
#include "physics/birds/game.h"
#include "physics/birds/generator/generator.h"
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
  CHECK(hit.score() - hit.world().score() == 10'000);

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

TEST_CASE("A copy plays the next shot to the bit, on any thread, and leaves the original alone",
          "[physics]") {
  const Rules& rules = *GENERATE(from_range(all_rules()));
  Game game(generate_level({.size = LevelSize::large, .difficulty = Difficulty::easy}, rules, 1), rules);
  // Under most rules, this leaves things moving.
  game.shoot({.angle_deg = 15, .next_after_s = GENERATE(1.5, 30)});
  const Scene before = game.world().scene();
  const auto play_on = [](Game& own) {
    own.shoot({25, 1});
    return std::pair(own.world().scene(), own.score());
  };
  std::vector<Game> copies(2, game);
  auto elsewhere = std::async(std::launch::async, play_on, std::ref(copies[0]));
  const auto here = play_on(copies[1]);
  CHECK((game.world().scene() == before));
  CHECK((play_on(game) == here));
  CHECK((elsewhere.get() == here));
  CHECK_FALSE((here.first == before));
}

TEST_CASE("Shots may be weak, downward, or taken while things move", "[physics]") {
  World world(make_level({"Red"}, far_pig()), anu_rules());
  world.launch(-10, 0.5);
  run(world, 0.5);
  CHECK(world.flight().back().x == near(-8.15 + 2 * std::cos(to_radians(10)), 1e-3));
  CHECK(world.flight().back().y == near(-1.7 - 2 * std::sin(to_radians(10)) - 4.7088 * 0.5 * 0.52 / 2, 1e-3));

  const auto next_shot_s = [](const Rules& rules) {
    Game game(make_level({"Red", "Red"}, far_pig()), rules);
    const double start_s = game.world().time_s();
    game.shoot({.angle_deg = 0, .next_after_s = 0});
    return game.world().time_s() - start_s;
  };
  CHECK(next_shot_s(anu_rules()) == near(0.84, 0.05));  // At the first contact.
  CHECK(next_shot_s(original_rules()) > 3);             // Once the bird is gone.
}

TEST_CASE("The rule sets have the documented masses, lives and damage", "[physics]") {
  const ObjectType stone_ball{Category::block, BlockShape::circle, Material::stone};
  const ObjectType ice_frame{Category::block, BlockShape::square_hole, Material::ice};
  CHECK(original_rules().body_of(ice_frame).mass == near(0.7056));
  CHECK(anu_rules().body_of(ice_frame).mass == near(3 * 0.188));
  CHECK(phyq_rules().body_of(ice_frame).mass == near(0.7636 * 0.7636 * 0.75 + 0.405));
  CHECK(phyq_rules().body_of(stone_ball).life == 600);
  CHECK(phyq_rules().bird_damage_per_speed(BirdKind::blue, ice_frame) == near(11.22 * 0.458 * 4));
  CHECK(phyq_rules().blast_damage(phyq_rules().tnt_blast, 1) == near(60));
  CHECK(phyq_rules().blast_impulse(phyq_rules().tnt_blast, 1) == near(2.4));
  CHECK(anu_rules().blast_impulse(anu_rules().tnt_blast, 2) == near(1));
  for (const Rules* rules : all_rules()) {
    for (const ObjectType& type : all_object_types()) {
      if (!type.can_move() || type.category == Category::bird) continue;
      double area = 0;
      const BodyRules body = rules->body_of(type);
      for (const Polygon& piece : body.colliders.front().pieces) area += signed_area(piece);
      CHECK(area == near(std::abs(signed_area(body.outline)), 0.002));
    }
  }

  // Under Phy-Q's rules nothing is hurt for two seconds.
  const Level drop = make_level({"Red"}, "<Pig type='BasicSmall' x='3' y='0'/>");
  CHECK(Game(drop, phyq_rules()).world().pigs_left() == 1);
  CHECK(Game(drop, original_rules()).score() == 50);
}

TEST_CASE("A broken hollow square keeps its mass while it lingers", "[physics]") {
  Bodies bodies(anu_rules().world);
  const ObjectType type{Category::block, BlockShape::square_hole, Material::stone};
  Entity& square = bodies.add(type, anu_rules().body_of(type), {});
  REQUIRE(square.rules->colliders.size() == 2);
  bodies.remove_first_collider(square);
  CHECK(square.body->GetMass() == near(square.rules->mass, 1e-4));
}

TEST_CASE("Each quirk is a switch", "[physics]") {
  const auto mended = [](Rules rules, bool Quirks::*quirk) {
    rules.quirks.*quirk = false;
    return rules;
  };
  const ObjectType stone_ball{Category::block, BlockShape::circle, Material::stone};
  CHECK(anu_rules().body_of(stone_ball).life == 25);
  CHECK(mended(anu_rules(), &Quirks::material_leaves_life).body_of(stone_ball).life == near(31.25));
  CHECK(phyq_rules().body_of(stone_ball).mass == near(0.428));
  CHECK(mended(phyq_rules(), &Quirks::round_things_miss_density).body_of(stone_ball).mass == near(4 * 0.428));

  const auto best_pay = [](const Rules& rules) {
    int best = 0;
    for (const double angle_deg : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
      Game game(make_level({"Red"}, "<Pig type='BasicSmall' x='-1.3' y='-3.28'/>"), rules);
      game.shoot({angle_deg});
      best = std::max(best, game.score());
    }
    return best;
  };
  CHECK(best_pay(anu_rules()) == 10'000);
  CHECK(best_pay(mended(anu_rules(), &Quirks::second_colliders)) == 5000);
  CHECK(best_pay(mended(anu_rules(), &Quirks::deaths_pay_again)) == 5000);
}

TEST_CASE("Generated levels stand, differ, and read back under their own rules", "[physics]") {
  const Rules& rules = *GENERATE(from_range(all_rules()));
  std::set<std::string> texts;
  std::set<Category> categories;
  std::set<BirdKind> kinds;
  for (std::size_t number = 0; number < 18; ++number) {
    const GeneratorOptions options{static_cast<LevelSize>(number % 3), static_cast<Difficulty>(number / 6),
                                   7};
    const Level level = generate_level(options, rules, number);
    CHECK((level == generate_level(options, rules, number)));
    const Level read = read_level(*make_source("level.xml", *texts.insert(write_level(level)).first));
    CHECK((read == level));
    CHECK(infer_rules(read).name == rules.name);
    const Game game(read, rules);
    CHECK(game.score() == 0);
    CHECK_FALSE(game.is_over());
    for (const Placement& object : level.objects) categories.insert(object.type.category);
    kinds.insert(level.birds.begin(), level.birds.end());
  }
  CHECK(texts.size() == 18);
  CHECK(categories.size() == 4);
  CHECK(kinds.size() == 5);
  CHECK(generate_level({.keep = [](const Level& level) { return level.birds.size() == 4; }}, rules, 1)
            .birds.size() == 4);
}

TEST_CASE("The sizes at which blocks touch outweigh the camera", "[physics]") {
  for (const Rules* rules : {&anu_rules(), &phyq_rules()}) {
    Level level = generate_level({.size = LevelSize::large}, *rules, 2);
    level.camera = level.camera == kPhyqCamera ? Camera{} : kPhyqCamera;
    CHECK(infer_rules(level).name == rules->name);
  }
}
