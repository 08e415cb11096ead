#pragma once

#include "planner/solver/pool.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::testing {

using Maker = std::function<solver::Made(const solver::Setting&)>;

/// A pool that only the given subsolvers write to.
class Rig {
 public:
  explicit Rig(const pddl::Task& task)
      : model_(task, {}, std::nullopt),
        judge_([&task](const pddl::Plan& plan) { return validation::validate(task, plan, {}); }) {}

  const solver::Pool& run(const std::vector<Maker>& makers, std::size_t plans_wanted, int rounds = 8) {
    constexpr Work kTurn = kWorkPerSecond / 2000;
    std::vector<solver::Made> subsolvers;
    for (const Maker& make : makers)
      subsolvers.push_back(make({model_, judge_, pool_.snapshot(), allowance_, budget_, tuning_,
                                 model::Goal::whole, plans_wanted}));
    for (int round = 0; round < rounds && (plans_wanted > 0 || pool_.plans().empty()); ++round) {
      for (const solver::Made& subsolver : subsolvers) {
        if (!subsolver->wants_turn()) continue;
        subsolver->begin_turn(kTurn);
        subsolver->advance(SIZE_MAX);
        pool_.merge(std::array{&subsolver->report});
      }
    }
    return pool_;
  }

 private:
  model::Model model_;
  solver::Judge judge_;
  solver::Pool pool_{{pddl::Metric::Direction::minimize}, 1, 1};
  solver::Allowance allowance_;
  Budget budget_;
  solver::Parameters tuning_;
};

}  // namespace skua::testing
