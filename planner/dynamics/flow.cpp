#include "planner/dynamics/flow.h"

#include "planner/dynamics/taylor.h"
#include "support/ranges.h"

namespace skua::dynamics {
namespace {

constexpr std::size_t kMaxCachedModes = 1 << 14;
constexpr double kRelativeError = 1e-12;
/// A series can have a gap longer than the terms that the error estimate looks at.
constexpr double kLongestInexactSpan = 100;
/// The step that leaves a point with no series, such as the square root of zero.
constexpr double kSingularSpan = 1e-8;

/// Cuts `span` to where each of the last few terms is within the error.
double accurate_span(const Series& series, double span) {
  constexpr int kTermsChecked = 3;
  const double error = kRelativeError * std::max(1.0, std::abs(series[0]));
  span = std::min(span, kLongestInexactSpan);
  double power = 1;
  for (int k = 1; k <= kSeriesOrder; ++k) {
    power *= span;
    if (k > kSeriesOrder - kTermsChecked && std::abs(series[k]) * power > error) {
      power = error / std::abs(series[k]);
      span = std::pow(power, 1.0 / k);
    }
  }
  return span;
}

}  // namespace

Flow::Flow(const CompiledTask& task, Machine& machine)
    : task_(task), machine_(machine), series_(task.code.blank_registers.size()), expansions_(series_.size()) {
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
}

Flow::Mode Flow::make_mode(const std::vector<ProcessId>& active) {
  Mode mode;
  for (const ProcessId id : active) {
    append(mode.program, task_.processes[id].program.in(task_.code.instructions));
    append(mode.rates, task_.processes[id].rates.in(task_.rates));
  }
  // Registers are numbered parts first, so this order also runs.
  std::ranges::sort(mode.program, {}, &Instruction::result);
  mode.program.erase(std::ranges::unique(mode.program, {}, &Instruction::result).begin(), mode.program.end());
  for (const CompiledRate& rate : mode.rates) mode.flowing.push_back(rate.target);
  sort_unique(mode.flowing);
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

void Flow::finish_series(Register place, int degree) {
  Series& series = series_[index(place)];
  for (int k = 1; k <= std::min(degree, kSeriesOrder); ++k) {
    if (std::isfinite(series[k])) continue;
    std::fill(series.begin() + k, series.end(), 0);
    if (std::isfinite(series[0])) shorten(kSingularSpan);
  }
  if (degree == kEndless) {
    span_ = accurate_span(series, span_);
    if (std::all_of(series.begin() + 1, series.end(), [](double term) { return term == 0; })) degree = 0;
  } else {
    while (degree > 0 && series[degree] == 0) --degree;
  }
  expansions_[index(place)].degree = degree;
}

void Flow::stop_at_corner(const Instruction& step, int degree) {
  const Series* corner = corner_of(step, series_.data());
  if (corner == nullptr) return;
  while (degree > 0 && (*corner)[degree] == 0) --degree;
  corners_.clear();
  Polynomial{corner->data(), degree}.append_meetings(0, span_, corners_);
  for (const double time : corners_) {
    if (time > 0) shorten(std::max(time, kSingularSpan));
  }
}

void Flow::start(const std::vector<ProcessId>& active, double span) {
  enter_mode(active);
  const Mode& mode = mode_->second;
  ++segment_;
  span_ = span;
  for (std::size_t i = task_.layout.fact_words; i < task_.layout.happening_offset; ++i)
    series_[i][0] = as_number(machine_.words()[i]);
  for (int k = 0; k < mode.order; ++k) {
    for (const Instruction& step : mode.program) expand(step, k, series_.data());
    for (const auto& [target, rate] : mode.rates)
      series_[index(target)][k + 1] += series_[index(rate)][k] / (k + 1);
  }
  at_rest_ = true;
  for (std::size_t i = 0; i < mode.flowing.size(); ++i) {
    finish_series(mode.flowing[i], mode.degrees[i]);
    at_rest_ &= degree_of(mode.flowing[i]) == 0;
  }
  for (const Instruction& step : mode.program) {
    if (step.operation > pddl::Operation::divide) stop_at_corner(step, mode.order - 1);
  }
}

void Flow::expand_term(const Term& term) {
  for (const Instruction& step : term.program.in(task_.code.instructions)) {
    Expansion& expansion = expansions_[index(step.result)];
    if (expansion.segment == segment_) continue;
    expansion.segment = segment_;
    const int degree = result_degree(step.operation, expansions_[index(step.left)].degree,
                                     expansions_[index(step.right)].degree);
    series_[index(step.result)].fill(0);
    for (int k = 0; k <= std::min(degree, kSeriesOrder); ++k) expand(step, k, series_.data());
    finish_series(step.result, degree);
    stop_at_corner(step, std::min(degree, kSeriesOrder));
  }
}

Interval Flow::extent(const Term& term) {
  Expansion& expansion = expansions_[index(term.result)];
  if (expansion.extent_segment != segment_) {
    const Polynomial term_path = path(term);
    const Interval exact = term_path.extent(span_);
    // Wide enough to take in a strict threshold that is only reached.
    expansion.extent = {exact.low - 2 * pddl::kTolerance, exact.high + 2 * pddl::kTolerance};
    expansion.extent_segment = segment_;
  }
  return expansion.extent;
}

bool Flow::advance(double time) {
  bool finite = true;
  for (const Register fluent : mode_->second.flowing) {
    const double value = Polynomial{series_[index(fluent)].data(), degree_of(fluent)}(time);
    machine_.set(fluent, value);
    finite &= std::isfinite(value);
  }
  return finite;
}

}  // namespace skua::dynamics
