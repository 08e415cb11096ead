#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "planner/pddl/name_table.h"
#include "planner/pddl/plan.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr double kLatestTime = 1e12;

/// A line cut into `TIME: CALL [BRACKET]`. The views point into the file.
struct Line {
  std::optional<double> time;
  std::vector<std::string_view> words;
  std::optional<double> bracket;
};

class PlanReader {
 public:
  PlanReader(const Task& task, const SourceFile& file)
      : task_(task), file_(file), objects_(task.problem.objects) {
    for (const Operator& action : task.domain.actions) schemas_[action.name] = {&action, false};
    for (const DurativeAction& action : task.domain.durative_actions) schemas_[action.name] = {&action, true};
  }

  Plan read(const Budget& budget) {
    BudgetPoller poller(budget);
    for (std::string_view rest = file_.text; !rest.empty();) {
      poller.tick();
      const std::size_t end = std::min(rest.find('\n'), rest.size());
      read_line(trim(rest.substr(0, end)));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    for (const auto& [step, where] : unfinished_) fail(where, "this action starts but never ends");
    std::ranges::stable_sort(plan_.steps, {}, &PlanStep::time);
    if (!plan_.end_time && waited_until_ &&
        (plan_.steps.empty() || *waited_until_ > plan_.steps.back().time)) {
      plan_.end_time = waited_until_;
    }
    return std::move(plan_);
  }

 private:
  struct Known {
    const Schema* schema;
    bool is_durative;
  };

  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  double time_in(std::string_view text) const {
    text = trim(text);
    const std::optional<double> time = parse_number(text);
    if (!time || *time < 0 || *time > kLatestTime)
      fail(text, fmt::format("'{}' is not a time from 0 to {}", text, kLatestTime));
    return *time;
  }

  void read_line(std::string_view text) {
    if (text.starts_with(';')) return read_comment(trim(text.substr(1)));
    text = trim(text.substr(0, text.find(';')));
    if (text.empty()) return;
    const Line line = split(text);
    if (line.words.empty()) fail(text, "expected a step such as 0.5: (action object) [2.0]");
    const std::string first = lower_case(line.words.front());
    if (first == "@planend") {
      plan_.end_time = line.time;
    } else if (first.starts_with("---") && first.find("waiting") != std::string::npos) {
      waited_until_ = line.bracket;
    } else if ((first == "advance-time" || first == "time-passing") && !schemas_.contains(first)) {
      waited_until_ = round_time(line.time.value_or(0) + line.bracket.value_or(0));
    } else {
      if (timed_ && *timed_ != line.time.has_value()) fail(text, "some steps have a time and some have none");
      timed_ = line.time.has_value();
      read_step(line, first);
    }
  }

  void read_comment(std::string_view comment) {
    constexpr std::string_view kEnd = "plan end:";
    if (lower_case(comment).starts_with(kEnd)) plan_.end_time = time_in(comment.substr(kEnd.size()));
  }

  Line split(std::string_view text) const {
    Line line;
    if (const std::size_t colon = text.find(':'); colon < text.find('(')) {
      line.time = time_in(text.substr(0, colon));
      text = trim(text.substr(colon + 1));
    }
    if (const std::size_t bracket = text.find('['); bracket != std::string_view::npos) {
      if (!text.ends_with(']'))
        fail(text.substr(bracket), "the line must end with the ']' that closes this bracket");
      line.bracket = time_in(text.substr(bracket + 1, text.size() - bracket - 2));
      text = trim(text.substr(0, bracket));
    }
    if (text.starts_with('(')) {
      if (!text.ends_with(')')) fail(text, "the step must end with the ')' that closes this parenthesis");
      text = text.substr(1, text.size() - 2);
    }
    for (text = trim(text); !text.empty(); text = trim(text.substr(line.words.back().size()))) {
      line.words.push_back(text.substr(0, text.find_first_of(" \t")));
    }
    return line;
  }

  void read_step(const Line& line, std::string name) {
    // Nyx writes the two ends of a durative action as steps of their own.
    const auto strip = [&](std::string_view suffix) {
      if (schemas_.contains(name) || !name.ends_with(suffix)) return false;
      name.resize(name.size() - suffix.size());
      return true;
    };
    const bool starts = strip("_durative_start");
    const bool ends = strip("_durative_end");

    const std::string_view where = line.words.front();
    const Known known = find_action(name, where);
    PlanStep step{line.time.value_or(static_cast<double>(plan_.steps.size() + 1)),
                  name,
                  read_arguments(line, *known.schema),
                  {}};
    if (ends) return finish(step, where);
    if (starts) {
      unfinished_.emplace_back(plan_.steps.size(), where);
    } else if (known.is_durative) {
      if (!line.bracket)
        fail(where, fmt::format("'{}' is a durative action, so its [DURATION] must follow", name));
      step.duration = line.bracket;
    } else if (task_.has_time() && line.bracket.value_or(0) > TimeModel{}.epsilon) {
      // POPF gives an instantaneous action a duration of epsilon, and classical planners give its cost.
      fail(where, fmt::format("'{}' is instantaneous, so it cannot have a duration", name));
    }
    plan_.steps.push_back(std::move(step));
  }

  Known find_action(const std::string& name, std::string_view where) const {
    if (const auto found = schemas_.find(name); found != schemas_.end()) return found->second;
    std::vector<std::string> names;
    for (const auto& entry : schemas_) names.push_back(entry.first);
    fail(where, fmt::format("the domain has no action '{}'{}", name, suggestion(name, names)));
  }

  Binding read_arguments(const Line& line, const Schema& schema) const {
    if (line.words.size() != schema.parameters.size() + 1) {
      fail(line.words.front(), fmt::format("'{}' takes {} arguments, but has {} here", schema.name,
                                           schema.parameters.size(), line.words.size() - 1));
    }
    Binding arguments;
    for (const std::string_view word : std::span(line.words).subspan(1)) {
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
  const SourceFile& file_;
  NameTable<ObjectId> objects_;
  std::map<std::string, Known> schemas_;
  Plan plan_;
  std::optional<bool> timed_;
  std::optional<double> waited_until_;
  std::vector<std::pair<std::size_t, std::string_view>> unfinished_;
};

}  // namespace

Plan read_plan(const Task& task, const SourceFile& file, const Budget& budget) {
  return PlanReader(task, file).read(budget);
}

}  // namespace skua::pddl
