// The part of the flow that follows boundaries (Filippov). Coefficient k of the shares enters coefficient
// k + 1 of each boundary's term linearly, so the shares are solved for order by order.

#include <Eigen/LU>

#include "planner/dynamics/flow.h"
#include "planner/dynamics/taylor.h"
#include "support/ranges.h"

namespace skua::dynamics {

/// Sets coefficient `order + 1` of the fluents and of the boundaries' terms.
void Flow::integrate_shared(const std::vector<ProcessId>& active, std::span<const Boundary> boundaries,
                            int order) {
  for (const Register fluent : mode_->second.flowing) series_[index(fluent)][order + 1] = 0;
  // The processes run for `whole` plus `sign` times the share.
  const auto add = [&](const std::vector<ProcessId>& processes, double whole, double sign,
                       const Series& share) {
    for (const ProcessId id : processes) {
      for (const auto& [target, place] : task_.processes[id].rates.in(task_.rates)) {
        const Series& rate = series_[index(place)];
        double sum = whole * rate[order];
        for (int j = 0; j <= order; ++j) sum += sign * share[j] * rate[order - j];
        series_[index(target)][order + 1] += sum / (order + 1);
      }
    }
  };
  add(active, 1, 0, {});
  for (const Boundary& boundary : boundaries) {
    add(boundary.above, 0, 1, boundary.share_above);
    add(boundary.below, 1, -1, boundary.share_above);
  }
  for (const Boundary& boundary : boundaries) {
    for (const Instruction& step : boundary.term.program.in(task_.code.instructions))
      expand(step, order + 1, series_.data());
  }
}

bool Flow::start_sliding(const std::vector<ProcessId>& active, std::span<Boundary> boundaries, double span) {
  std::vector<ProcessId> key = active;
  for (const Boundary& boundary : boundaries) {
    append(key, boundary.above);
    append(key, boundary.below);
  }
  key.push_back(kSliding);
  const Mode& mode = begin_segment(key);
  for (Boundary& boundary : boundaries) {
    boundary.share_above = {};
    for (const Instruction& step : boundary.term.program.in(task_.code.instructions))
      expand(step, 0, series_.data());
  }
  const auto count = std::ssize(boundaries);
  const auto nth = [&](Eigen::Index i) -> Boundary& { return boundaries[static_cast<std::size_t>(i)]; };
  const auto drift = [&](int order) {
    integrate_shared(active, boundaries, order);
    Eigen::VectorXd drifts(count);
    for (Eigen::Index i = 0; i < count; ++i)
      drifts[i] = series_[index(nth(i).term.result)][order + 1] * (order + 1);
    return drifts;
  };
  Eigen::FullPivLU<Eigen::MatrixXd> response;
  for (int k = 0; k < kSeriesOrder; ++k) {
    for (const Instruction& step : mode.program) expand(step, k, series_.data());
    const Eigen::VectorXd unchecked = drift(k);
    if (k == 0) {
      Eigen::MatrixXd matrix(count, count);
      for (Eigen::Index i = 0; i < count; ++i) {
        nth(i).share_above[0] = 1;
        matrix.col(i) = drift(0) - unchecked;
        nth(i).share_above[0] = 0;
      }
      if (!matrix.allFinite() || !response.compute(matrix).isInvertible()) return false;
    }
    const Eigen::VectorXd shares = response.solve(-unchecked);
    for (Eigen::Index i = 0; i < count; ++i) nth(i).share_above[k] = shares[i];
    integrate_shared(active, boundaries, k);
  }
  // What rounding leaves of the motion across a boundary would look like leaving it.
  for (const Boundary& boundary : boundaries) {
    Series& series = series_[index(boundary.term.result)];
    std::fill(series.begin() + 1, series.end(), 0);
  }
  end_series(mode, span);
  find_degrees(mode);
  corners_.clear();
  for (const Boundary& boundary : boundaries) {
    int degree = kSeriesOrder;
    while (degree > 0 && boundary.share_above[degree] == 0) --degree;
    for (const double end : {0, 1})
      Polynomial{boundary.share_above.data(), degree}.append_meetings(end, 0, span_, corners_);
  }
  for (const double time : corners_) {
    if (time > pddl::kSameInstant) shorten(time);
  }
  return true;
}

}  // namespace skua::dynamics
