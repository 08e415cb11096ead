#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "planner/trace/gantt.h"
#include "planner/trace/writers.h"
#include "support/text.h"

namespace skua::validation {
namespace {

constexpr double kWidthPx = 1000;
constexpr double kLeftPx = TimeScale::kLeftPx;
constexpr double kRightPx = TimeScale::kRightPx;
constexpr double kTopPx = 66;
constexpr double kLanePx = 20;
constexpr double kChartPx = 84;
constexpr double kGapPx = 20;
constexpr std::size_t kMaxCharts = 24;

class Plot {
 public:
  explicit Plot(const Trace& trace)
      : trace_(trace), end_(trace.rows.empty() || trace.rows.back().time <= 0 ? 1 : trace.rows.back().time) {}

  std::string draw(const std::string& title) {
    body_ = draw_gantt(trace_, {end_}, y_);
    std::size_t charts = 0;
    for (std::size_t fluent = 0; fluent < trace_.fluents.size(); ++fluent) {
      const auto [low, high] = range_of(fluent);
      if (high - low > 1e-9 * std::max(1.0, std::abs(high)) && ++charts <= kMaxCharts)
        draw_chart(fluent, low, high);
    }
    if (charts > kMaxCharts)
      note(fmt::format("{} more fluents change; the trace has them all", charts - kMaxCharts));
    const std::string axis = time_axis() + cause_marks();
    y_ += 28;
    for (const std::string& text : trace_.failure_notes) paragraph(text);
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='12'>\n"
        "<style>text{{fill:#222}} .name,.value{{text-anchor:end}} "
        ".value,.time,.note{{fill:#666;font-size:11px}} .time{{text-anchor:middle}}"
        " .grid{{stroke:#e4e4e4}} .action{{fill:#1f6fb2}} .event{{fill:#d9730d}} .timed{{fill:#6b4fa0}} "
        ".failure{{fill:#c0182b}} .bar{{stroke:white;stroke-width:.6}} .key{{font-size:11px}} "
        ".caption{{fill:white;font-size:10px;pointer-events:none}}</style>\n"
        "<rect width='100%' height='100%' fill='white'/>\n<text x='16' y='26' font-size='16' "
        "font-weight='bold'>{2}</text>\n"
        "<text x='{3}' y='26' text-anchor='end'><tspan class='action'>&#9679; action</tspan>"
        "<tspan dx='12' class='event'>&#9679; event</tspan><tspan dx='12' class='timed'>&#9679; timed "
        "effect</tspan></text>\n{4}{5}</svg>\n",
        kWidthPx, y_ + 16, escape_xml(title), kRightPx, axis, body_);
  }

 private:
  double x_of(double time) const { return TimeScale{end_}.x_of(time); }

  void note(const std::string& text) {
    body_ += fmt::format("<text x='{}' y='{}' class='note'>{}</text>\n", kLeftPx, y_ + 14, text);
    y_ += kLanePx;
  }

  void paragraph(std::string_view text) {
    constexpr std::size_t kLettersInLine = 140;
    constexpr double kLinePx = 16;
    y_ += text.empty() ? 0 : kLinePx / 2;
    while (!text.empty()) {
      const std::size_t end =
          text.size() <= kLettersInLine ? text.size() : text.find(' ', text.rfind(' ', kLettersInLine));
      y_ += kLinePx;
      body_ +=
          fmt::format("<text x='16' y='{}' class='failure'>{}</text>\n", y_, escape_xml(text.substr(0, end)));
      text = end < text.size() ? text.substr(end + 1) : "";
    }
  }

  /// A line through all the charts where the failed condition became false.
  std::string cause_marks() const {
    if (trace_.causes.empty()) return "";
    const auto& [time, name] = trace_.causes.front();
    const double x = x_of(time);
    return fmt::format("<path stroke='#d9730d' stroke-dasharray='2 3' d='M{:.1f} {}V{}'/>\n", x, kTopPx - 22,
                       y_ + 4) +
           svg_label(x, kTopPx - 26, "name event", fmt::format("cause: {} at {:.6g}", name, time), 48);
  }

  std::string time_axis() const {
    std::string text = svg_label(kLeftPx - 44, y_ + 18, "value", "time");
    for (const double time : ticks(0, end_, 10)) {
      text += fmt::format("<path class='grid' d='M{:.1f} {}V{}'/>\n", x_of(time), kTopPx - 6, y_ + 4);
      text += svg_label(x_of(time), kTopPx - 12, "time", rounded_decimal(time)) +
              svg_label(x_of(time), y_ + 18, "time", rounded_decimal(time));
    }
    if (const std::optional<double> failure = trace_.failure_time) {
      text += fmt::format("<path stroke='#c0182b' stroke-dasharray='4 3' d='M{:.1f} {}V{}'/>\n",
                          x_of(*failure), kTopPx - 6, y_ + 24);
      text += svg_label(x_of(*failure), y_ + 36, "name failure", "fails at " + rounded_decimal(*failure));
    }
    return text;
  }

  std::pair<double, double> range_of(std::size_t fluent) const {
    // A control parameter that keeps one value is still worth a chart.
    const bool is_control = trace_.fluents[fluent].starts_with('?');
    double low = is_control ? 0 : HUGE_VAL;
    double high = -low;
    for (const Trace::Row& row : trace_.rows) {
      low = std::fmin(low, row.values[fluent]);
      high = std::fmax(high, row.values[fluent]);
    }
    return {low, high};
  }

  void draw_chart(std::size_t fluent, double low, double high) {
    y_ += kGapPx + kChartPx;
    const auto y_of = [&](double value) { return y_ - kChartPx * (value - low) / (high - low); };
    body_ += fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='none' stroke='#ccc'/>\n", kLeftPx,
                         y_ - kChartPx, kRightPx - kLeftPx, kChartPx);
    body_ += svg_label(16, y_ - kChartPx / 2 + 4, "fluent", trace_.fluents[fluent]);
    for (const double value : {low, high})
      body_ += svg_label(kLeftPx - 6, y_of(value) + 4, "value",
                         fmt::format("{:.6g}", std::abs(value) < 1e-9 ? 0 : value));
    std::string path;
    char command = 'M';
    for (const Trace::Row& row : trace_.rows) {
      const double value = row.values[fluent];
      if (std::isfinite(value)) path += fmt::format("{}{:.1f} {:.1f}", command, x_of(row.time), y_of(value));
      command = std::isfinite(value) ? 'L' : 'M';
    }
    body_ += fmt::format(
        "<path fill='none' stroke='#1b7f5c' stroke-width='1.8' stroke-linejoin='round' d='{}'/>\n", path);
  }

  const Trace& trace_;
  double end_;
  double y_ = kTopPx;
  std::string body_;
};

}  // namespace

std::string write_svg(const Trace& trace, const std::string& title) {
  return Plot(trace).draw(title);
}

}  // namespace skua::validation
