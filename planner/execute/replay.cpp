// A run as one page: the first plan beside what happened, the readings over the predictions, and the notices.

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/execute/history.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"
#include "planner/trace/svg.h"
#include "planner/validate/validator.h"
#include "support/text.h"

namespace skua::execution {
namespace {

constexpr double kPageWidthPx = 1100;
constexpr double kAxisLeftPx = 190;
constexpr double kAxisRightPx = 1085;
constexpr double kHeadPx = 62;
constexpr double kBarPx = 16;
constexpr double kPlotPx = 96;
constexpr std::size_t kMostPlots = 24;
constexpr std::size_t kMostPoints = 1500;
constexpr std::array kColours = {"#1f6fb2", "#d9730d", "#1b7f5c", "#8a4fb0",
                                 "#b0476b", "#8a7a12", "#2a8d9c", "#6b6b6b"};

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{title}}</title>
<style>
:root{color-scheme:light dark;--ink:#222;--dim:#666;--rule:#ddd;--paper:#fff;--bad:#c0182b}
@media(prefers-color-scheme:dark){:root{--ink:#e6e6e6;--dim:#a5a5a5;--rule:#3c3c3c;--paper:#181818;--bad:#ff6b78}}
body{font:15px/1.45 sans-serif;max-width:1100px;margin:2em auto;padding:0 1em;color:var(--ink);background:var(--paper)}
svg{width:100%;font-size:12px} text{fill:var(--ink)} .dim,.end,.mid{fill:var(--dim);font-size:11px}
.end{text-anchor:end} .mid{text-anchor:middle} .rule{stroke:var(--rule);fill:none} .planned{opacity:.38}
.bar{stroke:var(--paper);stroke-width:.6} .aborted{stroke:var(--bad);stroke-width:2.5}
.notice{stroke:var(--dim);stroke-dasharray:2 3} a text{fill:var(--bad);text-anchor:middle;font-size:11px}
.foreseen{fill:none;stroke:var(--dim);stroke-dasharray:5 3} .predicted{fill:none;stroke:#1f8fd0;stroke-width:1.6}
.read{stroke:#d9730d;stroke-width:3;stroke-linecap:round;opacity:.7}
.key i{display:inline-block;width:.8em;height:.8em;margin:0 .35em 0 1em} .key{color:var(--dim)}
table{border-collapse:collapse;width:100%} td,th{text-align:left;vertical-align:top;padding:.3em .6em;border-top:1px solid var(--rule)}
tr:target{background:#d9730d33} summary{cursor:pointer;color:var(--dim)}
</style>
<h1>{{title}}</h1>
<p>{{summary}}</p>
<p class="key">Pale bars are the first plan, and full bars what happened; a red edge is a failure.{{key}}<br>
Orange dots are readings, the blue line is what the executive predicted for each, and the dashed line is what the first plan foresaw.</p>
<svg viewBox="0 0 {{size}}" role="img" aria-label="The steps and the readings over time">{{chart}}</svg>
<h2>What the executive did</h2>
{{notices}}
</html>
)";

class Chart {
 public:
  Chart(const pddl::Task& task, const Intention& intention, const History& history, double now)
      : task_(task),
        intention_(intention),
        history_(history),
        now_(now),
        end_(std::max({now, pddl::last_end_of(intention.plan), 1e-9})) {}

  std::string draw() {
    draw_steps();
    draw_readings();
    return axis() + body_;
  }
  double height_px() const { return y_ + 24; }

  std::string key() const {
    std::string text;
    for (const auto& [action, colour] : colours_)
      text += fmt::format("<i style='background:{}'></i>{}", colour, escape_xml(action));
    return text;
  }

 private:
  struct Row {
    std::vector<Deed> planned;
    std::vector<Deed> done;
  };

  double x_of(double time) const { return kAxisLeftPx + (kAxisRightPx - kAxisLeftPx) * time / end_; }

  /// A step belongs to an argument of the type that the most kinds of action have first, such as a robot.
  std::string subject_of(const pddl::PlanStep& step) const {
    const auto weight = [&](pddl::ObjectId object) {
      const pddl::TypeSet& types = task_.problem.objects[object].types;
      const auto leads = [&](const pddl::Schema& action) {
        return !action.parameters.empty() && pddl::fits(task_.domain, types, action.parameters.front().types);
      };
      const auto takes = [&](const pddl::Schema& action) {
        return std::ranges::any_of(action.parameters, [&](const pddl::TypedName& each) {
          return pddl::fits(task_.domain, types, each.types);
        });
      };
      const auto count = [&](const auto& test) {
        return std::ranges::count_if(task_.domain.actions, test) +
               std::ranges::count_if(task_.domain.durative_actions, test);
      };
      return std::pair(count(takes), count(leads));
    };
    return step.arguments.empty() ? step.action
                                  : task_.problem.objects[std::ranges::max(step.arguments, {}, weight)].name;
  }

  /// Steps that overlap get lanes of their own.
  void draw_lanes(const std::vector<Deed>& deeds, std::string_view style) {
    std::vector<double> lanes{0};
    for (const auto& [step, end] : deeds) {
      const double until = end == Deed::End::not_yet ? now_ : step.time + step.duration.value_or(0);
      auto lane = std::ranges::find_if(
          lanes, [from = step.time](double busy) { return busy <= from + pddl::kTimeTolerance; });
      if (lane == lanes.end()) lane = lanes.insert(lane, 0);
      *lane = until;
      const char* const colour =
          colours_.try_emplace(step.action, kColours.at(colours_.size() % kColours.size())).first->second;
      body_ += fmt::format(
          "<rect class='bar {}' x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='{}'><title>{} from {} to "
          "{}</title></rect>\n",
          end == Deed::End::aborted ? "aborted" : style, x_of(step.time),
          y_ + kBarPx * static_cast<double>(lane - lanes.begin()),
          std::max(3.0, x_of(until) - x_of(step.time)), kBarPx - 2, colour,
          escape_xml(pddl::write_step(task_, step)), rounded_decimal(step.time), rounded_decimal(until));
    }
    body_ += validation::svg_label(kAxisLeftPx - 8, y_ + 11, "end", std::string(style));
    y_ += kBarPx * static_cast<double>(lanes.size());
  }

  void draw_steps() {
    std::map<std::string, Row> rows;
    for (const pddl::PlanStep& step : intention_.plan.steps)
      rows[subject_of(step)].planned.push_back({step, Deed::End::well});
    for (const Deed& deed : history_.deeds) rows[subject_of(deed.step)].done.push_back(deed);
    for (const auto& [subject, row] : rows) {
      body_ += validation::svg_label(0, y_ + 19, "subject", subject, 20);
      draw_lanes(row.planned, "planned");
      draw_lanes(row.done, "happened");
      y_ += 10;
    }
  }

  using Points = std::vector<std::pair<double, double>>;

  void draw_plot(const std::string& name, const std::array<Points, 3>& series) {
    constexpr std::array kStyles = {"foreseen", "read", "predicted"};
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Points& points : series) {
      for (const auto& [time, value] : points)
        std::tie(low, high) = std::pair(std::fmin(low, value), std::fmax(high, value));
    }
    if (!(high > low) || ++plots_ > kMostPlots) return;
    y_ += 14 + kPlotPx;
    body_ += fmt::format("<rect class='rule' x='{}' y='{}' width='{}' height='{}'/>\n", kAxisLeftPx,
                         y_ - kPlotPx, kAxisRightPx - kAxisLeftPx, kPlotPx) +
             validation::svg_label(0, y_ - kPlotPx / 2 + 4, "subject", name, 28) +
             validation::svg_label(kAxisLeftPx - 8, y_, "end", fmt::format("{:.4g}", low)) +
             validation::svg_label(kAxisLeftPx - 8, y_ - kPlotPx + 9, "end", fmt::format("{:.4g}", high));
    for (std::size_t kind = 0; kind < series.size(); ++kind) {
      const Points& points = series.at(kind);
      const bool is_dotted = kind == 1;
      std::string path;
      for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / kMostPoints) {
        if (!std::isfinite(points[i].second)) continue;
        path += fmt::format("{}{:.1f} {:.1f}{}", path.empty() || is_dotted ? 'M' : 'L', x_of(points[i].first),
                            y_ - kPlotPx * (points[i].second - low) / (high - low), is_dotted ? "h0" : "");
      }
      body_ += fmt::format("<path class='{}' d='{}'/>\n", kStyles.at(kind), path);
    }
  }

  void draw_readings() {
    std::map<std::string, std::array<Points, 3>> plots;
    for (const Reading& reading : history_.readings) {
      std::array<Points, 3>& series = plots[pddl::Writer(task_).write(reading.fluent)];
      series[1].emplace_back(reading.time, reading.value);
      series[2].emplace_back(reading.time, reading.predicted);
    }
    validation::Trace trace;
    validation::validate(intention_.task, intention_.plan, intention_.time, &trace);
    for (std::size_t i = 0; i < trace.fluents.size(); ++i) {
      const auto plot = plots.find(trace.fluents[i]);
      if (plot == plots.end()) continue;
      for (const validation::Trace::Row& row : trace.rows)
        plot->second[0].emplace_back(std::min(row.time, end_), row.values[i]);
    }
    for (const auto& [name, series] : plots) draw_plot(name, series);
    if (plots_ > kMostPlots)
      body_ += validation::svg_label(kAxisLeftPx, y_ += 18, "dim",
                                     fmt::format("{} more are in the log", plots_ - kMostPlots));
  }

  std::string axis() const {
    std::string text;
    for (const double time : validation::ticks(0, end_, 12)) {
      text += fmt::format("<path class='rule' d='M{:.1f} {}V{}'/>\n", x_of(time), kHeadPx - 6, y_ + 4) +
              validation::svg_label(x_of(time), kHeadPx - 10, "mid", rounded_decimal(time)) +
              validation::svg_label(x_of(time), y_ + 18, "mid", rounded_decimal(time));
    }
    // The numbers of the notices take turns on three lines, and one that finds no room has only its rule.
    std::array<double, 3> taken_px{};
    for (std::size_t i = 0; i < history_.notices.size(); ++i) {
      const Notice& notice = history_.notices[i];
      const double x = x_of(notice.time);
      if (notice.kind != Notice::Kind::retimed)
        text += fmt::format("<path class='notice' d='M{:.1f} {}V{}'/>\n", x, kHeadPx - 6, y_ + 4);
      const auto line = std::ranges::find_if(taken_px, [&](double taken) { return taken <= x; });
      if (line == taken_px.end()) continue;
      *line = x + 17;
      text += fmt::format("<a href='#n{0}'><text x='{1:.1f}' y='{2}'>{0}<title>{3}: {4}</title></text></a>\n",
                          i + 1, x, 36 - 12 * (line - taken_px.begin()), name(notice.kind),
                          escape_xml(notice.text));
    }
    return text;
  }

  const pddl::Task& task_;
  const Intention& intention_;
  const History& history_;
  double now_;
  double end_;
  double y_ = kHeadPx;
  std::size_t plots_ = 0;
  std::map<std::string, const char*> colours_;
  std::string body_;
};

std::string table_of(const std::vector<Notice>& notices) {
  if (notices.empty()) return "<p>Nothing but dispatch the steps.</p>";
  std::string text = "<table><tr><th></th><th>Time</th><th>What</th><th>Why</th></tr>\n";
  for (std::size_t i = 0; i < notices.size(); ++i) {
    const Notice& notice = notices[i];
    std::string steps;
    for (const std::string& step : notice.dropped) steps += "&minus; " + escape_xml(step) + "<br>";
    for (const std::string& step : notice.added) steps += "+ " + escape_xml(step) + "<br>";
    if (!steps.empty())
      steps = fmt::format("<details><summary>{} dropped, {} added</summary>{}</details>",
                          notice.dropped.size(), notice.added.size(), steps);
    text += fmt::format("<tr id='n{0}'><td>{0}</td><td>{1:.6g}</td><td>{2}</td><td>{3}{4}</td></tr>\n", i + 1,
                        notice.time, replace_all(name(notice.kind), "_", "&nbsp;"), escape_xml(notice.text),
                        steps);
  }
  return text + "</table>";
}

}  // namespace

std::string replay_page(const pddl::Task& task, const Intention& intention, const History& history,
                        double now, std::string_view summary) {
  Chart chart(task, intention, history, now);
  const std::string drawn = chart.draw();
  return fill_template(
      kPage, {{"title", escape_xml(fmt::format("A run of {} ({})", task.problem.name, task.domain.name))},
              {"summary", escape_xml(summary)},
              {"key", chart.key()},
              {"size", fmt::format("{} {}", kPageWidthPx, chart.height_px())},
              {"chart", drawn},
              {"notices", table_of(history.notices)}});
}

}  // namespace skua::execution
