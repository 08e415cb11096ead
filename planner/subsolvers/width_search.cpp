#include <algorithm>

#include "planner/subsolvers/subsolvers.h"
#include "planner/width/finder.h"

namespace skua::solver {
namespace {

/// Whether a sequence of its actions may well have no schedule.
bool has_constraints_on_times(const model::Grounding& source) {
  using Part = ground::Timing::Part;
  return source.horizon || source.ground.clock_decides ||
         std::ranges::any_of(source.ground.timings, [](const ground::Timing& timing) {
           return !timing.windows.empty() || (timing.part != Part::instant && timing.part != Part::whole);
         });
}

class WidthSearch final : public Subsolver {
 public:
  WidthSearch(const Setting& setting, ground::Encoding encoding, bool is_guided)
      : Subsolver(setting), encoding_(encoding), is_guided_(is_guided) {}

 private:
  void begin() {
    const Parameters& tuning = setting().tuning;
    const Budget& budget = setting().budget;
    source_ = &grounding(encoding_, pool().delta);
    width::Systems systems{source_->make_system(pool().delta, model::Symmetries::pruned, budget), nullptr};
    if (encoding_ != ground::Encoding::clocks && tuning.width_unscheduled > 0 &&
        !has_constraints_on_times(*source_))
      systems.unscheduled = source_->make_unscheduled_system(budget);
    const width::Options options{.is_guided = is_guided_,
                                 .counts_landmarks = tuning.width_landmarks > 0,
                                 .counts_pairs = tuning.width_pairs > 0,
                                 .finds_mutexes = tuning.width_mutexes > 0,
                                 .reorders_goals = tuning.width_agenda > 0,
                                 .most_nogoods = static_cast<std::size_t>(tuning.width_nogoods),
                                 .patience = static_cast<Work>(tuning.width_patience_s * kWorkPerSecond),
                                 .seed = setting().seed};
    finder_ = width::make_finder(*source_->compiled, std::move(systems), options, *source_->tables, budget,
                                 statistics);
  }

  void step() override {
    if (!finder_) begin();
    if (std::optional<width::Found> found = finder_->step(report.log))
      offer(validate(*source_, found->plan, std::move(found->moves)));
    if (report.plans.empty() && !finder_->is_over() && !is_often_rejected()) return;
    finder_.reset();
    finish();
  }

  ground::Encoding encoding_;
  bool is_guided_;
  const model::Grounding* source_ = nullptr;
  std::unique_ptr<width::Finder> finder_;
};

}  // namespace

Made make_width_search(const Setting& setting, ground::Encoding encoding, bool is_guided) {
  return std::make_unique<WidthSearch>(setting, encoding, is_guided);
}

}  // namespace skua::solver
