#include "planner/lp/branch_and_bound.h"

#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;

namespace {

constexpr std::size_t kColumnCount = 6;
constexpr std::size_t kValueCount = 3;

struct RandomProgram {
  explicit RandomProgram(std::uint64_t seed) {
    Random random(seed);
    std::vector<lp::Sum> columns;
    for (std::size_t i = 0; i < kColumnCount; ++i)
      columns.push_back(program.add_column({0, kValueCount - 1}, lp::Values::whole));
    const auto any_sum = [&] {
      const double unit = random.one_of({1.0, 0.7, 1 / 3.0});
      lp::Sum sum(random.between(-1, 1));
      for (const lp::Sum& column : columns)
        sum.add(column, unit * (static_cast<double>(random.below(9)) - 4));
      return sum;
    };
    for (int i = 0; i < 4; ++i) {
      const auto& [sum, range] =
          rows.emplace_back(any_sum(), lp::Range{-2, random.one_of({0.0, 3.0, HUGE_VAL})});
      program.constrain(random.chance(0.5) ? sum : program.shortened(sum), range);
    }
    program.cost = any_sum();
  }

  double least_cost() const {
    double least = HUGE_VAL;
    for (std::size_t number = 0; number < static_cast<std::size_t>(std::pow(kValueCount, kColumnCount));
         ++number) {
      IdVector<lp::Column, double> values;
      for (std::size_t rest = number; values.size() < kColumnCount; rest /= kValueCount)
        values.add(static_cast<double>(rest % kValueCount));
      const auto holds = [&](const auto& row) {
        return row.first.at(values) >= row.second.least && row.first.at(values) <= row.second.most;
      };
      if (std::ranges::all_of(rows, holds)) least = std::min(least, program.cost.at(values));
    }
    return least;
  }

  lp::MixedProgram program;
  std::vector<std::pair<lp::Sum, lp::Range>> rows;
};

}  // namespace

TEST_CASE("Branching finds the optimum that enumeration does, and its bound never passes it",
          "[lp][property]") {
  for (std::uint64_t seed = 0; seed < testing::seed_count(40); ++seed) {
    CAPTURE(seed);
    const RandomProgram random(seed);
    const double least = random.least_cost();
    for (const auto aim : {lp::BranchAndBound::Aim::bound, lp::BranchAndBound::Aim::solutions}) {
      Work work = 0;
      lp::BranchAndBound search(random.program, aim, HUGE_VAL, work);
      for (; !search.is_closed(); search.step(work)) REQUIRE(search.bound() <= least + 1e-9);
      REQUIRE(search.best().has_value() == std::isfinite(least));
      if (!search.best()) continue;
      CHECK(std::abs(search.best_cost() - least) < 1e-6);
      CHECK(search.bound() <= least + 1e-9);
      CHECK(search.bound() > least - 1e-3);
    }
  }
}
