#include "agent/experiments/statistics.h"
#include "agent/experiments/suite.h"
#include "support/files.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::experiments;
using namespace skua::testing;

TEST_CASE("The statistics match textbook values", "[experiments]") {
  CHECK(share_interval(0.44, 100).low == near(0.3467, 1e-4));
  CHECK(share_interval(0.44, 100).high == near(0.5377, 1e-4));
  CHECK(share_interval(1, 10).low == near(0.7225, 1e-4));
  CHECK(mean_interval(std::vector<double>{1, 2, 3, 4, 5})->high == near(4.9632, 1e-4));
  CHECK_FALSE(mean_interval(std::vector<double>{1}));
  CHECK(sign_test(9, 1) == near(22.0 / 1024));
  CHECK(sign_test(3, 3) == 1);
  CHECK(quantile({4, 1, 3, 2}, 0.5) == 2.5);
}

TEST_CASE("Quoted words reach a shell unchanged", "[experiments]") {
  const Words words{"a b", "it's", "$(date) `id` \"x\"", "", "*", "\\"};
  CHECK(split_words(quote_words(words)) == words);
  CHECK(run_process({"sh", "-c", "printf '%s|' " + quote_words(words)}, Seconds(60)).output ==
        "a b|it's|$(date) `id` \"x\"||*|\\|");
}

TEST_CASE("A suite reads as a spreadsheet saves it, and its errors have lines", "[experiments]") {
  const ScratchFolder folder;
  const auto tasks =
      read_suite(folder.write("s.tsv",
                              "\xEF\xBB\xBF"
                              "Problem\tDomain\toptions\r\n\r\n\"p 1\"\td\t--delta 2\r\np 1\td\r\n"));
  REQUIRE(tasks.size() == 2);
  CHECK(tasks[0].problem == folder.path("p 1"));
  CHECK(tasks[0].options == Words{"--delta", "2"});
  CHECK(tasks[1].name == "p 1 #2");
  CHECK_THROWS_WITH(read_suite(folder.write("s.tsv", "domain\tproblem\nd p\n")),
                    contains("s.tsv:2:1: error:"));
  CHECK_THROWS_WITH(read_suite(folder.write("s.tsv", "domain,problem\n")), contains("parted by tabs"));
}

TEST_CASE("A plan is scored against the best known metric", "[experiments]") {
  CHECK(quality_score(19, 9, false) == 0.5);
  CHECK(quality_score(3, 9, false) == 1);
  CHECK(quality_score(1, 0, false) == 0.5);
  CHECK(quality_score(1, -9, false) == 0.5);
  CHECK(quality_score(19, 9, true) == 1);
  CHECK(quality_score(-1, 9, true) == 0.5);

  const ScratchFolder folder;
  folder.write("d", "(define (domain d) (:functions (x)) (:action a :effect (increase (x) 1)))");
  const auto problem = [&](const char* name, const std::string& goal) {
    folder.write(name, "(define (problem p) (:domain d) (:init (= (x) 0)) (:goal " + goal +
                           ") (:metric minimize (x)))");
  };
  problem("three", "(>= (x) 3)");
  problem("never", "(< (x) 0)");
  const std::string header = "domain\tproblem\tbest_known\n";
  const std::string suite =
      folder.write("s.tsv", header + "d\tthree\t1\nd\tnever\t 1.0 \nd\tthree\t3\nd\tthree\t\n");
  REQUIRE(run_skua({"batch", "plan", suite, "-o", folder.path("out")}).status == 0);
  CHECK_THAT(run_skua({"report", folder.path("out"), "--json"}).out,
             contains(R"(["skua","3","0.500","0.000","1"])"));
  CHECK_THROWS_WITH(read_suite(folder.write("s.tsv", header + "d\tp\t1,5\n")),
                    contains("s.tsv:2:1: error: best_known must be a number"));
}

TEST_CASE("Levels are found in natural order, each once", "[experiments]") {
  const ScratchFolder folder;
  const Words expected{folder.write("l-2.xml", ""), folder.write("l-10.XML", "")};
  folder.write("notes.txt", "");
  CHECK(find_files({folder.path(), expected[0]}, ".xml") == expected);
  CHECK_THROWS_WITH(find_files({folder.path()}, ".pddl"), contains("holds no .pddl file"));
}
