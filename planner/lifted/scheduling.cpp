#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "planner/lifted/planner.h"
#include "planner/pddl/times.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"

namespace skua::lifted {
namespace {

/// Two happenings interfere if they touch one variable in different ways. An assignment counts as both kinds
/// of change, and so interferes with its like.
enum Way : std::uint8_t { reads, raises, lowers };

class EarlySchedule {
 public:
  EarlySchedule(const pddl::Task& task, double epsilon)
      : domain_(task.domain), usage_(task), epsilon_(epsilon) {}

  void place(pddl::PlanStep& step) {
    arguments_ = &step.arguments;
    touches_.clear();
    offset_ = 0;
    const auto action = std::ranges::find(domain_.actions, step.action, &pddl::Schema::name);
    if (action != domain_.actions.end()) {
      note(action->precondition);
      note(action->effect);
    } else {
      note(*std::ranges::find(domain_.durative_actions, step.action, &pddl::Schema::name),
           step.duration.value_or(0));
    }
    step.time = 0;
    for (const Touch& touch : touches_) {
      for (const Way other : {reads, raises, lowers}) {
        if (other != touch.way)
          step.time = std::max(step.time, latest(touch, other) + epsilon_ - touch.offset);
      }
    }
    step.time = pddl::round_time(step.time);
    for (const Touch& touch : touches_) {
      const auto mark = [&](Times& times) {
        times[touch.way] = std::max(times[touch.way], step.time + touch.offset);
      };
      mark(touch.symbol->some);
      mark(touch.one != nullptr ? *touch.one : touch.symbol->all);
    }
  }

 private:
  using Times = std::array<double, 3>;
  static constexpr Times kNever{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  /// A quantified atom counts as all of its predicate or function.
  struct Uses {
    Times some = kNever;
    Times all = kNever;
    std::map<pddl::Binding, Times> each;
  };
  struct Touch {
    Uses* symbol;
    Times* one;
    Way way;
    double offset;
  };

  static double latest(const Touch& touch, Way way) {
    return touch.one != nullptr ? std::max((*touch.one)[way], touch.symbol->all[way])
                                : touch.symbol->some[way];
  }

  void touch(Uses& symbol, const std::vector<pddl::Term>& terms, Way way) {
    pddl::Binding objects;
    for (const pddl::Term& term : terms) {
      if (term.is_variable() && term.index >= arguments_->size())
        return touches_.push_back({&symbol, nullptr, way, offset_});
      objects.push_back(term.resolve(*arguments_));
    }
    touches_.push_back({&symbol, &symbol.each.try_emplace(objects, kNever).first->second, way, offset_});
  }

  void note(const pddl::Expression& expression) {
    pddl::for_each_part(expression, [&](const pddl::Expression& part) {
      if (part.kind == pddl::Expression::Kind::fluent)
        touch(fluents_[part.fluent.symbol], part.fluent.arguments, reads);
    });
  }

  void note_everything() {
    for (const pddl::PredicateId id : domain_.predicates.ids())
      touches_.push_back({&facts_[id], nullptr, reads, offset_});
    for (const pddl::FunctionId id : domain_.functions.ids())
      touches_.push_back({&fluents_[id], nullptr, reads, offset_});
  }

  void note(const pddl::Condition& condition) {
    pddl::for_each_part(condition, [&](const pddl::Condition& part) {
      for (const pddl::Expression& side : part.sides) note(side);
      if (part.kind != pddl::Condition::Kind::atom) return;
      usage_.predicates[part.atom.symbol].derived
          ? note_everything()
          : touch(facts_[part.atom.symbol], part.atom.arguments, reads);
    });
  }

  void note(const pddl::Effect& effect) {
    using Kind = pddl::Effect::Kind;
    pddl::for_each_part(effect, [&](const pddl::Effect& part) {
      note(part.condition);
      note(part.value);
      if (part.kind == Kind::add || part.kind == Kind::remove)
        touch(facts_[part.atom.symbol], part.atom.arguments, part.kind == Kind::add ? raises : lowers);
      if (part.kind != Kind::update) return;
      touch(fluents_[part.target.symbol], part.target.arguments, raises);
      if (!pddl::is_additive(part.update)) touch(fluents_[part.target.symbol], part.target.arguments, lowers);
    });
  }

  void note(const pddl::DurativeAction& action, double duration) {
    for (const pddl::DurationBound& bound : action.duration) note(bound.value);
    note(action.at_start);
    note(action.over_all);
    note(action.start_effect);
    offset_ = duration;
    note(action.over_all);
    note(action.at_end);
    note(action.end_effect);
  }

  const pddl::Domain& domain_;
  const pddl::Usage usage_;
  double epsilon_;
  std::map<pddl::PredicateId, Uses> facts_;
  std::map<pddl::FunctionId, Uses> fluents_;
  const pddl::Binding* arguments_ = nullptr;
  double offset_ = 0;  ///< From the start of the step to the happening.
  std::vector<Touch> touches_;
};

}  // namespace

pddl::Plan schedule_early(const pddl::Task& task, pddl::Plan sequence, double epsilon) {
  EarlySchedule schedule(task, epsilon);
  for (pddl::PlanStep& step : sequence.steps) schedule.place(step);
  std::ranges::stable_sort(sequence.steps, {}, &pddl::PlanStep::time);
  sequence.end_time = pddl::last_end_of(sequence);
  return sequence;
}

}  // namespace skua::lifted
