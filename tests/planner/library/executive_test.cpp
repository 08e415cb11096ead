#include <string>

#include <skua/execute.h>
#include <skua/validate.h>

#include "tests/catch.h"

namespace {

skua::Task trolleys(const std::string& problem) {
  const std::string folder = SKUA_SOURCE_DIR "/domains/trolleys/";
  return skua::Task::from_files(folder + "domain.pddl", folder + problem);
}

const skua::ExecuteOptions kBrief{.noise = {0.3}, .effort_s = 0.2, .threads = 1};

constexpr const char* kTwoMeals = R"(
  0: (load amber soup kitchen) [2]
  0: (load birch stew kitchen) [2]
  2: (roll amber kitchen hall) [3]
  2: (roll birch kitchen hall) [3]
  5.001: (roll amber hall east) [5]
  5.001: (roll birch hall west) [4]
  9.001: (serve birch stew west) [3]
  10.001: (serve amber soup east) [3])";

}  // namespace

TEST_CASE("an executive completes a plan, and what it does is valid", "[library]") {
  const skua::Task task = trolleys("problem.pddl");
  skua::Executive executive(task, task.plan_from_text(kTwoMeals), kBrief);
  skua::SimulatedWorld world(task, {.noise = {0.3}});
  run(executive, world);
  CHECK(executive.status() == skua::Executive::Status::done);
  CHECK(skua::validate(task, world.done()).valid);
  CHECK(executive.done() == world.done());
}

TEST_CASE("an executive gives up only the meal that has gone cold, and finds the hungry trolley",
          "[library]") {
  const skua::Task task = trolleys("problem.pddl");
  skua::Executive executive(task, task.plan_from_text(kTwoMeals), kBrief);
  skua::SimulatedWorld world(trolleys("truth.pddl"), {.overrun = 0.2, .noise = {0.3}});
  run(executive, world, {{.time = 3, .facts = {{"(warm pie)", false}}}});
  CHECK(executive.given_up() == std::vector<std::string>{"(served pie)"});
  CHECK(world.failures().empty());
  CHECK(executive.fitted().contains("(power amber)"));
  CHECK(executive.replay_html().find("(served pie), for which no plan was found") != std::string::npos);
}
