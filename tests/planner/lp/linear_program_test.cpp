#include "planner/lp/linear_program.h"

#include <array>
#include <cmath>

#include "tests/catch.h"

using namespace skua;

TEST_CASE("A linear program gives its optimum, and the price of each row", "[lp]") {
  lp::Program program;
  const lp::Column oats = program.add_column(0, HUGE_VAL, 2);
  const lp::Column beans = program.add_column(0, 10, 3);
  const lp::Row energy = program.add_row(std::array{lp::Term{oats, 1}, lp::Term{beans, 1}}, 4);
  const lp::Row protein = program.add_row(std::array{lp::Term{oats, 1}, lp::Term{beans, 3}}, 6);
  const lp::Row loose = program.add_row(std::array{lp::Term{oats, -1}}, -100);
  Work work = 0;
  const lp::Solution solution = lp::Solver().solve(program, work).value();
  CHECK(std::abs(solution.values[oats] - 3) < 1e-9);
  CHECK(std::abs(solution.values[beans] - 1) < 1e-9);
  CHECK(std::abs(solution.duals[energy] - 1.5) < 1e-9);
  CHECK(std::abs(solution.duals[protein] - 0.5) < 1e-9);
  CHECK(solution.duals[loose] == 0);
  CHECK(work > 0);
}

TEST_CASE("A linear program with no optimum gives none, and the solver goes on", "[lp]") {
  lp::Solver solver;
  Work work = 0;
  lp::Program infeasible;
  infeasible.add_row(std::array{lp::Term{infeasible.add_column(0, 1, 1), 1}}, 2);
  CHECK(!solver.solve(infeasible, work));
  lp::Program unbounded;
  unbounded.add_row(std::array{lp::Term{unbounded.add_column(0, HUGE_VAL, -1), 1}}, 2);
  CHECK(!solver.solve(unbounded, work));
  lp::Program rowless;
  const lp::Column only = rowless.add_column(-2, 5, -1);
  CHECK(solver.solve(rowless, work).value().values[only] == 5);
}

TEST_CASE("A number that the solver cannot hold gives no solution, and no crash", "[lp]") {
  for (const double wild : {1e27, HUGE_VAL, std::nan("")}) {
    for (std::size_t place = 0; place < 3; ++place) {
      std::array numbers{1.0, 1.0, 1.0};
      numbers[place] = wild;
      lp::Program program;
      program.add_row(std::array{lp::Term{program.add_column(0, 1e30, numbers[0]), numbers[1]}}, numbers[2]);
      Work work = 0;
      CHECK(!lp::Solver().solve(program, work));
    }
  }
}
