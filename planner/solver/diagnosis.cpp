#include "planner/solver/diagnosis.h"

#include <array>
#include <map>

#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/faults.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/solver/impasse.h"
#include "planner/solver/solver.h"

namespace skua::solver {
namespace {

using dynamics::Word;

std::vector<bool> goal_parts_reached(const search::SearchSpace& space) {
  constexpr std::size_t kMaxWordsRead = 2'000'000;
  const dynamics::CompiledTask& task = space.task;
  const std::size_t stride =
      1 + space.store.size() * (task.layout.words + task.goal_parts.size()) / kMaxWordsRead;
  dynamics::Machine machine(task.code, task.layout);
  std::vector<bool> reached(task.goal_parts.size());
  std::vector<Word> buffer;
  for (std::size_t id = 0; id < space.store.size(); id += stride) {
    machine.load(space.store.read(static_cast<search::StateId>(id), buffer));
    for (std::size_t i = 0; i < reached.size(); ++i)
      reached[i] = reached[i] || machine.holds(task.goal_parts[i]);
  }
  return reached;
}

std::vector<std::string> goals_outside(const pddl::Task& task, const std::vector<bool>& reached) {
  const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(task.problem.goal);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!reached[i]) texts.push_back(pddl::Writer(task).write(*parts[i]));
  }
  return texts;
}

/// The first few fluents that an operator or the goal reads, and that can never have a value.
std::vector<ValuelessFluent> find_valueless(const pddl::Task& task, const Options& options,
                                            const Budget& budget) {
  constexpr std::size_t kMostListed = 5;
  std::map<ground::Instance, std::string> readers;
  const auto note = [&](const ground::Instance& fluent, std::string_view reader) {
    readers.try_emplace(fluent, reader);
  };
  const ground::Task grounded = ground::ground(
      task, {.delta = options.time.delta, .keep = ground::Keep::reachable, .on_valueless = note}, budget);
  if (readers.empty()) return {};

  const dynamics::CompiledTask compiled(grounded, options.time.is_discrete(), false, budget);
  std::vector<Word> state(compiled.layout.words);
  compiled.write_initial_values(state.data());
  const std::vector<ground::FluentId> never =
      heuristics::IntervalRelaxation({grounded, compiled, options.time.delta, budget})
          .never_defined({compiled.layout, state.data()});
  for (const ground::FluentId fluent : grounded.fluents.ids()) {
    if (!std::ranges::binary_search(never, fluent)) readers.erase(grounded.fluents[fluent]);
  }
  // A gap in a table of pairs, such as distances, is often meant, so those come last.
  std::vector<std::pair<ground::Instance, std::string>> sorted(readers.begin(), readers.end());
  std::ranges::stable_sort(sorted, {}, [](const auto& entry) { return entry.first.arguments.size(); });
  std::vector<ValuelessFluent> found;
  for (const auto& [fluent, reader] : std::span(sorted).first(std::min(kMostListed, sorted.size())))
    found.push_back({pddl::write_call(task, fluent.name, fluent.arguments), reader});
  return found;
}

std::pair<const search::Search*, const model::Grounding*> largest_of(const Diagnosis::Searches& searches) {
  const auto size_of = [](const auto& each) { return each.first->space.store.size(); };
  const auto largest = std::ranges::max_element(searches, {}, size_of);
  if (largest == searches.end() || size_of(*largest) == 0) return {};
  return *largest;
}

}  // namespace

void Diagnosis::note(const Report& report) {
  if (report.reachable_goals) reached_ = report.reachable_goals;
  if (!model_error_) model_error_ = report.model_error;
}

void Diagnosis::note_faults(const Searches& searches) {
  for (const auto& [search, source] : searches) {
    if (const std::optional<dynamics::ModelFault> fault = search->space.fault(); fault && !fault_)
      fault_ = describe(*source->lifted, source->ground, *fault);
  }
}

void Diagnosis::report(const search::Search& search, const model::Grounding& source, Work work) const {
  Impasse impasse = examine_impasse(*source.lifted, *search.system, search.space, options_, work);
  impasse.closest = source.raise(std::move(impasse.closest));
  options_.on_impasse(impasse);
}

void Diagnosis::report_impasse(const Searches& searches, Work work_so_far) const {
  constexpr Work kShareOfTheSearch = 100;
  if (const auto [search, source] = largest_of(searches); search != nullptr)
    report(*search, *source, std::max(kWorkPerSecond, work_so_far) / kShareOfTheSearch);
}

void Diagnosis::examine_goals(const Searches& searches) {
  const bool is_refuted = reached_.has_value();
  for (const auto& [search, source] : is_refuted ? Searches() : searches) {
    if (search->space.store.size() == 0) continue;
    const std::vector<bool> reached = goal_parts_reached(search->space);
    if (!reached_) reached_ = reached;
    std::transform(reached.begin(), reached.end(), reached_->begin(), reached_->begin(), std::logical_or());
  }
  if (!reached_) return;
  const lower::Lowered* lowered = model_.lowered(model::Goal::hard);
  if (lowered == nullptr) unreached_goals_ = goals_outside(model_.lifted(model::Goal::hard), *reached_);
  for (std::size_t i = 0; lowered != nullptr && i < reached_->size(); ++i) {
    if (!(*reached_)[i] && !lowered->goal_texts[i].empty())
      unreached_goals_.push_back(lowered->goal_texts[i]);
  }
}

void Diagnosis::throw_errors() const {
  std::vector<Diagnostic> errors = model_.task().mistyped_facts;
  for (Diagnostic& error : errors) {
    error.severity = Severity::error;
    error.message += "; no plan was found without it";
  }
  if (const std::optional<Diagnostic>& fault = fault_ ? fault_ : model_error_) errors.push_back(*fault);
  if (!errors.empty()) throw InputError(errors);
}

void Diagnosis::find_hints(double delta) {
  try {
    if (options_.finds_valueless)
      valueless_ = find_valueless(model_.lifted(model::Goal::hard), options_, budget_);
    if (options_.on_impasse) look_for_closest_plan(delta);
  } catch (const Stopped&) {
    return;  // The verdict stands without the hints.
  }
}

// The searches drop dead ends, and may not have run at all. This one goes on through them, since a plan that
// reaches one goal by spoiling another shows best what is wrong.
void Diagnosis::look_for_closest_plan(double delta) const {
  constexpr Work kWork = kWorkPerSecond / 20;
  constexpr std::size_t kExpansionsForTheRest = 2000;
  const model::Grounding& source =
      model_.grounding({model::Goal::hard, ground::Encoding::clocks, delta}, budget_);
  Statistics uncounted;
  const double bound = heuristics::kDeadEnd;
  search::Search search(
      source.make_system(delta, model::Symmetries::pruned, budget_), source.context(delta, budget_),
      {.driver = "eager-greedy", .evaluators = {heuristics::goal_distance()}, .max_work = kWork}, uncounted,
      {[](auto /*metric*/) { return false; }, nullptr, bound, 1, search::Keys::rounded});
  search.run();
  if (search.space.store.size() > 0) report(search, source, kWork);
  const std::vector<std::string> unreached =
      reached_ ? goals_outside(*source.lifted, *reached_) : std::vector<std::string>();
  if (unreached.empty() || unreached.size() == source.ground.goal_parts.size()) return;
  const Result rest = solve(without_goals(*source.lifted, unreached),
                            {.algorithm = options_.algorithm,
                             .time = options_.time,
                             .horizon = options_.horizon,
                             .max_refinements = options_.max_refinements,
                             .threads = options_.threads,
                             .max_expansions = kExpansionsForTheRest},
                            budget_);
  if (rest.status == Status::solved) options_.on_impasse({source.raise(rest.plan), {}});
}

void Diagnosis::explain(Result& result) const {
  result.unreached_goals = unreached_goals_;
  result.are_goals_examined = reached_.has_value();
  result.valueless = valueless_;
  for (ValuelessFluent& each : result.valueless) {
    if (lower::is_added(each.reader)) each.reader.clear();
  }
}

void Diagnosis::warn(Result& result) const {
  if (result.undone_at)
    result.warnings.push_back({Severity::warning,
                               {model_.task().problem.name, ""},
                               {},
                               validation::undone_goal_message(*result.undone_at)});
  const std::optional<Diagnostic>& fault = fault_ ? fault_ : model_error_;
  if (!fault) return;
  Diagnostic& warning = result.warnings.emplace_back(*fault);
  warning.severity = Severity::warning;
  warning.message += " (the plan avoids this)";
}

pddl::Task without_goals(const pddl::Task& task, const std::vector<std::string>& parts) {
  pddl::Task easier = task;
  easier.problem.metric.reset();
  easier.problem.goal = {};
  for (const pddl::Condition* part : pddl::conjuncts_of(task.problem.goal)) {
    if (std::ranges::count(parts, pddl::Writer(task).write(*part)) == 0)
      easier.problem.goal.children.push_back(*part);
  }
  return easier;
}

Diagnostic describe(const pddl::Task& task, const ground::Task& grounded, dynamics::ModelFault fault) {
  const bool is_process = fault.kind == dynamics::ModelFault::Kind::process_chatters;
  const ground::Instance& culprit =
      is_process ? static_cast<const ground::Instance&>(grounded.processes[ground::ProcessId{fault.culprit}])
                 : grounded.events[ground::EventId{fault.culprit}];
  const std::vector<pddl::Operator>& schemas = is_process ? task.domain.processes : task.domain.events;
  const auto schema = std::ranges::find(schemas, culprit.name, &pddl::Operator::name);
  constexpr std::array kMessages = {pddl::event_stays_enabled_message, pddl::endless_events_message,
                                    pddl::process_chatters_message};
  return {Severity::error, task.domain_file(), schema != schemas.end() ? schema->position : SourcePosition{},
          kMessages[index(fault.kind)](pddl::write_call(task, culprit.name, culprit.arguments))};
}

}  // namespace skua::solver
