#include "planner/editor/checks.h"

#include <stdexcept>

#include <fmt/format.h>

#include "planner/library/lint.h"
#include "planner/pddl/problem_data.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/step_positions.h"
#include "planner/pddl/table_forms.h"
#include "planner/validate/validator.h"
#include "support/text.h"

namespace skua::editor {
namespace {

constexpr Seconds kCheckTime{3};
constexpr std::size_t kCheckBytes = std::size_t{1} << 30;

class Checking {
 public:
  Checking(const Context& context, const CheckOptions& options, const std::stop_token& stop)
      : context_(context),
        self_(*context.self),
        options_(options),
        budget_({kCheckTime, kCheckBytes}, stop) {}

  std::vector<Finding> run(Depth depth) && {
    if (!context_.domain) return {{link(), Level::information, lack()}};
    Diagnostics diagnostics;
    try {
      examine(depth, diagnostics);
      for (const Diagnostic& each : diagnostics.all()) note(each);
    } catch (const InputError& error) {
      for (const Diagnostic& each : error.diagnostics()) note(each);
    } catch (const std::invalid_argument& error) {
      for (const Diagnostic& each : diagnostics.all()) note(each);
      findings_.push_back({link(), Level::warning, fmt::format("the data do not fit: {}", error.what())});
    } catch (const Stopped& stopped) {
      if (stopped.reason() == StopReason::interrupted) throw;
      for (const Diagnostic& each : diagnostics.all()) note(each);
      findings_.push_back({link(), Level::information,
                           fmt::format("the checks ran {}; `skua {}` has wider limits", stopped.what(),
                                       self_.is_plan ? "validate" : "check")});
    }
    return std::move(findings_);
  }

 private:
  /// The place for what concerns the whole file: where it names its domain, or else its first name.
  Span link() const {
    const std::vector<Mention>& mentions = self_.names.mentions;
    const auto found = std::ranges::find(mentions, Namespace::domain, &Mention::space);
    if (found != mentions.end()) return found->span;
    return mentions.empty() ? Span{} : mentions.front().span;
  }

  std::string lack() const {
    if (!context_.problem) {
      return "the plan is not checked, since no one problem goes with it; open its problem, or name that in "
             "a line ;;!problem: FILE";
    }
    return fmt::format("this is not checked, since no file in the workspace defines the domain '{}'",
                       context_.problem->names.domain_used);
  }

  void examine(Depth depth, Diagnostics& diagnostics) {
    const SourcePtr problem = context_.problem ? context_.problem->source : nullptr;
    const bool is_domain = context_.self == context_.domain && context_.self != context_.problem;
    // A problem that is half typed must not keep its domain from being read.
    const bool lends_objects = problem && (!is_domain || context_.problem->outline.is_balanced);
    pddl::Task task = pddl::read_domain_for(context_.domain->source, lends_objects ? problem : nullptr,
                                            diagnostics, budget_, options_.dialect);
    if (!options_.time.is_discrete()) library::lint_domain(task, diagnostics);
    if (!lends_objects || (is_domain && depth == Depth::reading)) return;
    const auto tables = std::ranges::count_if(task.domain.functions, pddl::is_table);
    pddl::read_problem(*problem, options_.data, task, diagnostics, budget_);
    // Even a plan's objects may be in the files that are missing.
    if (tables > std::ssize(options_.data.tables)) {
      if (self_.is_plan)
        findings_.push_back(
            {link(), Level::information, "the plan is not checked, since a table has no data"});
    } else if (self_.is_plan) {
      const pddl::Plan plan = pddl::read_plan(task, *self_.source, budget_);
      if (depth == Depth::planning && !self_.names.mentions.empty()) judge(task, plan);
    } else if (depth == Depth::planning) {
      first_lint_ = diagnostics.all().size();
      if (!library::lint_problem(task, *problem, diagnostics, budget_) && context_.self == context_.domain)
        findings_.push_back(
            {link(), Level::information,
             fmt::format("{} is too large to ground, so operators that can never fire were not looked for",
                         context_.problem->file_name())});
    }
  }

  void judge(const pddl::Task& task, const pddl::Plan& plan) {
    const validation::Verdict verdict =
        validation::Checker(task, options_.time, budget_).check(plan, {.finds_causes = true});
    if (verdict.model_error) return note(*verdict.model_error);
    const std::vector<SourcePosition> positions = pddl::step_positions(task, *self_.source, budget_);
    // What fails between steps is shown on the last one before it.
    const auto begun =
        std::ranges::upper_bound(plan.steps, verdict.time, {}, &pddl::PlanStep::time) - plan.steps.begin();
    const std::size_t step =
        verdict.failed_step.value_or(static_cast<std::size_t>(std::max<std::ptrdiff_t>(begun, 1) - 1));
    const Span span = step < positions.size() ? step_at(positions[step].offset) : link();
    if (!verdict.valid) {
      const std::string& cause = verdict.causes.story;
      return findings_.push_back({span, Level::error,
                                  fmt::format("the plan fails at time {}: {}{}", plain_decimal(verdict.time),
                                              verdict.reason, cause.empty() ? "" : "\nCause: " + cause)});
    }
    if (verdict.undone_at)
      findings_.push_back({span, Level::warning, validation::undone_goal_message(*verdict.undone_at)});
    // It covers no text, since a mark under a step reads as a fault in it.
    const auto end = static_cast<Offset>(self_.text().find_last_not_of(" \t\r\n") + 1);
    findings_.push_back(
        {{end, end},
         Level::hint,
         fmt::format("the plan is valid for {}{}", context_.problem->file_name(),
                     verdict.metric ? ", with the metric " + rounded_decimal(*verdict.metric) : "")});
  }

  /// The name of a step's action, with its arguments.
  Span step_at(Offset offset) const {
    const std::vector<Mention>& mentions = self_.names.mentions;
    auto word =
        std::ranges::lower_bound(mentions, offset, {}, [](const Mention& each) { return each.span.begin; });
    if (word == mentions.end()) return self_.extent_at(offset);
    while (std::next(word) != mentions.end() && std::next(word)->head) ++word;
    return {offset, word->span.end};
  }

  void note(const Diagnostic& diagnostic) {
    const bool is_lint = noted_++ >= first_lint_;
    const bool is_error = diagnostic.severity == Severity::error;
    const Level level = is_error ? Level::error : Level::warning;
    const auto span_in = [&](const Document& document) {
      return document.extent_at(document.offset_of(diagnostic.line, diagnostic.column));
    };
    if (diagnostic.path == self_.source->path) {
      const bool names_problem = is_lint && context_.problem != context_.self;
      return findings_.push_back(
          {span_in(self_), level,
           diagnostic.message +
               (names_problem ? fmt::format(" (with {})", context_.problem->file_name()) : "")});
    }
    if (diagnostic.path != context_.domain->source->path &&
        (!context_.problem || diagnostic.path != context_.problem->source->path))
      return note_of_data(diagnostic);
    // Another file has its own messages. Only the error that stops this one's checks is repeated.
    if (!is_error || context_.self == context_.domain || std::exchange(has_blamed_other_, true)) return;
    const DocumentPtr other =
        diagnostic.path == context_.domain->source->path ? context_.domain : context_.problem;
    findings_.push_back({link(), Level::information,
                         fmt::format("this is not checked, since {} has an error on line {}: {}",
                                     other->file_name(), diagnostic.line, diagnostic.message),
                         other, span_in(*other)});
  }

  /// A CSV file has no messages of its own, so they stand in the problem, of which it is a part.
  void note_of_data(const Diagnostic& diagnostic) {
    if (context_.self != context_.problem) return;
    findings_.push_back(
        {link(), diagnostic.severity == Severity::error ? Level::error : Level::warning,
         fmt::format("{}, line {}: {}", diagnostic.path, diagnostic.line, diagnostic.message)});
  }

  const Context& context_;
  const Document& self_;
  const CheckOptions& options_;
  const Budget budget_;
  std::vector<Finding> findings_;
  std::size_t noted_ = 0;
  std::size_t first_lint_ = SIZE_MAX;  ///< The messages from here on hold only with this problem.
  bool has_blamed_other_ = false;
};

}  // namespace

std::vector<Finding> check(const Context& context, const CheckOptions& options, Depth depth,
                           const std::stop_token& stop) {
  return Checking(context, options, stop).run(depth);
}

}  // namespace skua::editor
