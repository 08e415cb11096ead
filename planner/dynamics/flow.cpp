#include "planner/dynamics/flow.h"

#include "planner/dynamics/collocation.h"
#include "planner/dynamics/remainder.h"
#include "planner/dynamics/taylor.h"
#include "support/ranges.h"

namespace skua::dynamics {
namespace {

constexpr std::size_t kMaxCachedModes = 1 << 14;
/// A series whose span would be shorter than this is at a singular point.
constexpr double kShortestSpan = 1e-11;
/// An implicit step must be this many times as long as that of the series to be worth its price.
constexpr double kLeastImplicitGain = 32;

bool needs_enclosure(pddl::Operation operation, int left_degree, int right_degree) {
  if (operation == pddl::Operation::multiply) return left_degree > 0 && right_degree > 0;
  return result_degree(operation, std::min(left_degree, 1), std::min(right_degree, 1)) == kEndless;
}

}  // namespace

Flow::Flow(const CompiledTask& task, Machine& machine, Work& work)
    : task_(task),
      machine_(machine),
      work_(work),
      series_(task.code.blank_registers.size()),
      expansions_(series_.size()) {
  for (std::size_t i = task.layout.words; i < series_.size(); ++i)
    series_[i][0] = as_number(task.code.blank_registers[i]);
}

void Flow::bound_degrees(Mode& mode) {
  const auto degree = [&](Register place) -> int& { return expansions_[index(place)].degree; };
  for (bool changed = true; changed;) {
    changed = false;
    for (const Instruction& step : mode.program)
      degree(step.result) = result_degree(step.operation, degree(step.left), degree(step.right));
    for (const auto& [target, rate] : mode.rates) {
      const int integrated = std::min(degree(rate) + 1, kEndless);
      changed |= integrated > degree(target);
      degree(target) = std::max(degree(target), integrated);
    }
  }
  for (const Register fluent : mode.flowing) {
    mode.degrees.push_back(degree(fluent));
    mode.order = std::max(mode.order, std::min(degree(fluent), kSeriesOrder));
  }
  for (const Instruction& step : mode.program) {
    if (mode.order == kSeriesOrder && needs_enclosure(step.operation, degree(step.left), degree(step.right)))
      mode.inexact.push_back(step);
  }
}

Flow::Mode Flow::make_mode(const std::vector<ProcessId>& active) {
  Mode mode;
  const bool is_sliding = !active.empty() && active.back() == kSliding;
  for (const ProcessId id : std::span(active).first(active.size() - (is_sliding ? 1 : 0))) {
    append(mode.program, task_.processes[id].program.in(task_.code.instructions));
    append(mode.rates, task_.processes[id].rates.in(task_.rates));
  }
  // Registers are numbered parts first, so this order also runs.
  std::ranges::sort(mode.program, {}, &Instruction::result);
  mode.program.erase(std::ranges::unique(mode.program, {}, &Instruction::result).begin(), mode.program.end());
  for (const CompiledRate& rate : mode.rates) mode.flowing.push_back(rate.target);
  sort_unique(mode.flowing);
  if (is_sliding) {
    for (const Register fluent : mode.flowing) expansions_[index(fluent)].degree = kEndless;
  }
  bound_degrees(mode);
  return mode;
}

void Flow::enter_mode(const std::vector<ProcessId>& active) {
  if (mode_ != nullptr) {
    for (const Register fluent : mode_->second.flowing) {
      series_[index(fluent)].fill(0);
      expansions_[index(fluent)].degree = 0;
    }
    if (mode_->first == active) return;
  }
  auto known = modes_.find(active);
  if (known == modes_.end()) {
    if (modes_.size() == kMaxCachedModes) modes_.clear();
    known = modes_.emplace(active, make_mode(active)).first;
  }
  mode_ = &*known;
}

void Flow::clean(Series& series, int order) {
  constexpr double kHuge = 1e100;
  for (int k = 1; k <= order; ++k) {
    if (std::isfinite(series[k])) continue;
    std::fill(series.begin() + k, series.end(), 0);
    if (!std::isfinite(series[0])) return;
    has_overflowed_ |= std::abs(series[0]) > kHuge;
    shorten(kSingularSpan);
  }
}

void Flow::set_degree(Register place, int degree) {
  const Series& series = series_[index(place)];
  int last = std::min(degree, kSeriesOrder);
  while (last > 0 && series[last] == 0) --last;
  expansions_[index(place)].degree = degree == kEndless && last > 0 ? kEndless : last;
}

void Flow::stop_at_corner(const Instruction& step, int degree) {
  const Series* corner = corner_of(step, series_.data());
  if (corner == nullptr) return;
  while (degree > 0 && (*corner)[degree] == 0) --degree;
  corners_.clear();
  Polynomial{corner->data(), degree}.append_meetings(0, pddl::kTolerance, span_, corners_);
  for (const double time : corners_) {
    if (time > 0) shorten(std::max(time, kSingularSpan));
  }
}

void Flow::enclose_rates(int order) {
  const Mode& mode = mode_->second;
  for (const Instruction& step : mode.inexact) {
    clean(series_[index(step.result)], order);
    shorten(enclosed_span(step, series_.data(), order, span_));
  }
  for (const Instruction& step : mode.program) {
    if (step.operation > pddl::Operation::divide) stop_at_corner(step, order);
  }
}

void Flow::follow_series(const Mode& mode, double span) {
  for (int k = 0; k < mode.order; ++k) {
    for (const Instruction& step : mode.program) expand(step, k, series_.data());
    for (const auto& [target, rate] : mode.rates)
      series_[index(target)][k + 1] += series_[index(rate)][k] / (k + 1);
  }
  end_series(mode, span);
}

void Flow::end_series(const Mode& mode, double span) {
  span_ = span;
  for (std::size_t i = 0; i < mode.flowing.size(); ++i) {
    Series& series = series_[index(mode.flowing[i])];
    clean(series, std::min(mode.degrees[i], kSeriesOrder));
    if (mode.degrees[i] >= kSeriesOrder) span_ = accurate_span(series, span_);
  }
  enclose_rates(mode.order - 1);
  if (span_ >= std::min(span, kShortestSpan)) return;
  span_ = std::min(span, kSingularSpan);
  for (const Register fluent : mode.flowing)
    std::fill(series_[index(fluent)].begin() + 2, series_[index(fluent)].end(), 0);
}

// The last terms of a series show the fastest rate in the flow. If a span covers several of its time
// constants and is still accurate, then that part has died away, and it alone keeps the span short.
bool Flow::is_stiff(const Mode& mode, double wanted_span) const {
  constexpr double kTimeConstantsPerSpan = 3;
  if (mode.order < kSeriesOrder || wanted_span < kLeastImplicitGain * span_) return false;
  return std::ranges::any_of(mode.flowing, [&](Register fluent) {
    const Series& series = series_[index(fluent)];
    // One term alone may be small by chance.
    const double step = kSeriesOrder * span_ / kTimeConstantsPerSpan;
    const double last = std::abs(series[kSeriesOrder]);
    return last * step > std::abs(series[kSeriesOrder - 1]) &&
           last * step * step > std::abs(series[kSeriesOrder - 2]);
  });
}

void Flow::follow_implicitly(const Mode& mode, double wanted_span) {
  if (stiffness_.segments_to_skip-- > 0) return;
  const auto load = [&](std::span<const double> values) {
    for (std::size_t i = 0; i < values.size(); ++i) machine_.set(mode.flowing[i], values[i]);
  };
  const auto find_rates = [&](std::span<const double> values, std::span<double> rates) {
    load(values);
    for (const Instruction& step : mode.program) machine_.run(step);
    std::ranges::fill(rates, 0);
    for (const auto& [target, rate] : mode.rates)
      rates[static_cast<std::size_t>(std::ranges::lower_bound(mode.flowing, target) -
                                     mode.flowing.begin())] += machine_[rate];
  };
  std::vector<double> start;
  for (const Register fluent : mode.flowing) start.push_back(machine_[fluent]);
  const double shortest = kLeastImplicitGain * span_;
  const double longest =
      stiffness_.last_span > shortest ? std::min(wanted_span, 2 * stiffness_.last_span) : wanted_span;
  const std::optional<double> span = collocate(find_rates, start, longest, shortest, implicit_paths_);
  load(start);
  if (!span) {
    constexpr int kMostDoublings = 20;
    stiffness_ = {0, 2 << std::min(stiffness_.failures, kMostDoublings), stiffness_.failures + 1};
    return;
  }
  stiffness_ = {*span};
  span_ = *span;
  for (std::size_t i = 0; i < start.size(); ++i) series_[index(mode.flowing[i])] = implicit_paths_[i];
  for (int k = 0; k <= kSeriesOrder; ++k) {
    for (const Instruction& step : mode.program) expand(step, k, series_.data());
  }
  enclose_rates(kSeriesOrder);
}

const Flow::Mode& Flow::begin_segment(const std::vector<ProcessId>& key) {
  enter_mode(key);
  const Mode& mode = mode_->second;
  ++segment_;
  const auto order = static_cast<Work>(mode.order);
  work_ +=
      30 + task_.layout.words + (task_.processes.size() + task_.events.size() + task_.actions.size()) / 8 +
      mode.program.size() * order * 2 / 3 + mode.rates.size() * (3 + order / 2) + 16 * mode.inexact.size();
  has_overflowed_ = false;
  for (std::size_t i = task_.layout.fact_words; i < task_.layout.happening_offset; ++i)
    series_[i][0] = as_number(machine_.words()[i]);
  return mode;
}

void Flow::start(const std::vector<ProcessId>& active, double span) {
  const Mode& mode = begin_segment(active);
  follow_series(mode, span);
  if (is_stiff(mode, span)) follow_implicitly(mode, span);
  find_degrees(mode);
}

void Flow::find_degrees(const Mode& mode) {
  fluents_span_ = span_;
  at_rest_ = true;
  for (std::size_t i = 0; i < mode.flowing.size(); ++i) {
    set_degree(mode.flowing[i],
               std::max(mode.degrees[i], mode.order == kSeriesOrder ? kCollocationDegree : 0));
    at_rest_ &= degree_of(mode.flowing[i]) == 0;
  }
}

void Flow::expand_term(const Term& term) {
  for (const Instruction& step : term.program.in(task_.code.instructions)) {
    Expansion& expansion = expansions_[index(step.result)];
    if (expansion.segment == segment_) continue;
    expansion.segment = segment_;
    const int left_degree = expansions_[index(step.left)].degree;
    const int right_degree = expansions_[index(step.right)].degree;
    const int degree = result_degree(step.operation, left_degree, right_degree);
    work_ += 2 + static_cast<Work>(degree) / 2;
    series_[index(step.result)].fill(0);
    for (int k = 0; k <= std::min(degree, kSeriesOrder); ++k) expand(step, k, series_.data());
    Series& series = series_[index(step.result)];
    clean(series, std::min(degree, kSeriesOrder));
    if (needs_enclosure(step.operation, left_degree, right_degree)) {
      const double enclosed = enclosed_span(step, series_.data(), std::min(degree, kSeriesOrder), span_);
      const bool is_singular = enclosed < std::min(span_, kShortestSpan);
      if (is_singular) std::fill(series.begin() + 1, series.end(), 0);
      shorten(is_singular ? kSingularSpan : enclosed);
    }
    set_degree(step.result, degree);
    stop_at_corner(step, std::min(degree, kSeriesOrder));
  }
}

Interval Flow::extent(const Term& term) {
  Expansion& expansion = expansions_[index(term.result)];
  if (expansion.extent_segment != segment_) {
    const Polynomial term_path = path(term);
    work_ += 2 + static_cast<Work>(term_path.degree) / 2;
    const Interval exact = term_path.extent(span_);
    // Wide enough to take in a strict threshold that is only reached.
    const double margin = 2 * std::max(pddl::kTolerance, 1e-14 * std::abs(term_path.coefficients[0]));
    expansion.extent = {exact.low - margin, exact.high + margin};
    expansion.extent_segment = segment_;
  }
  return expansion.extent;
}

bool Flow::advance(double time) {
  bool finite = true;
  for (const Register fluent : mode_->second.flowing) {
    const double value = Polynomial{series_[index(fluent)].data(), degree_of(fluent)}(time);
    // A decay ends before its value loses digits.
    constexpr double kSmallestValue = 1e-280;
    machine_.set(fluent, std::abs(value) < kSmallestValue ? 0 : value);
    finite &= std::isfinite(value);
  }
  return finite;
}

}  // namespace skua::dynamics
