#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/pddl/name_table.h"
#include "planner/pddl/old_plan.h"
#include "planner/pddl/plan_excerpt.h"
#include "planner/pddl/plan_syntax.h"
#include "planner/pddl/step_positions.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

class PlanReader {
 public:
  /// With `stale`, it puts there the steps that it would refuse for their names.
  explicit PlanReader(const Task& task, std::vector<OldPlan::StaleStep>* stale = nullptr)
      : task_(task), objects_(task.problem.objects), stale_(stale) {
    for (const auto* operators : {&task.domain.events, &task.domain.processes}) {
      for (const Operator& op : *operators) schemas_[op.name] = {&op, Kind::happens_by_itself};
    }
    for (const Operator& action : task.domain.actions) schemas_[action.name] = {&action, Kind::instantaneous};
    for (const DurativeAction& action : task.domain.durative_actions)
      schemas_[action.name] = {&action, Kind::durative};
  }

  Plan read(const SourceFile& file, const Budget& budget) {
    const bool has_controls = task_.has_controls();
    file_ = plan_excerpt_of(file,
                            {[&](const std::string& name) { return schemas_.contains(name); },
                             [&](const std::string& name) {
                               return objects_.find(name) || (has_controls && parse_number(name));
                             }},
                            budget);
    const std::optional<double> end =
        for_each_written_step(file_, budget, [&](const WrittenStep& step) { read_entry(step); });
    if (end) plan_.end_time = end;
    for (const auto& [step, where] : unfinished_) fail(where, "this action starts but never ends");
    std::ranges::stable_sort(plan_.steps, {}, &PlanStep::time);
    if (!plan_.end_time && waited_until_ &&
        (plan_.steps.empty() || *waited_until_ > plan_.steps.back().time)) {
      plan_.end_time = waited_until_;
    }
    if (!end && last_event_ > std::max(plan_.end_time.value_or(0), last_end_of(plan_)))
      plan_.end_time = last_event_;
    return std::move(plan_);
  }

  /// Of the steps that were read, in their order.
  std::vector<SourcePosition> positions() {
    std::ranges::stable_sort(positions_, {}, &std::pair<double, SourcePosition>::first);
    std::vector<SourcePosition> ordered;
    for (const auto& [time, position] : positions_) ordered.push_back(position);
    return ordered;
  }

 private:
  enum class Kind : std::uint8_t { instantaneous, durative, happens_by_itself };

  struct Known {
    const Schema* schema;
    Kind kind;
  };

  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  /// Some planners write as a step what is no action of the domain.
  void read_entry(const WrittenStep& written) {
    const std::string first = lower_case(written.words.front());
    const bool is_known = schemas_.contains(first);
    if (first == "@planend") {
      plan_.end_time = written.time;
    } else if (first.starts_with("---") && first.find("waiting") != std::string::npos) {
      waited_until_ = written.bracket;
    } else if ((first == "advance-time" || first == "time-passing") && !is_known) {
      waited_until_ = round_time(written.time.value_or(0) + written.bracket.value_or(0));
    } else if (is_known && schemas_.at(first).kind == Kind::happens_by_itself) {
      // Events and processes are no one's choice, so a list of them says only how long the plan goes on.
      read_arguments(written, *find_action(first, written).schema);
      last_event_ = std::max(last_event_, written.time.value_or(0));
    } else if (first != "reach-goal" || is_known) {  // FF ends so if the goal has alternatives.
      if (timed_ && *timed_ != written.time.has_value())
        fail(written.text, "some steps have a time and some have none");
      timed_ = written.time.has_value();
      read_step(written, first);
    }
  }

  void read_step(const WrittenStep& written, std::string name) {
    // Nyx writes the two ends of a durative action as steps of their own.
    const auto strip = [&](std::string_view suffix) {
      if (schemas_.contains(name) || !name.ends_with(suffix)) return false;
      name.resize(name.size() - suffix.size());
      return true;
    };
    const bool starts = strip("_durative_start");
    const bool ends = strip("_durative_end");

    const std::string_view where = written.words.front();
    // POPF gives an instantaneous action a duration of epsilon.
    const bool lasts = written.bracket.value_or(0) > TimeModel{}.epsilon;
    const std::size_t number = plan_.steps.size() + (stale_ != nullptr ? stale_->size() : 0) + 1;
    const double time = written.time.value_or(static_cast<double>(number));
    if (stale_ != nullptr && is_stale(name, written)) {
      OldPlan::StaleStep step{time, {name}, lasts && task_.has_time() ? written.bracket : std::nullopt};
      for (const std::string_view word : std::span(written.words).subspan(1))
        step.words.push_back(lower_case(word));
      if (!ends) stale_->push_back(std::move(step));
      return;
    }
    const Known known = find_action(name, written);
    PlanStep step{
        time, name, read_arguments(written, *known.schema), {}, read_controls(written, *known.schema)};
    if (ends) return finish(step, where);
    if (starts) {
      unfinished_.emplace_back(plan_.steps.size(), where);
    } else if (known.kind == Kind::durative) {
      if (!written.bracket)
        fail(where, fmt::format("'{}' is a durative action, so its [DURATION] must follow", name));
      step.duration = written.bracket;
    } else if (task_.has_time() && lasts) {
      // Without time, the bracket is the cost.
      fail(where, fmt::format("'{}' is instantaneous, so it cannot have a duration", name));
    }
    positions_.emplace_back(time, file_.position_of(where));
    plan_.steps.push_back(std::move(step));
  }

  bool is_stale(const std::string& name, const WrittenStep& written) const {
    const auto named = schemas_.find(name);
    if (named == schemas_.end()) return true;
    const std::span words = std::span(written.words).subspan(1);
    const Schema& schema = *named->second.schema;
    if (words.size() != objects_of(schema) + (written.named_controls.empty() ? schema.controls.size() : 0))
      return schema.controls.empty();
    return std::ranges::any_of(words.first(objects_of(schema)),
                               [&](std::string_view word) { return !objects_.find(lower_case(word)); });
  }

  Known find_action(const std::string& name, const WrittenStep& written) const {
    const std::string_view where = written.words.front();
    const auto named = schemas_.find(name);
    if (named == schemas_.end()) {
      std::vector<std::string> names;
      for (const auto& entry : schemas_) names.push_back(entry.first);
      fail(where, fmt::format("the domain has no action '{}'{}", name, suggestion(name, names)));
    }
    const Schema& schema = *named->second.schema;
    const std::size_t count = written.words.size() - 1;
    const std::size_t wanted = objects_of(schema);
    if (count == wanted + schema.controls.size() || (count == wanted && !written.named_controls.empty()))
      return named->second;
    const std::string values =
        schema.controls.empty()
            ? ""
            : fmt::format(" and then a number for {}{}", schema.controls.size() > 1 ? "each of " : "",
                          fmt::join(schema.controls, ", "));
    fail(where, fmt::format("'{}' takes {}{}, but has {} here", name,
                            counted(wanted, values.empty() ? "argument" : "object"), values,
                            values.empty() ? std::to_string(count) : counted(count, "argument")));
  }

  static std::size_t objects_of(const Schema& schema) {
    return schema.parameters.size() - schema.hidden_parameters;
  }

  std::vector<double> read_controls(const WrittenStep& written, const Schema& schema) const {
    std::vector<std::optional<std::string_view>> words(
        written.words.begin() + 1 + static_cast<std::ptrdiff_t>(objects_of(schema)), written.words.end());
    words.resize(schema.controls.size());
    for (const auto& [name, word] : written.named_controls) {
      const auto found = std::ranges::find(schema.controls, lower_case(name));
      if (found == schema.controls.end())
        fail(name, fmt::format("'{}' has no control parameter '{}'{}", schema.name, name,
                               suggestion(name, schema.controls)));
      if (std::exchange(words[static_cast<std::size_t>(found - schema.controls.begin())], word))
        fail(name, fmt::format("this step already has a value for {}", name));
    }
    std::vector<double> values;
    for (const std::optional<std::string_view>& word : words) {
      const std::string& name = schema.controls[values.size()];
      if (!word)
        fail(written.words.front(), fmt::format("this step of '{}' has no value for {}", schema.name, name));
      const std::optional<double> value = parse_number(*word);
      if (!value) fail(*word, fmt::format("expected a number for {}, not '{}'", name, *word));
      values.push_back(*value);
    }
    return values;
  }

  Binding read_arguments(const WrittenStep& written, const Schema& schema) const {
    Binding arguments;
    for (const std::string_view word : std::span(written.words).subspan(1, objects_of(schema))) {
      const std::optional<ObjectId> object = objects_.find(lower_case(word));
      if (!object)
        fail(word, fmt::format("undeclared object '{}'{}", word, suggestion(word, objects_.names())));
      arguments.push_back(*object);
    }
    return arguments;
  }

  void finish(const PlanStep& end, std::string_view where) {
    const auto start = std::ranges::find_if(unfinished_, [&](const auto& entry) {
      return plan_.steps[entry.first].action == end.action &&
             plan_.steps[entry.first].arguments == end.arguments;
    });
    if (start == unfinished_.end()) fail(where, "this action ends but never started");
    PlanStep& step = plan_.steps[start->first];
    step.duration = round_time(end.time - step.time);
    unfinished_.erase(start);
  }

  const Task& task_;
  SourceFile file_;
  NameTable<ObjectId> objects_;
  std::vector<OldPlan::StaleStep>* stale_;
  std::map<std::string, Known> schemas_;
  Plan plan_;
  std::vector<std::pair<double, SourcePosition>> positions_;
  std::optional<bool> timed_;
  std::optional<double> waited_until_;
  double last_event_ = 0;
  std::vector<std::pair<std::size_t, std::string_view>> unfinished_;
};

}  // namespace

Plan read_plan(const Task& task, const SourceFile& file, const Budget& budget) {
  return PlanReader(task).read(file, budget);
}

std::vector<SourcePosition> step_positions(const Task& task, const SourceFile& file, const Budget& budget) {
  PlanReader reader(task);
  reader.read(file, budget);
  return reader.positions();
}

OldPlan read_old_plan(const Task& task, const SourceFile& file, const Budget& budget) {
  OldPlan old;
  old.plan = PlanReader(task, &old.stale).read(file, budget);
  return old;
}

}  // namespace skua::pddl
