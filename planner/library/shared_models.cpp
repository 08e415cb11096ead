#include "planner/library/shared_models.h"

#include <algorithm>

#include "planner/model/model.h"

namespace skua::library {

std::shared_ptr<model::Model> SharedModels::lend(const pddl::Task& task, const std::set<std::string>& open,
                                                 const pddl::TimeModel& time, std::optional<double> horizon) {
  Kept lent{open, nullptr};
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(idle_, [&](const Kept& each) {
      const model::Model& has = *each.model;
      return each.open == open && has.horizon == horizon && has.time.kind == time.kind &&
             has.time.delta == time.delta && has.time.epsilon == time.epsilon;
    });
    if (found != idle_.end()) {
      lent = std::move(*found);
      idle_.erase(found);
    }
  }
  if (!lent.model) {
    const model::OpenSymbols symbols{.open = open, .folded = {}, .are_all_that_change = true};
    lent.model = std::make_shared<model::Model>(task, time, horizon,
                                                open.empty() ? std::nullopt : std::optional(symbols));
  }
  lent.model->replace_task(task);
  return {lent.model.get(), [this, lent, before = lent.model->groundings()](model::Model* /*model*/) mutable {
            take_back(std::move(lent), before);
          }};
}

void SharedModels::take_back(Kept kept, std::size_t groundings_before) {
  constexpr std::size_t kMostIdle = 8;
  const std::scoped_lock lock(mutex_);
  groundings_ += kept.model->groundings() - groundings_before;
  if (kept.open.empty()) return;
  if (idle_.size() == kMostIdle) idle_.erase(idle_.begin());
  idle_.push_back(std::move(kept));
}

std::size_t SharedModels::groundings() const {
  const std::scoped_lock lock(mutex_);
  return groundings_;
}

}  // namespace skua::library
