#include "agent/birds/skua/critic.h"

#include <numeric>

#include "agent/birds/skua/next_bird.h"
#include "physics/birds/generator/generator.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::birds;
using namespace skua::testing;

namespace {

/// Of the first bird's shot, in the game itself.
double kills_of(const Level& level, const Shot& shot) {
  Game game(level, anu_rules());
  const int pigs = game.world().pigs_left();
  game.shoot(shot);
  return pigs - game.world().pigs_left();
}

Proposal plan_with_chances(std::vector<double> chances) {
  Proposal plan;
  plan.chances = std::move(chances);
  return plan;
}

}  // namespace

TEST_CASE("The course of a plan has the hits that the validator finds", "[agent]") {
  const Scene scene = Game(generate_level({}, anu_rules(), GENERATE(1, 2), {}), anu_rules()).world().scene();
  const Budget budget;
  const Prospector prospector({scene, anu_rules()}, ProblemForm::any_harm, budget);
  const std::vector<Proposal> ranked = prospector.shots_after(prospector.start(), {}, true, 1);
  const pddl::Task task = detailed::to_task({scene, anu_rules()}, ProblemForm::any_harm);
  REQUIRE(ranked.size() >= 3);
  for (const std::size_t place : shortlist(ranked, 3)) {
    validation::Trace trace;
    REQUIRE(validation::validate(task, ranked[place].plan, {}, &trace).valid);
    std::erase_if(trace.rows, [](const auto& row) { return !row.name.starts_with("(hit-"); });
    const Course& course = ranked[place].course;
    REQUIRE(!course.contacts.empty());
    REQUIRE(course.contacts.size() == trace.rows.size());
    for (std::size_t i = 0; i < trace.rows.size(); ++i) {
      const Survey::Item* const item = course.contacts[i].item;
      CHECK_THAT(trace.rows[i].name, contains(item != nullptr ? detailed::name_of(*item) : "ground"));
    }
  }
}

TEST_CASE("The critic gives each pig its own chance, and ranks by them", "[agent]") {
  const Level level = make_level({"Red", "Red"},
                                 "<Pig type='BasicSmall' x='-2' y='-3.28'/><Platform x='8' y='1'/><Pig "
                                 "type='BasicSmall' x='8' y='1.54'/>");
  const Scene scene = Game(level, anu_rules()).world().scene();
  const Proposals proposals = propose({scene, anu_rules()}, {}, Foresight::next_bird, {});
  CHECK(std::ranges::is_sorted(proposals.ranked, std::greater<>(), &Proposal::merit));
  const Proposal& best = proposals.ranked.at(0);
  REQUIRE(best.chances.size() == 2);
  CHECK(std::ranges::max(best.chances) > 0.7);
  CHECK(std::ranges::min(best.chances) < 0.3);
  CHECK(kills_of(level, best.shot) == 1);
  CHECK_THROWS_AS(chance_of_death({{"angle", 0}}), std::logic_error);
}

TEST_CASE("The critic foretells the kills of plans better than the model does", "[long]") {
  double error_of_model = 0;
  double error_of_critic = 0;
  for (std::size_t number = 1; number <= 8; ++number) {
    const Level level = generate_level({}, anu_rules(), number, {});
    const Scene scene = Game(level, anu_rules()).world().scene();
    const std::vector<Proposal> ranked = propose({scene, anu_rules()}, {}, Foresight::rough, {}).ranked;
    for (const std::size_t place : shortlist(ranked, 6)) {
      const Proposal& plan = ranked[place];
      const double kills = kills_of(level, plan.shot);
      error_of_model += std::pow(plan.safe_harm - kills, 2);
      error_of_critic += std::pow(std::reduce(plan.chances.begin(), plan.chances.end()) - kills, 2);
    }
  }
  CHECK(error_of_critic < error_of_model);
}

TEST_CASE("A level is likelier to be cleared with a bird for each pig", "[agent]") {
  const std::vector plans{plan_with_chances({1, 0}), plan_with_chances({0, 1})};
  CHECK(chance_of_clearing(plans, 2, 2) == near(1));
  CHECK(chance_of_clearing(plans, 2, 1) < 0.1);
  CHECK(chance_of_clearing(plans, 2, 0) == 0);
  CHECK(chance_of_clearing({plan_with_chances({0.5})}, 1, 2) == near(0.75, 0.03));
  CHECK(chance_of_clearing({plan_with_chances({1, 0})}, 2, 1, plan_with_chances({0, 1})) == near(1));
  CHECK(chance_of_clearing({plan_with_chances({1, 0})}, 2, 1, plan_with_chances({1, 0})) < 0.1);
  // A pig that no plan reaches may still die by luck.
  CHECK(chance_of_clearing({}, 1, 2) > chance_of_clearing({}, 1, 1));
}
