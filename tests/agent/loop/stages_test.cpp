#include "agent/loop/stages.h"

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using solver::Status;

namespace {

loop::Stage counting_stage(const std::string& name, const std::string& limit, const std::string& goal,
                           Seconds timeout = loop::kDefaultStageTimeout) {
  return {name,
          [=] {
            return make_task(
                "(:functions (x)) (:action up :precondition (< (x) " + limit + ") :effect (increase (x) 1))",
                "(:init (= (x) 0)) (:goal (= (sin (x)) " + goal + "))");
          },
          loop::solving_with({}), timeout};
}

}  // namespace

TEST_CASE("A stage gives way on timeout or when it has no plan, and later ones are not built", "[agent]") {
  const std::vector<loop::Stage> stages = {
      counting_stage("endless", "1e15", "(* 0.5 (+ 2 (abs (sin (x)))))", Seconds(0)),
      counting_stage("hopeless", "5", "0.5"),
      counting_stage("easy", "5", "(sin 2)"),
      {"unused", []() -> pddl::Task { throw std::logic_error("built too early"); }}};
  const auto [attempts, found] = loop::plan_in_stages(stages);
  REQUIRE(attempts.size() == 3);
  CHECK(attempts[0].status == Status::timeout);
  CHECK(attempts[1].status == Status::unsolvable);
  CHECK(found.value_or(loop::StagedPlan{}).stage == "easy");
  CHECK(found.value_or(loop::StagedPlan{}).plan.steps.size() == 2);
}

TEST_CASE("A stop request ends all the stages", "[agent]") {
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(
      loop::plan_in_stages(std::vector{counting_stage("easy", "5", "(sin 2)")}, source.get_token()), Stopped);
}
