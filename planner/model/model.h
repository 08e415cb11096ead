#pragma once

// A task as the subsolvers see it. Each asks for the form that it needs, and a form is lowered, grounded and
// compiled once, by whoever asks first.

#include <list>
#include <map>
#include <mutex>

#include "planner/model/reuse.h"

namespace skua::model {

struct Timelines;

class Model {
 public:
  /// The task must outlive its use. With `reuse`, the groundings are made to serve later problems too.
  Model(const pddl::Task& task, const pddl::TimeModel& time_model, std::optional<double> last_time,
        std::optional<OpenSymbols> reuse = std::nullopt)
      : time(time_model), horizon(last_time), task_(&task), open_(std::move(reuse)) {}

  /// As the user wrote it.
  const pddl::Task& task() const { return *task_; }
  /// Whether its metric counts preferences, so that the hard goal is not the whole.
  bool prices_preferences() const;
  /// The task with this goal, lowered. Safe on any thread.
  const pddl::Task& lifted(Goal goal);
  /// Null if it needs no lowering.
  const lower::Lowered* lowered(Goal goal);
  /// Safe on any thread. It lasts as long as the model and its task. Throws as `ground::ground` does.
  const Grounding& grounding(Form form, const Budget& budget);
  /// The same for the form that planner/timeline searches.
  const Timelines& timelines(Goal goal, const Budget& budget);

  /// Goes on to a task that differs only in its initial state and its goal. No solver may be using the model.
  void replace_task(const pddl::Task& task);
  std::size_t groundings() const { return groundings_; }

  const pddl::TimeModel time;
  const std::optional<double> horizon;

 private:
  struct Variant {
    std::optional<pddl::Task> edited;
    std::optional<lower::Lowered> lowered;
    std::shared_ptr<const Timelines> timelines;
  };
  struct Kept {
    Grounding grounding;
    std::optional<Reuse> reuse = std::nullopt;
    bool is_current = true;
    std::shared_ptr<const Variant> source = nullptr;
    bool prices_exactly = false;
  };

  const std::shared_ptr<Variant>& variant(Goal goal, bool prices_exactly);
  const pddl::Task& task_of(const Variant& variant) const;
  bool refit(Kept& kept, const Budget& budget);
  const Grounding* find(const Form& form, const Budget& budget);
  const Grounding& add(const Form& form, const Budget& budget);

  const pddl::Task* task_;
  std::optional<OpenSymbols> open_;
  std::recursive_mutex mutex_;
  std::map<std::pair<Goal, bool>, std::shared_ptr<Variant>> variants_;
  std::list<Kept> kept_;
  std::size_t groundings_ = 0;
};

}  // namespace skua::model
