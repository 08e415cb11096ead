#include "planner/refute/workload.h"

#include <fmt/format.h>

#include "planner/refute/wording.h"
#include "support/ranges.h"

namespace skua::refute {
namespace {

/// The furthest from its cap that a fluent can be while the step runs.
double most_lent(const Analysis& analysis, StepId id, FluentId fluent, Side cap) {
  const Task& task = analysis.question.task;
  const auto& [ranges, times] = analysis.last();
  std::optional<Box> states = ranges.during(id);
  if (!states || !states->narrow(task.steps[id].invariant)) return 0;
  return sign_of(cap) * task.initially(fluent) + extent(-(*states)[fluent], cap);
}

std::optional<Resource> lent_resource(const Analysis& analysis, FluentId fluent, Side cap) {
  const Task& task = analysis.question.task;
  const auto& [ranges, times] = analysis.last();
  if (!ranges.is_capped(fluent, cap)) return std::nullopt;
  Resource resource{.capacity = 0, .is_lock = false};
  for (const auto [id, endpoint] : task.fluents[fluent].writers) {
    const bool runs = endpoint == Endpoint::start && !times.of(id).runs.empty() &&
                      task.steps[id].end.changes.contains(fluent);
    if (!runs || ranges.loan_of(id, fluent, cap) <= 0) continue;
    resource.holders.push_back({id, ranges.loan_of(id, fluent, cap)});
    resource.capacity = std::max(resource.capacity, most_lent(analysis, id, fluent, cap));
  }
  if (resource.holders.empty() || resource.capacity == kForever) return std::nullopt;
  resource.name = text_of(task, task.whole.task.fluents[fluent]);
  return resource;
}

struct Job {
  StepId step;
  Interval window;
  double load;
};

}  // namespace

std::string Resource::shortage(double needed, Interval stretch) const {
  const std::string between = fmt::format("between {} and {}", tidy(stretch.low), tidy(stretch.high));
  if (is_lock) return fmt::format("{} for {} in all, one after another, {}", name, tidy(needed), between);
  return fmt::format("{} for {} in all, as amount times duration, {}; but {} at a time give only {}", name,
                     tidy(needed), between, tidy(capacity), tidy(capacity * stretch.width()));
}

std::vector<Resource> resources_of(const Analysis& analysis) {
  const Task& task = analysis.question.task;
  std::map<Literal, std::vector<Resource::Holder>> takers;
  for (const StepId id : task.steps.ids()) {
    if (analysis.last().times.of(id).runs.empty()) continue;
    for (const Literal lock : task.steps[id].locks) takers[lock].push_back({id, 1});
  }
  std::vector<Resource> resources;
  for (auto& [lock, holders] : takers) {
    const LiteralUse& use = task.literals[lock];
    if (!use.makers.empty()) resources.push_back({text_of(task, use.condition), 1, true, std::move(holders)});
  }
  for (const FluentId fluent : task.fluents.ids()) {
    for (const Side cap : {Side::low, Side::high}) {
      if (auto resource = lent_resource(analysis, fluent, cap)) resources.push_back(std::move(*resource));
    }
  }
  return resources;
}

std::optional<std::string> find_overload(const Analysis& analysis, const Needs& needs,
                                         const Resource& resource) {
  const Times& times = analysis.last().times;
  std::vector<Job> jobs;
  std::vector<double> releases;
  for (const auto& [id, amount] : resource.holders) {
    const auto due = needs.steps.find(id);
    if (due == needs.steps.end() || due->second == kForever) continue;
    jobs.push_back({id, {times.of(id).starts.first(), due->second}, amount * times.duration_of(id).low});
    releases.push_back(jobs.back().window.low);
  }
  std::ranges::stable_sort(jobs, {}, [](const Job& job) { return job.window.high; });
  sort_unique(releases);
  for (const double release : releases) {
    analysis.question.effort.spend(jobs.size());
    double load = 0;
    for (auto job = jobs.begin(); job != jobs.end(); ++job) {
      if (job->window.low < release) continue;
      load += job->load;
      const Interval stretch{release, job->window.high};
      if (load <= resource.capacity * (stretch.width() + kBlur) * (1 + kBlur)) continue;
      std::vector<std::string> names;
      for (const Job& each : std::span(jobs.begin(), job + 1)) {
        if (each.window.low >= release)
          names.push_back(text_of(analysis.question.task, analysis.question.task.steps[each.step]));
      }
      return fmt::format("{} {} {}", listed(names), names.size() > 1 ? "need" : "needs",
                         resource.shortage(load, stretch));
    }
  }
  return std::nullopt;
}

}  // namespace skua::refute
