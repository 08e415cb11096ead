#include "planner/fit/plot.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "planner/fit/evidence.h"
#include "planner/pddl/writer.h"
#include "planner/trace/svg.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::fitting {
namespace {

using validation::svg_label;
using validation::TimeScale;

constexpr double kChartHeightPx = 130;
constexpr double kSpacingPx = 18;

/// How much there is to see in the chart of a sensor.
double interest_of(const Sensor& sensor, const Curve& curve) {
  double most = 0;
  for (std::size_t i = 0; i < curve.times.size(); ++i)
    most = std::fmax(most, std::abs(curve.given[i] - curve.mended[i]));
  return sensor.departs_at ? HUGE_VAL : most / sensor.noise;
}

class Chart {
 public:
  Chart(const Sensor& sensor, const Curve& curve, std::span<const Reading> all, double top)
      : sensor_(sensor), curve_(curve), scale_{curve.times.back() > 0 ? curve.times.back() : 1}, top_(top) {
    std::vector<double> values;
    for (const Reading& reading : all) {
      if (reading.fluent != sensor.fluent) continue;
      readings_.push_back(&reading);
      values.push_back(reading.value);
    }
    // Neither a wild reading nor a model that runs away may flatten the rest.
    low_ = quantile(values, 0.1);
    high_ = quantile(values, 0.9);
    const double reach = 2 * std::max(high_ - low_, quantile(curve.mended, 1) - quantile(curve.mended, 0));
    const double spread = high_ > low_ ? std::min(reach, 10 * (high_ - low_)) : reach;
    append(values, curve.given);
    append(values, curve.mended);
    std::erase_if(values, [&](double value) { return !(value >= low_ - spread && value <= high_ + spread); });
    low_ = quantile(values, 0);
    high_ = quantile(values, 1);
    const double margin = std::max({(high_ - low_) / 20, 1e-6 * std::abs(high_), 1e-12});
    low_ -= margin;
    high_ += margin;
  }

  std::string draw(const std::string& name) const {
    constexpr std::size_t kMostDots = 1500;
    const double middle = top_ + kChartHeightPx / 2;
    std::string text = svg_label(16, middle - 4, "fluent", name, 30) +
                       svg_label(16, middle + 12, "note", fmt::format("noise {:.2g}", sensor_.noise));
    for (const double value : validation::ticks(low_, high_, 4)) {
      text += fmt::format("<path class='grid' d='M{} {:.1f}H{}'/>\n", TimeScale::kLeftPx, y_of(value),
                          TimeScale::kRightPx) +
              svg_label(TimeScale::kLeftPx - 6, y_of(value) + 4, "value", fmt::format("{:.8g}", value + 0.0));
    }
    text += fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='none' stroke='#ccc'/>\n",
                        TimeScale::kLeftPx, top_, TimeScale::kRightPx - TimeScale::kLeftPx, kChartHeightPx);
    std::string dots;
    for (std::size_t i = 0; i < readings_.size(); i += 1 + readings_.size() / kMostDots)
      dots += fmt::format("M{:.1f} {:.1f}h0", scale_.x_of(readings_[i]->time), y_of(readings_[i]->value));
    text += fmt::format("<path class='read' d='{}'/>\n", dots) + line(curve_.mended, "mended") +
            line(curve_.given, "given");
    if (const std::optional<double> time = sensor_.departs_at) {
      text += fmt::format("<path class='departs' d='M{:.1f} {}v{}'/>\n", scale_.x_of(*time), top_,
                          kChartHeightPx) +
              svg_label(16, middle + 28, "failure", "unexplained from " + rounded_decimal(*time));
    }
    return text;
  }

 private:
  /// What lies outside is drawn on the frame.
  double y_of(double value) const {
    return top_ + kChartHeightPx * std::clamp((high_ - value) / (high_ - low_), 0.0, 1.0);
  }

  std::string line(const std::vector<double>& values, std::string_view style) const {
    std::string path;
    char command = 'M';
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool is_inside = values[i] >= low_ && values[i] <= high_;
      if (is_inside)
        path += fmt::format("{}{:.1f} {:.1f}", command, scale_.x_of(curve_.times[i]), y_of(values[i]));
      command = is_inside ? 'L' : 'M';
    }
    return fmt::format("<path class='{}' d='{}'/>\n", style, path);
  }

  const Sensor& sensor_;
  const Curve& curve_;
  TimeScale scale_;
  double top_;
  std::vector<const Reading*> readings_;
  double low_ = 0;
  double high_ = 0;
};

}  // namespace

std::string draw_fit(const pddl::Task& task, const Fit& fit, std::span<const Reading> readings,
                     std::span<const std::string> captions) {
  constexpr std::size_t kMostCharts = 24;
  constexpr std::size_t kLongestCaption = 150;
  assert(fit.curves.size() == fit.sensors.size());
  std::string body;
  double y = 34;
  for (const std::string& caption : captions)
    body += svg_label(16, y += 16, "caption", caption, kLongestCaption);
  const double top = y += kSpacingPx;
  std::vector<std::size_t> shown(fit.sensors.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::ranges::stable_sort(shown, std::greater(),
                           [&](std::size_t i) { return interest_of(fit.sensors[i], fit.curves[i]); });
  shown.resize(std::min(shown.size(), kMostCharts));
  std::ranges::sort(shown);
  for (const std::size_t i : shown) {
    body += Chart(fit.sensors[i], fit.curves[i], readings, y)
                .draw(pddl::Writer(task).write(fit.sensors[i].fluent));
    y += kChartHeightPx + kSpacingPx;
  }
  std::string axis;
  if (!shown.empty()) {
    const TimeScale scale{readings.back().time > 0 ? readings.back().time : 1};
    axis = svg_label(TimeScale::kLeftPx - 44, y, "value", "time");
    for (const double time : validation::ticks(0, scale.end, 10)) {
      axis +=
          fmt::format("<path class='grid' d='M{:.1f} {}V{}'/>\n", scale.x_of(time), top, y - kSpacingPx + 4) +
          svg_label(scale.x_of(time), y, "time", rounded_decimal(time));
    }
  }
  if (shown.size() < fit.sensors.size())
    body += svg_label(16, y += 18, "note",
                      fmt::format("{} more fluents were read", fit.sensors.size() - shown.size()));
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='{0}' viewBox='0 0 1000 {0}' "
      "font-family='sans-serif' "
      "font-size='12'>\n"
      "<style>text{{fill:#222}} .value{{text-anchor:end}} .time{{text-anchor:middle}} "
      ".value,.time,.note{{fill:#666;font-size:11px}} .failure{{fill:#c0182b;font-size:11px}} "
      "path{{fill:none}} "
      ".grid{{stroke:#e4e4e4}} .read{{stroke:#555;stroke-opacity:.6;stroke-width:4;stroke-linecap:round}} "
      ".given{{stroke:#d9730d;stroke-width:1.6;stroke-dasharray:6 4}} "
      ".mended{{stroke:#1f6fb2;stroke-width:1.8}} "
      ".departs{{stroke:#c0182b;stroke-dasharray:2 3}}</style>\n"
      "<rect width='100%' height='100%' fill='white'/>\n<text x='16' y='26' font-size='16' "
      "font-weight='bold'>{1}</text>\n"
      "<path class='read' d='M660 22h0m8 0h0'/><text x='678' y='26'>readings</text>"
      "<path class='given' d='M750 22h26'/><text x='782' y='26'>as given</text>"
      "<path class='mended' d='M860 22h26'/><text x='892' y='26'>as mended</text>\n{2}{3}</svg>\n",
      y + 16, escape_xml(task.problem.name), axis, body);
}

}  // namespace skua::fitting
