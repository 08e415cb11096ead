#include <fstream>
#include <set>

#include <nlohmann/json.hpp>

#include "support/text.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using nlohmann::json;

namespace {

std::string kettle(const std::string& file) {
  return source_path("domains/kettle/" + file + ".pddl");
}

void check_solved_case(const json& expected, const json& result) {
  double makespan = 0;
  std::string actions;
  for (const json& step : result["plan"]) {
    makespan = std::max(makespan, step["time"].get<double>() + step["duration"].get<double>());
    actions += step["action"].get<std::string>();
  }
  for (const json& action : expected.value("must_use", json::array()))
    CHECK_THAT(actions, contains("(" + action.get<std::string>()));
  CHECK(makespan >= expected.value("min_makespan", 0.0) - 0.001);
  CHECK(makespan <= expected.value("max_makespan", HUGE_VAL) + 0.001);
  CHECK(result["end_time"] >= expected.value("min_end", 0.0) - 0.001);
  CHECK(result["end_time"] <= expected.value("max_end", HUGE_VAL) + 0.001);
  if (expected.contains("max_metric"))
    CHECK(result["metric"] <= expected["max_metric"].get<double>() + 0.001);
}

void check_case(const std::filesystem::path& folder) {
  const json expected = json::parse(read_file(folder / "expect.json"));
  const std::string outcome = expected["outcome"];
  std::vector<std::string> arguments{expected["command"],
                                     folder / "domain.pddl",
                                     folder / "problem.pddl",
                                     "--json",
                                     "--timeout",
                                     "60",
                                     "--delta",
                                     expected.value("delta", json(1)).dump()};
  if (expected["command"] == "validate") arguments.push_back(folder / "plan.txt");
  for (const json& flag : expected.value("flags", json::array())) arguments.push_back(flag);
  const CommandResult result = run_skua(arguments);
  INFO(folder << result.out << result.err);
  if (outcome == "error") {
    CHECK(result.status == 2);
    CHECK_THAT(lower_case(result.err),
               contains(expected["file"].get<std::string>() + ".pddl:" + expected["line"].dump() + ":") &&
                   contains(expected["mentions"]));
  } else if (outcome == "unsolvable") {
    CHECK((result.status == 1 || result.status == 3));
  } else if (outcome == "open") {
    CHECK((result.status == 0 || result.status == 3));
  } else {
    CHECK(result.status == (outcome == "invalid" ? 1 : 0));
  }
  if (outcome != "solved") return;
  check_solved_case(expected, json::parse(result.out));
  CHECK_THAT(result.err, contains(expected.value("warns", "")));
  CHECK(run_skua({"validate", folder / "domain.pddl", folder / "problem.pddl", folder / "reference.plan"})
            .status == 0);
}

}  // namespace

TEST_CASE("The conformance cases give their expected answers", "[cli]") {
  for (const std::filesystem::path& folder : entries_of(source_path("tests/planner/cases"))) {
    if (std::filesystem::is_directory(folder)) check_case(folder);
  }
}

TEST_CASE("A plan is printed, saved, explained and accepted as it stands", "[cli]") {
  const ScratchFolder folder;
  const CommandResult result =
      run_skua({"plan", kettle("domain"), kettle("problem"), "-o", folder.path("plan"), "--trace",
                folder.path("t.csv"), "--plot", folder.path("p.svg")});
  CHECK(result.status == 0);
  CHECK(result.err.empty());
  CHECK(result.out.starts_with("; Solution Found\n; States evaluated: "));
  CHECK_THAT(result.out, contains("; Plan end: ") && contains("; Metric: ") && contains("\n0.000: (fill)\n"));
  CHECK(read_file(folder.path("plan")) == result.out);
  CHECK_THAT(read_file(folder.path("t.csv")), contains("event,(click-off),100,"));
  CHECK_THAT(read_file(folder.path("p.svg")), contains("(temperature)"));
  CHECK(json::parse(run_skua({"validate", kettle("domain"), kettle("problem"), folder.path("plan"), "--json"})
                        .out)["valid"] == true);
  CHECK_THAT(run_skua({"plan", kettle("domain"), kettle("problem"), "--zero-durations"}).out,
             contains("0.000: (fill) [0.000]\n"));
}

TEST_CASE("A plan is improved unless the first is asked for, and several can be listed", "[cli]") {
  const std::string tariff = source_path("tests/planner/cases/optimal-under-tariff").string();
  const auto plan = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"plan", tariff + "/domain.pddl", tariff + "/problem.pddl"});
    return run_skua(flags);
  };
  const json good = json::parse(plan({"--json"}).out);
  CHECK(good["metric"] <= 3.005);
  CHECK(!good.contains("alternatives"));
  CHECK(json::parse(plan({"--json", "--first"}).out)["metric"] > 5);
  CHECK_THAT(plan({"--anytime", "--discrete", "--horizon", "8"}).err,
             contains("s: metric 15,") && contains("s: metric 3,"));

  const json several = json::parse(plan({"--json", "--plans", "3"}).out);
  REQUIRE(several["alternatives"].size() == 2);
  CHECK(several["metric"] <= several["alternatives"][0]["metric"]);
  CHECK(several["alternatives"][0]["metric"] <= several["alternatives"][1]["metric"]);
  CHECK(
      std::set<json>{several["plan"], several["alternatives"][0]["plan"], several["alternatives"][1]["plan"]}
          .size() == 3);
  CHECK(plan({"--plans", "2", "--anytime"}).status == 2);
  CHECK(plan({"--first", "--optimal"}).status == 2);
}

TEST_CASE("Each kind of no has its own exit status, and writes no plan", "[cli]") {
  const ScratchFolder folder;
  // The first grounds for minutes; the second searches for ever.
  const bool in_grounding = GENERATE(true, false);
  std::string objects;
  for (int i = 0; i < 60; ++i) objects += " o" + std::to_string(i);
  const std::string operators =
      in_grounding ? "(:action a :parameters (?a ?b ?c ?d) :effect (and (p ?a ?b ?c ?d) (increase (x) 1) "
                     "(increase (y) 1)))"
                   : "(:action a :effect (increase (x) 1)) (:action b :effect (increase (y) 1))";
  const std::vector<std::string> command{
      "plan",
      folder.write("d",
                   "(define (domain d) (:predicates (p ?a ?b ?c ?d)) (:functions (x) (y))" + operators + ")"),
      folder.write("p", "(define (problem p) (:domain d) (:objects" + objects +
                            ") (:init (= (x) 0) (= (y) 0)) (:goal (= (* (x) (y)) 2.5)))"),
      "-o",
      folder.path("plan"),
      "--json"};
  const auto run_with = [&](std::vector<std::string> flags, bool interrupt) {
    flags.insert(flags.begin(), command.begin(), command.end());
    const CommandResult result = run_skua(flags, interrupt);
    return std::pair(result.status, json::parse(result.out)["status"].get<std::string>());
  };
  CHECK(run_with({"--timeout", "0.1"}, false) == std::pair<int, std::string>(4, "timeout"));
  CHECK(run_with({"--memory", "30", "--timeout", "60"}, false) == std::pair<int, std::string>(5, "memory"));
  CHECK(run_with({"--timeout", "60"}, true) == std::pair<int, std::string>(130, "interrupted"));
  CHECK_FALSE(std::filesystem::exists(folder.path("plan")));
}

TEST_CASE("Running out of states says which goal was missed and what to try", "[cli]") {
  const CommandResult result =
      run_skua({"plan", kettle("domain"), kettle("problem"), "--horizon", "3", "--refinements", "1"});
  CHECK(result.status == 3);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains("nothing is proved") && contains("Goal not reached: (tea-made)") &&
                             contains("a later --horizon"));
}

TEST_CASE("With no plan, a fluent that one object lacks is named", "[cli]") {
  const ScratchFolder folder;
  const CommandResult result = run_skua(
      {"plan",
       folder.write("domain",
                    "(define (domain d) (:predicates (full ?t)) (:functions (size ?t) (unread ?t))"
                    "(:action fill :parameters (?t) :precondition (> (size ?t) 0) :effect (full ?t)))"),
       folder.write(
           "problem",
           "(define (problem p) (:domain d) (:objects a b) (:init (= (size a) 1)) (:goal (full b)))")});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, contains("(size b) never has a value, and 'fill' reads it"));
}

TEST_CASE("A decimal comma is named wherever it stands", "[cli]") {
  const ScratchFolder folder;
  for (const std::string part : {"(:init (= (x) 1,5)) (:goal (and))", "(:init) (:goal (> (x) 1,5))"}) {
    const CommandResult result =
        run_skua({"check", folder.write("domain", "(define (domain d) (:functions (x)))"),
                  folder.write("problem", "(define (problem p) (:domain d) " + part + ")")});
    CHECK_THAT(result.err, contains("'1,5' is not a number; PDDL uses a decimal point"));
  }
}

TEST_CASE("Bad files and bad usage give status 2", "[cli]") {
  const ScratchFolder folder;
  for (const std::string& file : {folder.path("missing"), folder.write("empty", ""),
                                  folder.write("cut", "(define (dom"), folder.path()}) {
    for (const CommandResult& result :
         {run_skua({"plan", file, kettle("problem")}), run_skua({"plan", kettle("domain"), file}),
          run_skua({"check", file}), run_skua({"birds", "play", file})}) {
      CHECK(result.status == 2);
      CHECK_THAT(result.err, contains(file + ":1:") && contains(": error: "));
    }
  }
  CHECK(run_skua({}).status == 2);
  CHECK(run_skua({"plan", kettle("domain"), kettle("problem"), "--delta", "0"}).status == 2);
  CHECK(run_skua({"birds", "shoot", source_path("levels/demo/watchtower.xml"), "--shot", "up"}).status == 2);
  CHECK(run_skua({"plan", "--help"}).status == 0);
}

TEST_CASE("Check warns, fails under --strict, and speaks to editors", "[cli]") {
  const ScratchFolder folder;
  const std::string domain =
      folder.write("d.pddl", "(define (domain d) (:predicates (p))\n(:event ring :precondition (p)))");
  CHECK(run_skua({"check", kettle("domain"), kettle("problem")}).out == "OK\n");
  CHECK(run_skua({"check", domain}).status == 0);
  CHECK(run_skua({"check", domain, "--strict"}).status == 2);
  CHECK(run_skua({"check", domain, "--editor"})
            .out.starts_with("warning at line 2, column 9, file (" + domain + "): event 'ring'"));
}

TEST_CASE("The files from birds pddl give the agent's plan, and its shots replay", "[cli]") {
  const ScratchFolder folder;
  for (const std::filesystem::path& level : entries_of(source_path("levels/demo"))) {
    const json game = json::parse(run_skua({"birds", "play", level, "--agent", "hydra", "--json"}).out);
    const json& first = game["shots"].at(0);
    CHECK(game["won"] == true);
    REQUIRE(run_skua({"birds", "pddl", level, "--stage", first["stage"], "-o", folder.path("task")}).status ==
            0);
    const std::string plan =
        run_skua({"plan", folder.path("task/domain.pddl"), folder.path("task/problem.pddl")}).out;
    CHECK_THAT(first["plan"], contains("(release "));
    const std::string reported = first["plan"];
    const std::size_t end_line = reported.find('\n');
    CHECK_THAT(plan, contains(reported.substr(0, end_line + 1)));
    CHECK(plan.ends_with(reported.substr(end_line)));

    std::vector<std::string> replay{"birds", "shoot", level, "--json"};
    for (const json& shot : game["shots"]) replay.insert(replay.end(), {"--shot", shot["angle"].dump()});
    CHECK(json::parse(run_skua(replay).out)["score"] == game["score"]);
  }
}

TEST_CASE("The detailed model's files solve as they stand", "[cli]") {
  const ScratchFolder folder;
  REQUIRE(run_skua({"birds", "pddl", source_path("levels/demo/watchtower.xml"), "--agent", "skua", "-o",
                    folder.path()})
              .status == 0);
  CHECK_THAT(run_skua({"plan", folder.path("domain.pddl"), folder.path("problem.pddl")}).out,
             contains("(release "));
}

TEST_CASE("The shell is offered commands, flags and choices", "[cli]") {
  CHECK(run_skua({"--complete", "b"}).out == "birds\nbatch\n");
  CHECK(run_skua({"--complete", "birds", "play", "x.xml", "--reh"}).out == "--rehearsals\n");
  CHECK(run_skua({"--complete", "iceblox", "play", "--rules", ""}).out == "paper\napplet\n");
  CHECK(run_skua({"--complete", "plan", "dom"}).out.empty());
}

TEST_CASE("A scene file gives the same plan as its level", "[cli]") {
  const ScratchFolder folder;
  const std::string level = source_path("levels/demo/powder-store.xml");
  const auto plan_from = [&](const std::string& file) {
    CHECK_THAT(run_skua({"birds", "pddl", file, "-o", folder.path()}).err, contains("Rules: anu"));
    return json::parse(
        run_skua({"plan", folder.path("domain.pddl"), folder.path("problem.pddl"), "--json"}).out)["plan"];
  };
  REQUIRE(run_skua({"birds", "scene", level, "-o", folder.path("scene.json")}).status == 0);
  CHECK_FALSE(plan_from(level).empty());
  CHECK(plan_from(folder.path("scene.json")) == plan_from(level));
}

TEST_CASE("Check accepts every public task", "[cli][shared]") {
  for (const char* suite : {"pddl/hybrid", "pddl/numeric"}) {
    const auto folder = shared_path(suite);
    if (!folder) return;
    std::ifstream rows(*folder / "suite.tsv");
    std::string domain;
    std::string problem;
    std::string rest;
    for (std::getline(rows, rest); rows >> domain >> problem; std::getline(rows, rest)) {
      INFO(problem);
      CHECK(run_skua({"check", *folder / domain, *folder / problem, "--timeout", "2"}).status == 0);
    }
  }
}
