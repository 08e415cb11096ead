#include "agent/birds/agents.h"
#include "agent/birds/beliefs/stages.h"
#include "agent/birds/play.h"
#include "agent/birds/rebuild.h"
#include "agent/birds/skua/model.h"
#include "agent/birds/skua/proposals.h"
#include "agent/birds/skua/wounds.h"
#include "physics/birds/generator/generator.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

const std::string kPig = "<Pig type='BasicSmall' x='4' y='-3.28'/>";
const std::string kBunker = kPig +
                            "<Platform x='3' y='-3' scaleY='2'/><Platform x='5' y='-3' scaleY='2'/><Platform "
                            "x='4' y='-2.2' scaleX='4'/>";

Scene scene_of(const Level& level) {
  return Game(level, anu_rules()).world().scene();
}

Outcome game(const Level& level, const AgentOptions& options = {}, const Rules& rules = anu_rules(),
             Observation observation = Observation::exact) {
  return play(level, rules, *make_agent("skua", anu_rules(), options), {.observation = observation});
}

/// The actions and events of the model's best plan.
std::string story(const Level& level, Foresight foresight = Foresight::next_bird) {
  const Scene scene = scene_of(level);
  const Proposals proposals = propose({scene, anu_rules()}, {}, foresight, {});
  const Proposal& best = proposals.ranked.at(0);
  validation::Trace trace;
  const pddl::Task task = detailed::to_task({scene, anu_rules()}, proposals.form_of(best));
  REQUIRE(validation::validate(task, best.plan, {}, &trace).valid);
  std::string names;
  for (const validation::Trace::Row& row : trace.rows) names += row.name;
  return names;
}

Level generated(std::size_t number) {
  return generate_level({}, anu_rules(), number, {});
}

}  // namespace

TEST_CASE("The detailed model uses each power, and its plan wins without rehearsal", "[agent]") {
  const std::string two_apart =
      "<Pig type='BasicSmall' x='3' y='-3.28'/><Platform x='4' y='-3' scaleY='2'/><Pig type='BasicSmall' "
      "x='5' y='-3.28'/>";
  const auto [bird, objects, action] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"Yellow", "<Platform x='12' y='2'/><Pig type='BasicSmall' x='12' y='2.54'/>", "(boost"},
      {"White", two_apart, "(drop-egg"},
      {"Black", kBunker, "(blast-spreads"},
      {"Blue",
       "<Platform x='3' y='0' scaleY='0.3'/><Pig type='BasicSmall' x='3' y='0.32'/><Platform x='3' y='1.3' "
       "scaleY='0.3'/><Pig type='BasicSmall' x='3' y='1.62'/>",
       "(split"},
      {"Red", kBunker + "<TNT x='2.2' y='-3.16'/>", "(tnt-explodes"},
  }));
  CAPTURE(bird);
  const Level level = make_level({bird}, objects);
  CHECK_THAT(story(level), contains(action));
  CHECK(game(level, {.rehearsals = 0}).won);
}

TEST_CASE("The detailed model knows collapse, rolling, bounces and chains of TNT", "[agent]") {
  CHECK_THAT(story(make_level({"Red"},
                              "<Block type='RectBig' material='wood' x='2' y='-2.46' rotation='90'/><Block "
                              "type='RectSmall' material='wood' x='2' y='-1.3'/>"
                              "<Pig type='BasicSmall' x='2' y='-0.97'/><Platform x='1.1' y='-0.8'/><Platform "
                              "x='2' y='-0.2' scaleX='3'/>")),
             contains("(unsettle") && contains("(lose-support"));
  const std::string chain = story(
      make_level({"Red"}, kBunker + "<TNT x='-0.2' y='-3.16'/><Platform x='0.6' y='-3' scaleY='2'/><Platform "
                                    "x='1.5' y='-2.2' scaleX='4'/><TNT x='1.5' y='-3.16'/>"));
  CHECK(chain.find("(tnt-explodes") != chain.rfind("(tnt-explodes"));
  // A roof hides the pig from every direct shot, but the way along the ground is open.
  const std::string tunnel = kPig + "<Platform x='3' y='-2.2' scaleX='9'/>";
  CHECK_THAT(story(make_level({"Red"}, tunnel + "<Block type='Circle' material='stone' x='0.6' y='-3.11'/>")),
             contains("(take-off stone-"));
  CHECK_THAT(story(make_level({"Red"}, kPig + "<Platform x='3' y='-2' scaleY='5'/><Platform x='3.6' y='-0.6' "
                                              "scaleX='2.5'/><Platform x='6.5' y='-1' scaleY='8'/>")),
             contains("(hit-platform"));
}

TEST_CASE("The planner gives distinct plans, and plans for two birds at once", "[agent]") {
  const Level level = make_level({"Red", "Red"},
                                 "<Pig type='BasicSmall' x='-2' y='-3.28'/><Platform x='6' y='1'/><Pig "
                                 "type='BasicSmall' x='6' y='1.54'/>");
  const Scene scene = scene_of(level);
  const std::vector<Proposal> ranked = propose({scene, anu_rules()}, {}, Foresight::next_bird, {}).ranked;
  const std::vector<std::size_t> listed = shortlist(ranked, 4);
  REQUIRE(listed.size() == 4);
  const Shot& best = ranked[listed[0]].shot;
  for (std::size_t i = 1; i < 4; ++i) {
    const Shot& shot = ranked[listed[i]].shot;
    CHECK((shot.power != best.power || std::abs(shot.angle_deg - best.angle_deg) >= 2));
  }
  CHECK_THAT(story(level, Foresight::all_birds), contains("(release red-1") && contains("(release red-2"));
}

TEST_CASE("The skua agent keeps the three stages", "[agent]") {
  CHECK(game(make_level({"Red"}, kPig)).turns.at(0).decision.stage == "single-shot");
  CHECK(game(make_level({"Red"}, kBunker), {.rehearsals = 4}).turns.at(0).decision.stage == "default");
  const Outcome hurried = game(make_level({"Red"}, kPig), {.stage_timeout = Seconds(0)});
  CHECK(hurried.turns.at(0).decision.attempts.size() == 2);
  CHECK(hurried.turns.at(0).decision.stage == "default");
  CHECK(hurried.won);
}

TEST_CASE("Rehearsals keep to their cap, and do not depend on the threads", "[agent]") {
  using Case = std::tuple<std::string, std::size_t, Observation>;
  // Each agent meets each cap and each kind of observation.
  const Case given =
      GENERATE(Case{"skua", 1, Observation::noisy}, Case{"skua", 5, Observation::noisy},
               Case{"skua", 14, Observation::exact}, Case{"sampler", 1, Observation::exact},
               Case{"sampler", 5, Observation::exact}, Case{"sampler", 14, Observation::noisy});
  const std::string& name = std::get<0>(given);
  const std::size_t cap = std::get<1>(given);
  const Observation observation = std::get<2>(given);
  Random random(1);
  const Scene scene = observe(scene_of(generated(3)), {}, observation, random);
  const auto decide = [&](unsigned threads) {
    return make_agent(name, anu_rules(), {.threads = threads, .rehearsals = cap})->decide(scene, {});
  };
  const Decision alone = decide(1);
  std::size_t trials = 0;
  for (const Candidate& candidate : alone.candidates) trials += candidate.trials;
  CHECK(trials > 0);
  CHECK(trials <= cap);
  CHECK(alone.shot == decide(3).shot);
}

TEST_CASE("A world rebuilt from exact outlines has the true poses", "[agent]") {
  const Scene truth = scene_of(generated(GENERATE(1, 2)));
  const Sketch exact = sketch_of(truth, anu_rules());
  const Scene copy = build(exact, anu_rules()).scene();
  CHECK(!exact.is_approximate);
  REQUIRE(copy.objects.size() == truth.objects.size());
  for (std::size_t i = 0; i < copy.objects.size(); ++i)
    CHECK((middle_of(copy.objects[i].outline) - middle_of(truth.objects[i].outline)).length() < 0.01);
}

TEST_CASE("A world rebuilt from noisy outlines stands, even when it is awake", "[agent]") {
  Random random(1);
  int standing = 0;
  for (std::size_t number = 1; number <= 10; ++number) {
    Level level = generated(number);
    const Sketch rough = sketch_of(observe(scene_of(level), {}, Observation::noisy, random), anu_rules());
    CHECK(rough.is_approximate);
    const World world = build(rough, anu_rules());
    level.objects.clear();
    for (const Sprite& sprite : world.sprites()) {
      if (sprite.type.category < Category::platform || sprite.type.category > Category::tnt) continue;
      const Box box = bounds_of(*sprite.outline);
      level.objects.push_back({sprite.type, sprite.pose.position, to_degrees(sprite.pose.angle_rad),
                               Point{box.width(), box.height()} * (1 / anu_rules().world.platform_size_u)});
    }
    standing += Game(level, anu_rules()).score() == 0 ? 1 : 0;
  }
  CHECK(standing >= 8);
}

TEST_CASE("Rounding to pixels is undone for square tiles, and only rough sketches are shaken", "[agent]") {
  const Scene truth = scene_of(make_level({"Red"}, kPig + "<Platform x='2.013' y='0.027'/>"));
  Random random(1);
  const auto tile_in = [](const Sketch& sketch) {
    return *std::ranges::find(sketch.level.objects, Category::platform,
                              [](const Placement& object) { return object.type.category; });
  };
  const Sketch rough = sketch_of(observe(truth, {}, Observation::pixels, random), anu_rules());
  CHECK(tile_in(rough).scale.x == 1);
  CHECK(tile_in(rough).scale.y == 1);
  CHECK(std::remainder(tile_in(rough).rotation_deg, 90) == 0);
  CHECK(tile_in(shaken(rough, anu_rules(), random)).position.x != tile_in(rough).position.x);
  const Sketch exact = sketch_of(truth, anu_rules());
  CHECK(tile_in(shaken(exact, anu_rules(), random)).position.x == tile_in(exact).position.x);
}

TEST_CASE("The agent repairs its model from one flight, and only when it is wrong", "[agent]") {
  const Observation observation = GENERATE(Observation::exact, Observation::noisy);
  const Perturbation truth =
      GENERATE(Perturbation{}, Perturbation{.gravity = 1.2}, Perturbation{.gravity = 0.8, .launch = 1.2});
  const Level level =
      make_level({"Red", "Red"}, "<Platform x='4' y='1'/><Pig type='BasicSmall' x='4' y='1.54'/>");
  const Outcome outcome = game(level, {.rehearsals = 0}, perturbed(anu_rules(), truth), observation);
  CHECK(outcome.won);
  CHECK(outcome.turns.at(0).mismatch.empty() == (truth == Perturbation{}));
  CHECK(outcome.beliefs->gravity == near(truth.gravity, 0.02));
  CHECK(outcome.beliefs->launch == near(truth.launch, 0.01));
}

TEST_CASE("The agent notices stronger blocks, and keeps that for the next level", "[long]") {
  const Rules sturdy = perturbed(anu_rules(), {.strength = 8});
  const std::unique_ptr<Agent> agent = make_agent("skua", anu_rules(), {.rehearsals = 2});
  for (std::size_t number = 1; number <= 6; ++number)
    play(generated(number), sturdy, *agent, {.max_shots = 1});
  CHECK(agent->beliefs()->strength > 1.5);
  CHECK(agent->beliefs()->gravity == 1);
}

TEST_CASE("A pig's wounds are taken from rehearsal, if the shot may have reached it", "[agent]") {
  const Level level =
      make_level({"Red", "Red"}, "<Pig type='BasicBig' x='0' y='-3'/><Pig type='BasicBig' x='5' y='-3'/>");
  const Scene scene = Game(level, anu_rules()).world().scene();
  const Aftermath beside_first{scene, {}, {{-0.7, -3}}, scene};
  Wounds wounds;
  wounds.note(beside_first, {});
  CHECK(wounds.health_in(scene) == std::vector{1.0, 1.0});
  wounds.note(beside_first, {0.5, 0.5});
  const std::vector<double> health = wounds.health_in(scene);
  CHECK(health.at(0) == near(0.6));
  CHECK(health.at(1) == 1);

  const Theory theory;
  const ContactBeliefs contacts({});
  Stages stages(scene, anu_rules(), theory, contacts, 0, health);
  const std::vector<double> later = stages.following(stages.drawn(0))->health();
  CHECK(later.at(0) == near(0.6));
  CHECK(later.at(1) == 1);
}
