#include "planner/fit/log.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "planner/pddl/name_table.h"
#include "planner/pddl/plan_excerpt.h"
#include "planner/pddl/plan_syntax.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"
#include "support/csv.h"
#include "support/text.h"

namespace skua::fitting {
namespace {

/// In lower case. `(battery r1)`, `battery r1` and `battery(r1)` have the same, and a unit in square brackets
/// is none.
std::vector<std::string> words_in_heading(std::string_view heading) {
  std::string text = lower_case(heading.substr(0, heading.find('[')));
  std::ranges::replace_if(
      text, [](char letter) { return letter == '(' || letter == ')' || letter == ','; }, ' ');
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// What a spreadsheet or a logger writes when a sensor fails.
bool is_failed_reading(std::string_view cell) {
  constexpr auto kWords =
      std::to_array<std::string_view>({"inf", "+inf", "-inf", "infinity", "-infinity", "err", "error"});
  return (cell.starts_with('#') && cell.ends_with('!')) || std::ranges::count(kWords, lower_case(cell)) > 0;
}

class LogReader {
 public:
  LogReader(const pddl::Task& task, const SourcePtr& file, Diagnostics& diagnostics)
      : task_(task),
        csv_(file),
        diagnostics_(diagnostics),
        functions_(task.domain.functions),
        predicates_(task.domain.predicates),
        objects_(task.problem.objects),
        universe_(task) {}

  std::vector<Reading> read(const Budget& budget) {
    const std::size_t time_column = find_time();
    const std::optional<std::size_t> names = column_called("fluent");
    const std::optional<std::size_t> values = column_called("value");
    const bool is_long = names && values;
    std::vector<std::pair<std::size_t, std::size_t>> columns;
    if (!is_long) columns = find_columns(time_column);
    BudgetPoller poller(budget);
    for (const CsvRow& row : csv_.rows()) {
      poller.tick();
      if (is_long) {
        if (const auto fluent = named_in_row(row[*names])) add(row[time_column], *fluent, row[*values]);
      }
      for (const auto& [column, fluent] : columns) add(row[time_column], fluent, row[column]);
    }
    std::vector<Reading> readings;
    for (const auto& [key, value] : values_) readings.push_back({key.first, fluents_[key.second], value});
    return readings;
  }

 private:
  std::optional<std::size_t> column_called(std::string_view name) const {
    const CsvRow& heading = csv_.heading();
    const auto found = std::ranges::find_if(heading, [&](const CsvCell& cell) {
      const std::vector<std::string> words = words_in_heading(cell.text);
      return !cell.text.starts_with('(') && !words.empty() && words.size() <= 2 && words.front() == name;
    });
    return found == heading.end() ? std::nullopt
                                  : std::optional(static_cast<std::size_t>(found - heading.begin()));
  }

  std::size_t find_time() const {
    for (const std::string_view name : {"time", "t", "seconds"}) {
      if (const std::optional<std::size_t> column = column_called(name)) return *column;
    }
    throw csv_.error(
        csv_.heading().front(),
        "a log needs a heading with a column 'time' and one for each fluent, as in 'time,(level tank1)'");
  }

  /// Each with the place of its fluent.
  std::vector<std::pair<std::size_t, std::size_t>> find_columns(std::size_t time_column) {
    std::vector<std::pair<std::size_t, std::size_t>> columns;
    for (std::size_t column = 0; column < csv_.heading().size(); ++column) {
      const std::size_t known = fluents_.size();
      const CsvCell& cell = csv_.heading()[column];
      const std::optional<std::size_t> fluent = column == time_column ? std::nullopt : named(cell);
      if (fluent && *fluent < known)
        throw csv_.error(cell, fmt::format("there is already a column for {}", cell.text));
      if (fluent) columns.emplace_back(column, *fluent);
    }
    if (columns.empty() && csv_.heading().size() > 1) {
      diagnostics_.error(csv_.file(), csv_.heading().front().position,
                         "no column is headed by a fluent, as in 'time,(level tank1)'");
      diagnostics_.throw_if_errors();
    }
    return columns;
  }

  std::optional<std::size_t> named_in_row(const CsvCell& cell) {
    const auto known = named_in_rows_.find(cell.text);
    return known != named_in_rows_.end() ? known->second : named_in_rows_[cell.text] = named(cell);
  }

  /// The place of the fluent that a cell names. Empty for a fact, a remark or another column of a trace.
  std::optional<std::size_t> named(const CsvCell& cell) {
    const std::vector<std::string> words = words_in_heading(cell.text);
    if (words.empty() || words.front().starts_with('?')) return std::nullopt;
    const std::string& name = words.front();
    const std::optional<pddl::FunctionId> function = functions_.find(name);
    const bool is_bracketed = cell.text.starts_with('(');
    if (!is_bracketed && (name == "kind" || name == "happening") && words.size() == 1) return std::nullopt;
    if (function ? task_.is_object_fluent(*function) : predicates_.find(name).has_value()) {
      if (!column_called("happening"))
        diagnostics_.warning(csv_.file(), cell.position,
                             fmt::format("only numbers are fitted, so {} is not used", cell.text));
      return std::nullopt;
    }
    if (function) {
      const pddl::Fluent fluent = fluent_in(cell, *function, words);
      const auto found = std::ranges::find(fluents_, fluent);
      const auto place = static_cast<std::size_t>(found - fluents_.begin());
      if (found == fluents_.end()) fluents_.push_back(fluent);
      return place;
    }
    const std::string slip =
        fmt::format("the domain has no function '{}'{}", name, suggestion(name, functions_.names()));
    if (is_bracketed) throw csv_.error(cell, slip);
    diagnostics_.warning(csv_.file(), cell.position, "these values are not used, since " + slip);
    return std::nullopt;
  }

  pddl::Fluent fluent_in(const CsvCell& cell, pddl::FunctionId function,
                         std::span<const std::string> words) const {
    const pddl::Signature& signature = task_.domain.functions[function];
    const std::size_t count = signature.parameters.size();
    // A unit may follow in parentheses of its own.
    const std::size_t last_open = cell.text.rfind('(');
    const bool has_unit = last_open != std::string::npos && last_open > 0 &&
                          words_in_heading(cell.text.substr(0, last_open)).size() == count + 1;
    if (words.size() != count + 1 && !has_unit)
      throw csv_.error(cell, fmt::format("'{}' takes {}, not {}", signature.name, counted(count, "argument"),
                                         words.size() - 1));
    pddl::Fluent fluent{function, {}};
    pddl::Binding binding;
    for (const std::string& word : words.subspan(1, count)) {
      const std::optional<pddl::ObjectId> object = objects_.find(word);
      if (!object)
        throw csv_.error(cell,
                         fmt::format("undeclared object '{}'{}", word, suggestion(word, objects_.names())));
      fluent.arguments.push_back(pddl::Term::of(binding.emplace_back(*object)));
    }
    if (!universe_.admits(signature.parameters, binding))
      throw csv_.error(
          cell, fmt::format("the objects of {} do not fit the types of '{}'", cell.text, signature.name));
    return fluent;
  }

  void add(const CsvCell& when, std::size_t fluent, const CsvCell& cell) {
    if (is_failed_reading(cell.text)) {
      if (!std::exchange(has_failed_reading_, true))
        diagnostics_.warning(csv_.file(), cell.position,
                             fmt::format("'{}' and cells like it are taken as empty", cell.text));
      return;
    }
    const std::optional<double> value = csv_.optional_number(cell);
    if (!value) return;
    if (!csv_.is_number(when)) {
      throw csv_.error(when, fmt::format("expected the time since the plan began, as a number in its units{}",
                                         when.text.empty() ? "" : ", not '" + when.text + "'"));
    }
    const double time = csv_.number(when);
    constexpr double kLatest = 1e12;
    if (time < 0 || time > kLatest)
      throw csv_.error(when, "a time must be from 0, when the plan began, to 1e12");
    values_[{pddl::round_time(time), fluent}] = *value;
  }

  const pddl::Task& task_;
  Csv csv_;
  Diagnostics& diagnostics_;
  pddl::NameTable<pddl::FunctionId> functions_;
  pddl::NameTable<pddl::PredicateId> predicates_;
  pddl::NameTable<pddl::ObjectId> objects_;
  pddl::Universe universe_;
  bool has_failed_reading_ = false;
  std::vector<pddl::Fluent> fluents_;
  std::map<std::string, std::optional<std::size_t>> named_in_rows_;
  std::map<std::pair<double, std::size_t>, double> values_;
};

/// An action, with the parameters on which its numeric effects or its duration depend.
struct Doable {
  const pddl::Schema* schema;
  std::vector<std::size_t> in_numbers{};

  void note(const pddl::Fluent& fluent) {
    for (const pddl::Term& term : fluent.arguments) {
      if (term.is_variable()) in_numbers.push_back(term.index);
    }
  }
  void note(const pddl::Effect& effect) {
    pddl::for_each_part(effect, [&](const pddl::Effect& part) { note(part.target); });
    pddl::for_each_expression(effect, [&](const pddl::Expression& part) { note(part.fluent); });
  }
};

std::map<std::string, Doable> doable_in(const pddl::Domain& domain) {
  std::map<std::string, Doable> actions;
  for (const pddl::Operator& action : domain.actions)
    actions.emplace(action.name, Doable{&action}).first->second.note(action.effect);
  for (const pddl::DurativeAction& action : domain.durative_actions) {
    Doable& doable = actions.emplace(action.name, Doable{&action}).first->second;
    for (const pddl::Effect* effect : {&action.start_effect, &action.continuous_effect, &action.end_effect})
      doable.note(*effect);
    for (const pddl::DurationBound& bound : action.duration)
      pddl::for_each_part(bound.value, [&](const pddl::Expression& part) { doable.note(part.fluent); });
  }
  return actions;
}

void adopt_objects(pddl::Task& task, const SourceFile& file, Diagnostics& diagnostics, const Budget& budget) {
  const std::map<std::string, Doable> actions = doable_in(task.domain);
  pddl::NameTable<pddl::ObjectId> objects(task.problem.objects);
  const SourceFile excerpt =
      pddl::plan_excerpt_of(file,
                            {[&](const std::string& name) { return actions.contains(name); },
                             [&](const std::string& name) {
                               return objects.find(name) || (task.has_controls() && parse_number(name));
                             }},
                            budget);
  struct Newcomer {
    std::string_view word;
    pddl::TypeSet types;
    bool needs_numbers = false;
  };
  std::map<std::string, Newcomer> newcomers;
  pddl::for_each_written_step(excerpt, budget, [&](const pddl::WrittenStep& step) {
    const auto action = actions.find(lower_case(step.words.front()));
    if (action == actions.end()) return;
    const pddl::Variables& parameters = action->second.schema->parameters;
    const std::size_t count = parameters.size() - action->second.schema->hidden_parameters;
    for (std::size_t i = 0; i < count && i + 1 < step.words.size(); ++i) {
      const std::string name = lower_case(step.words[i + 1]);
      if (objects.find(name)) continue;
      Newcomer& newcomer = newcomers.try_emplace(name, Newcomer{step.words[i + 1], {}}).first->second;
      if (std::ranges::count(newcomer.types, parameters[i].types.front()) == 0)
        newcomer.types.push_back(parameters[i].types.front());
      newcomer.needs_numbers |= std::ranges::count(action->second.in_numbers, i) > 0;
    }
  });
  for (const auto& [name, newcomer] : newcomers) {
    if (newcomer.needs_numbers) continue;
    diagnostics.warning(
        excerpt, excerpt.position_of(newcomer.word),
        fmt::format("the problem has no '{}', so it is taken as a new {}{}", name,
                    task.domain.types[newcomer.types.front()].name, suggestion(name, objects.names())));
    task.problem.objects.add({name, newcomer.types});
  }
}

}  // namespace

std::vector<Reading> read_log(const pddl::Task& task, const SourcePtr& file, Diagnostics& diagnostics,
                              const Budget& budget) {
  return LogReader(task, file, diagnostics).read(budget);
}

void read_deeds(pddl::Task& task, const SourceFile& file, Record& record, Diagnostics& diagnostics,
                const Budget& budget) {
  // Blanks in place of the marks keep the columns of messages.
  const SourceFile all{file.path,
                       replace_all(file.text, kUnfinishedMark, std::string(kUnfinishedMark.size(), ' '))};
  try {
    record.done = pddl::read_plan(task, all, budget);
  } catch (const InputError&) {
    adopt_objects(task, all, diagnostics, budget);
    record.done = pddl::read_plan(task, all, budget);
  }
  if (all.text == file.text) return;
  const std::vector<pddl::PlanStep> finished = pddl::read_plan(task, file, budget).steps;
  for (std::size_t i = 0; i < record.done.steps.size(); ++i) {
    if (std::ranges::count(finished, record.done.steps[i]) == 0) record.aborted.push_back(i);
  }
}

}  // namespace skua::fitting
