#include "agent/birds/agents.h"

#include "agent/birds/aiming.h"
#include "agent/birds/hydra/model.h"
#include "agent/birds/play.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;
using solver::Status;

namespace {

std::string pig() {
  return "<Pig type='BasicSmall' x='4' y='-3.28'/>";
}

std::string stone_hut() {
  std::string text = pig() + "<Block type='RectBig' material='stone' x='4' y='-2.94'/>";
  for (const std::string x : {"3.2", "4.8"})
    text += "<Block type='RectFat' material='stone' x='" + x + "' y='-3.28'/>";
  return text;
}

std::string bunker() {
  return pig() +
         "<Platform x='3' y='-3' scaleY='2'/><Platform x='5' y='-3' scaleY='2'/><Platform x='4' y='-2.2' "
         "scaleX='4'/>";
}

Scene scene_of(const std::vector<std::string>& birds, const std::string& objects) {
  return Game(make_level(birds, objects), anu_rules()).world().scene();
}

Decision decide(const std::string& objects, Seconds timeout = loop::kDefaultStageTimeout) {
  return make_agent("hydra", anu_rules(), {0, timeout})->decide(scene_of({"Red"}, objects), {});
}

std::vector<Status> statuses(const Decision& decision) {
  std::vector<Status> found;
  for (const loop::Attempt& attempt : decision.attempts) found.push_back(attempt.status);
  return found;
}

/// The events of the model's best guess for a first shot.
std::string story(const std::string& bird, const std::string& objects,
                  ProblemForm form = ProblemForm::single_shot) {
  const pddl::Task task = to_task(scene_of({bird}, objects), anu_rules(), form);
  validation::Trace trace;
  validation::validate(task, result_of(task, {.max_refinements = 0}).plan, {}, &trace);
  std::string names;
  for (const validation::Trace::Row& row : trace.rows) names += row.name;
  return names;
}

}  // namespace

TEST_CASE("Exhaustion forces each stage in turn", "[agent]") {
  CHECK(decide(pig()).stage == "single-shot");
  const Decision sheltered = decide(stone_hut());
  CHECK(sheltered.stage == "no-blocks");
  CHECK(statuses(sheltered) == std::vector{Status::exhausted, Status::solved});
  const Decision sealed = decide(bunker());
  CHECK(sealed.stage == "default");
  CHECK(statuses(sealed) == std::vector{Status::exhausted, Status::exhausted});
}

TEST_CASE("Timeouts force the default shot, which is the low arc to a pig", "[agent]") {
  const Decision decision = decide(pig(), Seconds(0));
  CHECK(decision.stage == "default");
  CHECK(statuses(decision) == std::vector{Status::timeout, Status::timeout});
  CHECK(decision.shot.angle_deg == near(9.4, 0.2));
}

TEST_CASE("The model predicts the flight well enough to hit a pig anywhere in range", "[agent]") {
  const auto [x, y] = GENERATE(table<double, double>({{-3, -2}, {0, 3}, {5, 0}, {8, -2}, {6, 2}}));
  const Level level = make_level({GENERATE("Red", "White")},
                                 "<Platform x='" + std::to_string(x) + "' y='" + std::to_string(y) +
                                     "'/><Pig type='BasicSmall' x='" + std::to_string(x) + "' y='" +
                                     std::to_string(y + 0.54) + "'/>");
  const Outcome outcome = play(level, anu_rules(), *make_agent("hydra", anu_rules()));
  CHECK(outcome.won);
  CHECK(outcome.turns.at(0).decision.stage == "single-shot");
}

TEST_CASE("The model knows lost support, TNT and the black bird", "[agent]") {
  CHECK_THAT(
      story("Yellow",
            "<Block type='RectBig' material='wood' x='2' y='-2.46' rotation='90'/><Block type='RectSmall' "
            "material='wood' x='2' y='-1.3'/><Pig type='BasicSmall' x='2' y='-0.97'/>"
            "<Platform x='1.1' y='-0.8'/><Platform x='2' y='-0.2' scaleX='3'/>"),
      contains("(block-loses-support") && contains("(pig-loses-support"));
  CHECK_THAT(story("Red", bunker() + "<TNT x='2.2' y='-3.16'/>"), contains("(tnt-explodes"));
  CHECK_THAT(story("Black", bunker()), contains("(bird-explodes"));
}

TEST_CASE("The full problem takes a bird for each pig, in order", "[agent]") {
  const Scene scene = scene_of({"Blue", "Yellow", "Red"},
                               "<Pig type='BasicSmall' x='-2' y='-3.28'/><Platform x='6' y='1'/><Pig "
                               "type='BasicSmall' x='6' y='1.54'/>");
  CHECK(bird_queue(scene) == std::vector{BirdKind::blue, BirdKind::yellow, BirdKind::red});
  CHECK_THAT(plan_of(to_task(scene, anu_rules(), ProblemForm::full)),
             contains("(release blue-1)") && contains("(release yellow-2)"));
}

TEST_CASE("The naive agent takes either arc, as its seed says", "[agent]") {
  const Scene scene = scene_of({"Yellow"}, pig());
  const auto shot = [&](std::uint64_t seed) {
    return make_agent("naive", anu_rules(), {seed})->decide(scene, {}).shot;
  };
  int high = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CHECK(shot(seed) == shot(seed));
    CHECK(shot(seed).tap_s > 0.5);
    high += shot(seed).angle_deg > 45 ? 1 : 0;
  }
  CHECK(high == near(20, 10));
}

TEST_CASE("The rivals aim true, and use their strategies and powers", "[agent]") {
  const std::string name = GENERATE("datalab", "eaglewing");
  const auto game = [&](const std::string& bird, const std::string& objects) {
    return play(make_level({bird}, objects), anu_rules(), *make_agent(name, anu_rules()));
  };
  CHECK(game("Red", pig()).won);
  CHECK(game("Red", bunker() + "<TNT x='2.2' y='-3.16'/>").won);
  const Outcome bombed = game("White", pig());
  CHECK(bombed.won);
  CHECK(bombed.turns.at(0).decision.shot.tap_s > 1);
  CHECK(game("Yellow", stone_hut()).turns.at(0).decision.shot.tap_s > 0.5);
}

TEST_CASE("Every agent plays on when no pig is in sight", "[agent]") {
  const std::string name = GENERATE(from_range(agent_names()));
  const Outcome outcome =
      play(make_level({"Red"}, "<Pig type='BasicSmall' x='16.5' y='-3.28'/>"), anu_rules(),
           *make_agent(name, anu_rules()), {.observation = Observation::pixels});
  CHECK(outcome.turns.at(0).decision.shot.angle_deg == kLongestShotDeg);
}

TEST_CASE("Hydra wins half of the public levels, and more than the naive agent", "[agent][shared][slow]") {
  const auto folder = shared_path("levels/anu-100");
  if (!folder) return;
  const auto wins = [&](const char* agent) {
    return std::ranges::count_if(entries_of(*folder), [&](const std::filesystem::path& path) {
      return play(read_level(*load_source(path)), anu_rules(), *make_agent(agent, anu_rules())).won;
    });
  };
  const auto hydra = wins("hydra");
  CHECK(hydra >= 50);
  CHECK(hydra > wins("naive"));
}
