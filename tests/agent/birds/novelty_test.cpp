#include "agent/birds/agents.h"
#include "agent/birds/play.h"
#include "agent/birds/shot_reader.h"
#include "agent/birds/skua/model.h"
#include "physics/birds/generator/shift.h"
#include "physics/birds/view/state_json.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

const std::string kPerch = "<Platform x='4' y='-2.5' scaleX='3'/><Pig type='BasicSmall' x='4' y='-1.95'/>";

std::string novelty(const std::string& type, const std::string& attributes = "x='0' y='0'") {
  return "<Novelty type='" + type + "' " + attributes + "/>";
}

/// The acceleration of the last bird at the start of its flight.
Point first_acceleration(const std::string& objects, int birds = 1, const Rules& rules = novphy_rules()) {
  Game game(make_level({"Red", "Red"}, kPerch + objects), rules);
  for (int i = 0; i < birds; ++i) game.shoot({80});
  const std::vector<Point>& flight = game.world().flight();
  return (flight.at(3) - flight.at(2) * 2 + flight.at(1)) * (1 / std::pow(rules.world.step_s, 2));
}

}  // namespace

TEST_CASE("Each of NovPhy's forces has its documented strength", "[physics]") {
  const std::string over_sling = "x='-8' y='0' scaleX='7' scaleY='10'";
  const auto [objects, birds, x, y] = GENERATE_COPY(table<std::string, int, double, double>({
      {novelty("NonNovelAirTurbulence", over_sling), 1, 0, 1.5 - 4.71},
      {novelty("NovelAirTurbulence", over_sling), 1, 0, 4 - 4.71},
      {novelty("InverseAirTurbulence", over_sling), 1, 0, -10 - 4.71},
      {novelty("Fan", "x='-11' y='-2.3'"), 1, 100, -4.71},
      {novelty("InverseGravity") + "<Platform x='4' y='-1.4'/>", 1, 0, 0.48 * 6},
      {novelty("Storm"), 1, 0, -4.71},
      {novelty("Storm"), 2, 3, -4.71},
  }));
  CAPTURE(objects, birds);
  const Point found = first_acceleration(objects, birds);
  CHECK(found.x == near(x, 0.05));
  CHECK(found.y == near(y, 0.05));
}

TEST_CASE("A force is a setting", "[physics]") {
  Rules rules = novphy_rules();
  rules.set("storm", -7);
  CHECK(first_acceleration(novelty("Storm"), 2, rules).x == near(-7, 0.05));
  CHECK_THROWS_WITH(rules.set("strom", 1), contains("storm"));
}

TEST_CASE("A magnet repels wood and attracts ice", "[physics]") {
  const auto [material, sign] = GENERATE(std::pair("wood", 1), std::pair("ice", -1));
  World world(make_level({"Red"}, novelty("Magnet", "x='0' y='-3.11'") + "<Block type='RectFat' material='" +
                                      material + "' x='3' y='-2'/>"),
              novphy_rules());
  for (int i = 0; i < 3; ++i) world.step();
  CHECK(sign * (middle_of(world.scene().all(Category::block).at(1)->outline).x - 3) > 0.01);
}

TEST_CASE("A big pig of NovPhy's takes its number of birds", "[physics]") {
  const auto [type, birds] = GENERATE(std::pair("BasicBig", 3), std::pair("PinkBigPig", 3),
                                      std::pair("BasicBigTwoShots", 2), std::pair("BasicBigFourShots", 4));
  const std::string pig =
      std::string("<Platform x='-3' y='-2' scaleY='5'/><Pig type='") + type + "' x='-3.9' y='-3'/>";
  const Outcome outcome =
      play(make_level({"Red", "Red", "Red", "Red", "Red"}, pig), novphy_rules(), std::vector<Shot>(5, {-12}));
  CHECK(std::ssize(outcome.turns) == birds);
}

TEST_CASE("Every kind survives a level file, and every look the game's JSON", "[physics]") {
  for (const KindPtr& kind : catalogue().kinds) {
    CAPTURE(kind->name);
    Level level = make_level({"Red"}, kPerch);
    level.camera = Camera{};
    level.objects.push_back({kind->type, {0, 0}, 0, {1, 1}, kind});
    CHECK((read_level(*make_source("level.xml", write_level(level))) == level));
    const Scene scene = World(level, novphy_rules()).scene();
    const auto looks = [](const Scene& seen) {
      return std::ranges::count_if(seen.objects,
                                   [](const SceneObject& object) { return object.type.look != nullptr; });
    };
    CHECK(looks(read_state(*make_source("state", write_state(scene, {.names_objects = false}))).scene) ==
          looks(scene));
  }
}

TEST_CASE("A shifted copy stands, differs by its seed, and has loose blocks", "[physics]") {
  const Level pattern = make_level({"Red"}, kPerch);
  Random random(1);
  const Level first = shifted_copy(pattern, novphy_rules(), {}, random);
  CHECK(settling_of(first, novphy_rules()).stands());
  CHECK(first.objects.size() > pattern.objects.size());
  CHECK(first.objects[0].position != shifted_copy(pattern, novphy_rules(), {}, random).objects[0].position);
}

TEST_CASE("The agent finds a force from what it sees, says so, and plans with it in the next level",
          "[agent]") {
  const auto [objects, words] = GENERATE(table<std::string, std::string>({
      {kPerch + novelty("NovelAirTurbulence", "x='-2' y='3' scaleX='7' scaleY='20'"),
       "where inside it (it being any grey_haze)"},
      {kPerch + "<Platform x='6' y='-2.5'/>" + novelty("Magnet", "x='6' y='-1.79'"),
       "(it being one wood_circle)"},
      {"<Platform x='4' y='2' scaleX='3'/><Pig type='BasicSmall' x='4' y='1.49' rotation='180'/>" +
           novelty("InverseGravity"),
       "Gravity is now taken as -0.6"},
  }));
  CAPTURE(words);
  const Level level = make_level({"Red"}, objects);
  const Outcome first = play(level, novphy_rules(), *make_agent("skua", novphy_rules(), {.rehearsals = 0}));
  CHECK_THAT(first.turns.at(0).mismatch, contains(words));
  CHECK(first.turns.at(0).chance_of_change > 0.9);
  CHECK(play(level, novphy_rules(),
             *make_agent("skua", novphy_rules(), {.rehearsals = 0, .memory = first.memory}))
            .won);
}

TEST_CASE("Many looks average the noise out of what an agent sees", "[agent]") {
  struct Watcher final : Agent {
    Point pig;
    Decision decide(const Scene& scene, const std::stop_token& /*stop*/) override {
      pig = middle_of(scene.all(Category::pig).at(0)->outline);
      return {Shot{80}};
    }
  };
  const auto seen = [](const PlayOptions& options) {
    Watcher watcher;
    play(make_level({"Red"}, kPerch), anu_rules(), watcher, options);
    return watcher.pig;
  };
  const auto error_u = [&](std::size_t looks) {
    double sum_u = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed)
      sum_u += (seen({.observation = Observation::noisy, .seed = seed, .looks = looks}) - seen({})).length();
    return sum_u;
  };
  CHECK(error_u(25) < error_u(1) / 3);
}

TEST_CASE("The agent shoots to the left when the pigs are there", "[agent]") {
  Level level = make_level({"Red"}, kPerch);
  level.slingshot.x = 14;
  const Outcome outcome = play(level, anu_rules(), *make_agent("skua", anu_rules(), {.rehearsals = 0}));
  CHECK(outcome.won);
  CHECK_THAT(outcome.turns.at(0).mismatch, contains("other side"));
}

TEST_CASE("The agent notices a changed bounce, and raises no alarm without one", "[agent]") {
  const double bounce = GENERATE(1.0, 2.0);
  const Rules truth = perturbed(novphy_rules(), {.bounce = bounce});
  const std::unique_ptr<Agent> agent = make_agent("skua", novphy_rules(), {.rehearsals = 1});
  Random random(1);
  for (int i = 0; i < 6; ++i)
    play(shifted_copy(make_level({"Red"}, kPerch), truth, {}, random), truth, *agent);
  CHECK((agent->chance_of_change() > 0.5) == (bounce != 1));
  CHECK(agent->beliefs()->bounce == near(bounce, 0.5));
}

TEST_CASE("A plan is read by the names of its steps", "[agent]") {
  const ShotReader reader(detailed::to_task(
      {World(make_level({"Yellow"}, kPerch), anu_rules()).scene(), anu_rules()}, ProblemForm::single_shot));
  const Shot plain = reader.first_shot({{{30, "release", {}, {}}}, {}}).value();
  CHECK(reader.first_shot(
            {{{1, "think", {}, {}}, {30, "release", {}, {}}, {30.5, "cheer", {}, {}}, {31, "boost", {}, {}}},
             {}}) == Shot{plain.angle_deg, 1});
  CHECK(!reader.first_shot({{{1, "think", {}, {}}}, {}}));
}
