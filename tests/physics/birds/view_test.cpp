#include <iostream>

#include <nlohmann/json.hpp>

#include "physics/birds/game.h"
#include "physics/birds/generator/generator.h"
#include "physics/birds/view/colour_map.h"
#include "physics/birds/view/observation.h"
#include "physics/birds/view/state_json.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

double largest_difference(const Polygon& first, const Polygon& second) {
  double largest = 0;
  for (std::size_t i = 0; i < first.size(); ++i)
    largest = std::max(largest, (first[i] - second.at(i)).length());
  return largest;
}

nlohmann::json recording(const std::filesystem::path& path) {
  return nlohmann::json::parse(read_file(path));
}

/// Where the bird's outline is centred at each step, as the recordings give it.
Polygon path_of(Game& game, double angle_deg) {
  Polygon path;
  game.shoot({angle_deg}, [&](const Game& now) {
    const Scene scene = now.world().scene();
    for (const SceneObject* bird : scene.all(Category::bird))
      path.push_back(bounds_of(bird->outline).centre());
  });
  // Walking back along it keeps the closing edge from counting.
  const Polygon back(path.rbegin(), path.rend());
  path.insert(path.end(), back.begin(), back.end());
  return path;
}

}  // namespace

TEST_CASE("Pixels round, and noise shifts whole objects by up to two pixels", "[physics]") {
  const Scene exact =
      World(make_level({"Red"}, "<Pig type='BasicSmall' x='3' y='-3.28'/><TNT x='16.5' y='-3'/>"),
            anu_rules())
          .scene();
  const Camera camera;
  Random random(1);
  const Scene pixels = observe(exact, camera, Observation::pixels, random);
  CHECK(pixels.all(Category::tnt).empty());
  CHECK(camera.to_pixel(pixels.slingshot().low).x == near(139));
  CHECK(camera.to_pixel(pixels.slingshot().high).y == near(314));
  double largest_px = 0;
  for (int i = 0; i < 100; ++i) {
    const Scene noisy = observe(exact, camera, Observation::noisy, random);
    CHECK(noisy.all(Category::bird)[0]->outline == pixels.all(Category::bird)[0]->outline);
    largest_px =
        std::max(largest_px, camera.px_per_u() * largest_difference(noisy.all(Category::pig)[0]->outline,
                                                                    exact.all(Category::pig)[0]->outline));
  }
  CHECK(largest_px == near(2.4, 0.31));
}

TEST_CASE("A scene survives the game's JSON, by names or by colours and shapes", "[physics]") {
  const Rules& rules = *GENERATE(from_range(all_rules()));
  const auto observation = GENERATE(Observation::exact, Observation::pixels);
  const Level level = generate_level({.size = LevelSize::large}, rules, 3);
  Random random(0);
  const Scene scene = observe(Game(level, rules).world().scene(), *level.camera, observation, random);
  const Sighting read =
      read_state(*make_source("state.json", write_state(scene, {*level.camera, GENERATE(true, false)})));
  CHECK(read.rules->name == rules.name);
  CHECK(read.warnings.empty());
  REQUIRE(read.scene.objects.size() == scene.objects.size());
  for (const SceneObject& object : std::span(scene.objects).subspan(2)) {
    CAPTURE(object.type.label());
    CHECK(std::ranges::any_of(read.scene.objects, [&](const SceneObject& other) {
      return other.type == object.type && largest_difference(other.outline, object.outline) < 1e-5;
    }));
  }
}

TEST_CASE("A bad scene gets an error with its line", "[physics]") {
  const auto [feature, message] = GENERATE(table<std::string, std::string>(
      {{"{\"properties\":{\"label\":\"TNT\"}", "s:3:1: error: this is not JSON"},
       {R"({"properties":{"label":"TNT"}})", "s:2:2: error: this object has no 'geometry'"},
       {R"({"properties":{"label":"TNT"},"geometry":{"coordinates":[[[1,2],[3,"a"],[5,6]]]}})",
        "s:2:2: error: expected a number"},
       {R"({"properties":{"label":"TNT"},"geometry":{"coordinates":[[[1,2],[3,4]]]}})",
        "from 3 to 256 vertices"},
       {R"({"properties":{"label":"Ground","yindex":357}})", "the scene has no Slingshot"},
       {std::string(1000, '['), "deeper than the limit"}}));
  CHECK_THROWS_WITH(read_state(*make_source("s", "[{\"features\":[\n" + feature + "\n]}]")),
                    contains(message));
}

TEST_CASE("The real game's colours and its old format are recognised", "[physics][shared]") {
  const auto folder = shared_path("reference/recordings");
  if (!folder) return;
  const nlohmann::json maps = recording(*folder / "colormaps.json");
  for (const nlohmann::json& sprite : maps["sprites"]) {
    ColourMap colours;
    for (const nlohmann::json& entry : sprite["colormap"])
      colours.push_back({entry[0].get<int>(), entry[1].get<double>()});
    CAPTURE(sprite["label"]);
    CHECK(std::ranges::any_of(types_coloured_like(colours), [&](const ObjectType& type) {
      return sprite["label"].get<std::string>().starts_with(type.label());
    }));
  }
  const Sighting old = read_state(*load_source(*folder / "state-2020-format.json"));
  CHECK(old.scene.all(Category::pig).at(0)->type.pig == PigSize::big);
  CHECK(bounds_of(old.scene.all(Category::platform).at(0)->outline).centre().x == near(3.245, 0.2));
}

TEST_CASE("Flights and hits match the recordings of the real game", "[physics][shared]") {
  const auto folder = shared_path("reference/recordings");
  if (!folder) return;
  const auto distance = [](const nlohmann::json& point, const Polygon& path) {
    return distance_to_outline({point[0].get<double>(), point[1].get<double>()}, path);
  };
  const nlohmann::json flights = recording(*folder / "free-flight.json");
  double worst_u = 0;
  for (const nlohmann::json& shot : flights["shots"]) {
    const auto kind = std::ranges::find_if(kBirdNames, [&](std::string_view name) {
      return lower_case(shot["bird"].get<std::string>()).find(lower_case(name.substr(4))) !=
             std::string::npos;
    });
    Game game(make_level({std::string(kind->substr(4))}, "<Pig type='BasicSmall' x='-15' y='-3.28'/>"),
              anu_rules());
    const Polygon path = path_of(game, shot["angle_deg"].get<double>());
    for (const nlohmann::json& point : shot["points"]) worst_u = std::max(worst_u, distance(point, path));
  }
  std::cout << "Free flight: at most " << worst_u << " u from the recordings\n";
  CHECK(worst_u == near(0.035, 0.025));

  for (const char* name : {"shot-medium-pig.json", "shot-big-pig-a.json", "shot-big-pig-b.json"}) {
    const nlohmann::json shot = recording(*folder / name);
    Game game(read_level(*load_source(*folder / shot["level"].get<std::string>())), anu_rules());
    const Polygon path = path_of(game, shot["angle_deg"].get<double>());
    CHECK(game.is_won());
    double after_u = 0;
    for (const nlohmann::json& frame : shot["frames"]) {
      if (frame["pig"].is_null() && !frame["bird"].is_null() && frame["bird"][1] > -3.2)
        after_u = std::max(after_u, distance(frame["bird"], path));
    }
    std::cout << name << ": at most " << after_u << " u away in the air after the hit; score " << game.score()
              << '\n';
  }
}

TEST_CASE("The public levels load under their rules, and stand", "[physics][shared]") {
  for (const auto& [set, rules] : {std::pair{"anu-100", &anu_rules()},
                                   {"anu-mixed", &anu_rules()},
                                   {"phyq-75", &phyq_rules()},
                                   {"phyq-shifted", &phyq_rules()},
                                   {"novphy-80", &novphy_rules()}}) {
    const auto folder = shared_path(std::string("levels/") + set);
    if (!folder) return;
    const std::vector<std::string> files = find_files({*folder}, ".xml");
    std::size_t standing = 0;
    for (const std::string& file : files) {
      const Level level = read_level(*load_source(file));
      CHECK(infer_rules(level).name == rules->name);
      if (leave_alone(level, *rules).pigs_lost == 0) ++standing;
    }
    std::cout << set << ": " << standing << " of " << files.size() << " lose no pig in 5 s\n";
    CHECK(100 * standing >= 95 * files.size());
  }
}
