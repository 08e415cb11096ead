#include "physics/birds/game.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

TEST_CASE("A level reads with all the quirks of real files", "[physics]") {
  const Level level = read_level(*make_source("l", R"(<?xml version="1.0" encoding="utf-16"?>
<Level width ="2"> <Camera x="0" y="2" minWidth="20" maxWidth="30"> <Score highScore ="0">
<Birds> <!-- <Bird type="BirdRed"/> --> <Bird type="BirdBlue"/> <bird TYPE='birdblack'/> </Birds>
<Slingshot x="-8" y="-2,5"> <GameObjects>
<Block type="RectFat" material="ice" x="1E0" y="-3" rotation="90" />
<Pig type="BasicBig" material="" x="2" y="0" /> <TNT type="" x="3" y="0" rotation="0"></TNT>
<Platform type="Platform" material="" x="4" y="0" scaleX="-2.5" />
</GameObjects>)"));
  CHECK(level == Level{2,
                       {BirdKind::blue, BirdKind::black},
                       {-8, -2.5},
                       {{{.shape = BlockShape::rect_fat, .material = Material::ice}, {1, -3}, 90},
                        {{.category = Category::pig, .pig = PigSize::big}, {2, 0}},
                        {{Category::tnt}, {3, 0}},
                        {{Category::platform}, {4, 0}, 0, {2.5, 1}}},
                       Camera{},
                       true});
}

TEST_CASE("A bad level gets its line and cause", "[physics]") {
  const auto [objects, expected] = GENERATE(table<std::string, std::string>({
      {"<Block type='RectSmal' material='ice' x='0' y='0'/>",
       "level.xml:5:14: error: unknown type 'RectSmal'; did you mean 'RectSmall'?"},
      {"<Block type='Circle' material='cheese' x='0' y='0'/>", "expected one of wood, stone, ice"},
      {"<Pig type='novel_object_3' x='0' y='0'/>", "is a novel object"},
      {"<Pig type='BasicBig' x='0'/>", "needs the attribute 'y'"},
      {"<TNT x='NaN' y='0'/>", "x must be a number"},
      {"<TNT x='0' y='0' rotaton='5'/>", "did you mean 'rotation'?"},
      {"<Platform x='0' y='0' scaleX='0'/>", "scale must be at least"},
      {"<Blok/>", "did you mean 'Block'?"},
      {"<TNT x='0 y='0'/>", "level.xml:5:"},
  }));
  CHECK_THROWS_WITH(make_level({"Red"}, objects), contains(expected));
}

TEST_CASE("A level that is empty, cut off or without birds is refused", "[physics]") {
  const std::string text = level_text({"Red"}, "<TNT x='0' y='0'/>");
  for (std::size_t length = 0; length < text.find("</GameObjects>") + 14; ++length) {
    CHECK_THROWS_AS(read_level(*make_source("l", text.substr(0, length))), InputError);
  }
  CHECK_THROWS_WITH(make_level({}, ""), contains("no <Bird>"));
}

TEST_CASE("Convex pieces cover each outline", "[physics]") {
  const Rules& rules = anu_rules();
  std::vector<BodyRules> bodies(rules.pigs.begin(), rules.pigs.end());
  for (const BlockRules& block : rules.blocks) bodies.push_back(block.body);
  for (const BirdRules& bird : rules.birds) bodies.push_back(bird.body);
  for (const BodyRules& body : bodies) {
    double area = 0;
    for (const Polygon& piece : convex_pieces(body.outline, 8)) {
      CHECK(piece.size() <= 8);
      area += std::abs(signed_area(piece));
    }
    CHECK(area == near(std::abs(signed_area(body.outline))));
  }
}

TEST_CASE("The generated public levels load and stand", "[physics][shared]") {
  const auto folder = shared_path("levels/anu-100");
  if (!folder) return;
  int standing = 0;
  for (const std::filesystem::path& path : entries_of(*folder)) {
    const Level level = read_level(*load_source(path));
    standing += Game(level, anu_rules()).world().pigs_left() == World(level, anu_rules()).pigs_left() ? 1 : 0;
  }
  CHECK(standing >= 95);
}
