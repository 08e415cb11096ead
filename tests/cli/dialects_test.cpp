#include <nlohmann/json.hpp>

#include "agent/experiments/suite.h"
#include "support/ranges.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using nlohmann::json;

namespace {

/// A relay in which each action needs the one before it.
class Relay {
 public:
  explicit Relay(const std::string& init = "")
      : domain(folder.write("domain.pddl",
                            "(define (domain relay) (:predicates (one) (two) (three)) (:functions (clock))"
                            "(:process tick :effect (increase (clock) #t)) (:action first :effect (one))"
                            "(:action second :precondition (one) :effect (two))"
                            "(:action third :precondition (two) :effect (three)))")),
        problem(folder.write("problem.pddl",
                             "(define (problem p) (:domain relay) (:objects baton) (:init (= (clock) 0)" +
                                 init + ") (:goal (three)))")),
        good(folder.write("good", "0: (first) 1: (second) 2: (third)")) {}

  CommandResult run(const std::string& command, const Words& more) const {
    Words arguments{command, domain, problem};
    append(arguments, more);
    return run_skua(arguments);
  }

  ScratchFolder folder;
  std::string domain;
  std::string problem;
  std::string good;
};

}  // namespace

TEST_CASE("Each command that reads a task takes --lenient", "[cli]") {
  const Relay relay("(one baton)");
  const std::string command = GENERATE("plan", "validate", "check");
  Words more = command == "validate" ? Words{relay.good} : Words{};
  const CommandResult refused = relay.run(command, more);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, contains("--lenient"));
  more.emplace_back("--lenient");
  const CommandResult accepted = relay.run(command, more);
  CHECK(accepted.status == 0);
  CHECK_THAT(accepted.err, contains("warning: 'one' takes 0 arguments, but has 1 here (it is left out"));
  CHECK(run_skua({"--complete", command, "--len"}).out == "--lenient\n");
}

TEST_CASE("A batch takes --lenient as a flag or from the suite", "[cli]") {
  const Relay relay("(one baton)");
  const auto [options, flag, status] = GENERATE(table<std::string, std::string, std::string>(
      {{"", "--json", "error"}, {"--lenient", "--json", "solved"}, {"", "--lenient", "solved"}}));
  const std::string suite =
      relay.folder.write("suite.tsv", "domain\tproblem\toptions\ndomain.pddl\tproblem.pddl\t" + options);
  REQUIRE(run_skua({"batch", "plan", suite, flag, "-o", relay.folder.path("out")}).status == 0);
  CHECK(json::parse(read_file(relay.folder.path("out/results.jsonl")))["status"] == status);
}

TEST_CASE("Several plans are validated at once, and the worst decides the exit status", "[cli]") {
  const Relay relay;
  const std::string invalid = relay.folder.write("invalid", "0: (second)");
  const std::string unreadable = relay.folder.write("unreadable", "0: (frist)");
  CHECK(relay.run("validate", {relay.good}).out == "Plan valid\n");
  CHECK(json::parse(relay.run("validate", {relay.good, "--json"}).out) ==
        json{{"valid", true}, {"metric", nullptr}, {"end_time", 2}});
  CHECK(relay.run("validate", {relay.good, relay.good}).status == 0);

  const CommandResult text = relay.run("validate", {invalid, relay.good});
  CHECK(text.status == 1);
  CHECK_THAT(text.out,
             contains(invalid + ": Plan invalid at time 0: ") && contains(relay.good + ": Plan valid\n"));

  const CommandResult result = relay.run("validate", {unreadable, invalid, "--json", relay.good});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, contains(unreadable + ":1:5: error: "));
  const json object = json::parse(result.out);
  CHECK(object["valid"] == false);
  REQUIRE(object["plans"].size() == 3);
  CHECK_THAT(object["plans"][0]["error"].get<std::string>(), contains("did you mean 'first'?"));
  CHECK(object["plans"][1]["time"] == 0);
  CHECK(object["plans"][2] ==
        json{{"file", relay.good}, {"valid", true}, {"metric", nullptr}, {"end_time", 2}});

  const CommandResult traced =
      relay.run("validate", {relay.good, invalid, "--trace", relay.folder.path("t.csv")});
  CHECK(traced.status == 2);
  CHECK_THAT(traced.err, contains("show one plan"));
  CHECK_THAT(relay.run("validate", {relay.good, "--trace", relay.good}).err, contains("it is an input"));
}

TEST_CASE("A plan whose steps are too close is told the epsilon that accepts it", "[cli]") {
  const Relay relay;
  const auto [steps, epsilon] = GENERATE(table<std::string, std::string>({
      {"0: (first) 0.0005: (second) 5: (third)", "0.0005"},
      {"0: (first) 0.0005: (second) 0.0007: (third)", "0.0002"},
      {"0: (first) 0.0005: (second) 5: (third) 5.00001: (first)", "0.0005"},
      {"1: (first) 1.0009: (second) 2: (first) 2.0008: (second) 3: (first) 3.0007: (second) 4: (first) "
       "4.0006: (second) 5: (first) 5.0005: (second) 6: (first) 6.0004: (second) 7: (first) 7.0003: (second) "
       "8: (first) 8.0002: (second) 9: (first) 9.0001: (second) 10: (third)",
       "0.0001"},
      {"0: (first) 0.0005: (second)", ""},
      {"0: (first) 0: (second) 5: (third)", ""},
  }));
  const std::string plan = relay.folder.write("close", steps);
  const CommandResult result = relay.run("validate", {plan});
  CHECK(result.status == 1);
  if (epsilon.empty()) {
    CHECK_THAT(result.out, !contains("--epsilon"));
  } else {
    CHECK_THAT(result.out, contains("; the plan is valid with --epsilon " + epsilon + "\n"));
    CHECK(relay.run("validate", {plan, "--epsilon", epsilon}).status == 0);
  }
}

TEST_CASE("Every published application task is read with the options of its suite", "[cli][shared]") {
  const std::optional<std::filesystem::path> suite = shared_path("pddl/applications/suite.tsv");
  if (!suite) return;
  const std::vector<experiments::SuiteTask> tasks = experiments::read_suite(*suite);
  CHECK(tasks.size() >= 271);
  for (const experiments::SuiteTask& task : tasks) {
    Words arguments{"check", task.domain, task.problem};
    append(arguments, task.options);
    const CommandResult result = run_skua(arguments);
    INFO(task.name << '\n' << result.err);
    CHECK(result.status == 0);
  }
}
