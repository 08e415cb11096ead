#include "agent/birds/skua/known_scenes.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/beliefs/looking.h"
#include "physics/birds/game.h"
#include "physics/birds/view/observation.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

/// A pig between two blocks, on a floor of nine tiles. The second block is `gap_u` further off.
Scene shelf_at(double x, double gap_u = 0) {
  std::string objects = fmt::format(
      "<Pig type='BasicSmall' x='{}' y='0.54'/><Block type='SquareHole' material='wood' x='{}' y='0.75'/>"
      "<Block type='SquareHole' material='ice' x='{}' y='0.75'/>",
      x, x - 1, x + 1 + gap_u);
  for (int tile = -4; tile <= 4; ++tile) objects += fmt::format("<Platform x='{}' y='0'/>", x + 0.64 * tile);
  return Game(make_level({"Red"}, objects), anu_rules()).world().scene();
}

Scene seen(const Scene& scene, std::size_t looks, std::uint64_t seed) {
  Random random(seed);
  return mean_of_looks(looks, [&] { return observe(scene, {}, Observation::noisy, random); });
}

double mean_error_u(const Scene& scene, const Scene& truth) {
  double sum_u = 0;
  for (std::size_t i = 0; i < truth.objects.size(); ++i)
    sum_u += (middle_of(scene.objects.at(i).outline) - middle_of(truth.objects[i].outline)).length();
  return sum_u / static_cast<double>(truth.objects.size());
}

}  // namespace

TEST_CASE("One look at a shifted copy of a known scene is far less noisy", "[agent]") {
  KnownScenes known;
  known.note(seen(shelf_at(0), 60, 1), anu_rules());
  const Scene truth = shelf_at(2.3);
  double before_u = 0;
  double after_u = 0;
  for (std::uint64_t seed = 2; seed < 12; ++seed) {
    const Scene look = seen(truth, 1, seed);
    const Scene sharp = known.sharpened(look, anu_rules());
    CHECK(sharp == KnownScenes(known.to_json()).sharpened(look, anu_rules()));
    before_u += mean_error_u(look, truth);
    after_u += mean_error_u(sharp, truth);
  }
  CHECK(after_u < before_u / 2);
}

TEST_CASE("A known scene gives way to what is seen to differ, or is seen as well", "[agent]") {
  KnownScenes known;
  known.note(seen(shelf_at(0), 1, 1), anu_rules());
  known.note(shelf_at(0), anu_rules());
  CHECK(known.to_json().empty());
  known.note(seen(shelf_at(0), 60, 1), anu_rules());
  for (const Scene& scene : {shelf_at(1), seen(shelf_at(1), 60, 2)})
    CHECK(known.sharpened(scene, anu_rules()) == scene);

  const Scene look = seen(shelf_at(1, 0.5), 1, 3);
  const Scene sharp = known.sharpened(look, anu_rules());
  CHECK(*sharp.all(Category::block).at(0) != *look.all(Category::block).at(0));
  CHECK(*sharp.all(Category::block).at(1) == *look.all(Category::block).at(1));
}
