#pragma once

// A method of improvement takes a valid plan and makes it better, so methods combine freely.

#include <memory>

#include "planner/heuristics/evaluator.h"
#include "planner/improve/replayer.h"
#include "planner/search/beam_tuner.h"
#include "support/random.h"

namespace skua::improve {

/// The plan that a method is working on, which the replayer holds.
struct Incumbent {
  Incumbent(const heuristics::Context& setting, const pddl::TimeModel& model,
            std::optional<double> last_time);

  /// Adopts a plan that is better, counting the price of its steps. Returns whether it did.
  bool propose(const std::optional<Course>& course);
  /// The same, but a plan that is just as good is adopted too, which lets a local search cross a plateau.
  bool drift_to(const std::optional<Course>& course);
  const Course& best() const { return replayer.course(); }
  /// It is made when it is first needed.
  search::BeamTuner& tuner();
  bool is_sweeping() const { return tuner_ && tuner_->is_sweeping(); }
  /// The nearest time at which a plan may act.
  double on_grid(double when) const;
  Work work() const { return other_work + replayer.work() + (tuner_ ? tuner_->work() : 0); }

  const heuristics::Context context;
  const pddl::TimeModel time;
  const std::optional<double> horizon;
  Replayer replayer;
  Random random{1};
  Work other_work = 0;
  /// A sweep that has done well on this task.
  std::optional<search::Sweep> recipe;

 private:
  std::unique_ptr<search::BeamTuner> tuner_;
};

class Method {
 public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  /// Works for about as long as `slice`, or for one stride of a sweep. It begins nothing that would take
  /// the incumbent's work past `limit`.
  virtual void run(Incumbent& incumbent, Work slice, Work limit) = 0;
  /// Whether it is in the middle of an attempt, by which alone it can be judged.
  virtual bool is_midway(const Incumbent& incumbent) const { return incumbent.is_sweeping(); }
};

/// Action elimination: leaves out steps, with all that then cannot be taken, until no more can be or the
/// incumbent's work reaches `limit`.
void drop_needless_steps(Incumbent& incumbent, Work limit);

/// Local search on the times of steps and the durations of actions, with the compiled dynamics as the
/// objective. It also exchanges, adds and drops steps.
std::unique_ptr<Method> make_local_search();
/// Sweeps again with the beam, from the start or from some time of the plan.
std::unique_ptr<Method> make_resweeping();
/// Plans the steps for one object at a time again with the beam, while all the others keep theirs.
std::unique_ptr<Method> make_refitting();
/// Plans a window of time again with the beam, and joins the rest of the plan on.
std::unique_ptr<Method> make_window_sweeping();
/// For a plan without time: searches around each of its states for a cheaper way to a later one.
std::unique_ptr<Method> make_shortcutting();

}  // namespace skua::improve
