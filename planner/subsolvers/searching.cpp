#include "planner/subsolvers/searching.h"

#include <algorithm>

#include <fmt/format.h>

namespace skua::solver {

void Searching::begin(const model::Grounding& source, search::Stage stage, double delta,
                      model::Symmetries symmetries, search::Keys keys) {
  search_.reset();
  source_ = &source;
  rejections_ = 0;
  report.delta = delta;
  report.log += fmt::format("    {}\n", search::describe(stage));
  stage.prunes_by_cost &= source.cost_never_falls;
  search::Client client{[this](std::optional<double> cost) { return is_wanted(cost); },
                        [this](const pddl::Plan& plan, std::span<const search::Edge> path,
                               std::optional<double> /*cost*/) { return take(plan, path); },
                        cost_to_beat(), setting().threads, keys};
  search_ = std::make_unique<search::Search>(source.make_system(delta, symmetries, setting().budget),
                                             source.context(delta, setting().budget), std::move(stage),
                                             statistics, std::move(client));
}

void Searching::step() {
  if (!search_) return go_on_after(std::nullopt);
  if (const search::Progress progress = search_->step(); progress != search::Progress::going_on)
    go_on_after(progress);
}

search::Next Searching::take(const pddl::Plan& plan, std::span<const search::Edge> path) {
  // After this many plans have failed validation, another search or a finer step is likelier to help.
  constexpr std::size_t kMostRejections = 50;
  std::vector<dynamics::Move> moves;
  moves.reserve(path.size());
  for (const search::Edge edge : path) moves.push_back(edge.move);
  std::optional<FoundPlan> found = validate(*source_, plan, std::move(moves));
  if (!found) ++rejections_;
  if (const std::optional<pddl::Plan> variant = variant_of(plan)) {
    std::optional<FoundPlan> other = validate(*source_, *variant);
    if (other && (!found || pool().ranking.is_better(*other, *found))) found = std::move(other);
  }
  if (!offer(std::move(found))) {
    const bool has_alternative = source_->lifted->has_time() && !source_->time.is_discrete();
    return has_alternative && rejections_ >= kMostRejections ? search::Next::stop : search::Next::go_on;
  }
  return setting().plans_wanted == 0 && !search_->stage.runs_to_end ? search::Next::stop
                                                                    : search::Next::go_on;
}

ground::Losses Searching::losses() const {
  ground::Losses losses = search_->space.losses();
  if (rejections_ > 0) losses.report(ground::Loss::rejected_plan);
  return losses;
}

}  // namespace skua::solver
