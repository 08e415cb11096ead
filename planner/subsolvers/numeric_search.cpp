#include "planner/subsolvers/numeric_search.h"

#include <functional>
#include <utility>

#include "planner/numeric/finder.h"
#include "planner/numeric/shortening.h"

namespace skua::solver {
namespace {

class NumericSearch final : public Subsolver {
 public:
  using Make = std::function<std::unique_ptr<numeric::Finder>(const heuristics::Context&)>;

  /// Most tasks that suit the finder fall to it within `usual_work`.
  NumericSearch(const Setting& setting, Make make, Work usual_work)
      : Subsolver(setting), make_(std::move(make)), usual_work_(usual_work) {}

  double urgency() const override {
    if (statistics.work < usual_work_) return 3;
    return statistics.work < 5 * usual_work_ ? 1 : 0.3;
  }

 private:
  static constexpr Work kWorkToStartPerAction = 100;
  static constexpr Work kLeastWorkOfShortening = kWorkPerSecond / 100;

  void step() override {
    if (!finder_) {
      source_ = &grounding(ground::Encoding::clocks, pool().delta);
      finder_ = make_(context());
      other_work_ = kWorkToStartPerAction * source_->ground.actions.size();
    }
    if (std::optional<numeric::Actions> plan = finder_->step()) take(std::move(*plan));
    statistics.work = finder_->work() + other_work_;
  }

  heuristics::Context context() const { return source_->context(pool().delta, setting().budget); }

  void take(numeric::Actions plan) {
    const Work most_work = kLeastWorkOfShortening + finder_->work() / 2;
    other_work_ += most_work;
    dynamics::Course course;
    for (const ground::ActionId action : numeric::shortened(std::move(plan), context(), most_work))
      course.steps.push_back({++course.end_time, action});
    std::optional<FoundPlan> found = validate(*source_, course);
    if (found) found->is_rough = true;
    if (!offer(std::move(found)) && is_often_rejected()) finish();
  }

  Make make_;
  Work usual_work_;
  const model::Grounding* source_ = nullptr;
  std::unique_ptr<numeric::Finder> finder_;
  Work other_work_ = 0;
};

}  // namespace

std::unique_ptr<Subsolver> make_pursuit(const Setting& setting) {
  const auto make = [seed = setting.seed](const heuristics::Context& context) {
    return numeric::make_pursuit(context, seed);
  };
  return std::make_unique<NumericSearch>(setting, make, kWorkPerSecond / 20);
}

std::unique_ptr<Subsolver> make_roaming(const Setting& setting) {
  const auto cycles =
      setting.tuning.roaming_cycles > 0 ? numeric::Cycles::repeated : numeric::Cycles::ignored;
  const auto make = [seed = setting.seed, cycles](const heuristics::Context& context) {
    return numeric::make_roaming(context, seed, cycles);
  };
  return std::make_unique<NumericSearch>(setting, make, 3 * kWorkPerSecond / 10);
}

}  // namespace skua::solver
