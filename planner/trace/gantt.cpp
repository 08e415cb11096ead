#include "planner/trace/gantt.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "support/text.h"

namespace skua::validation {
namespace {

using Cause = Trace::Cause;

constexpr double kRowPx = 20;
constexpr double kLetterPx = 6.2;
constexpr std::size_t kMostRowsByAction = 24;
constexpr std::size_t kMostRows = 120;
/// Actions of one row that overlap are stacked, up to this height.
constexpr std::size_t kMostTracks = 12;
constexpr std::array kColours = {"#1f6fb2", "#2a9d63", "#c9a227", "#b5478f", "#17a2b8", "#8a5a2b",
                                 "#7f9c1f", "#5c6bc0", "#e0736b", "#5f7480", "#0b5345", "#922b21"};

struct Bar {
  std::string name;
  Cause cause;
  double start;
  double end;
  std::vector<std::string> words{};  ///< The action and its arguments.

  bool is_step() const { return cause == Cause::action || cause == Cause::start; }
};

std::vector<Bar> bars_of(const Trace& trace, double end) {
  std::vector<Bar> bars;
  std::map<std::string, std::deque<std::size_t>> running;
  for (const Trace::Row& row : trace.rows) {
    if (row.cause == Cause::end) {
      bars[running[row.name].front()].end = row.time;
      running[row.name].pop_front();
    } else if (row.cause != Cause::time) {
      if (row.cause == Cause::start) running[row.name].push_back(bars.size());
      Bar& bar =
          bars.emplace_back(Bar{row.name, row.cause, row.time, row.cause == Cause::start ? end : row.time});
      for (const std::string_view word :
           split(std::string_view(row.name).substr(1, row.name.size() - 2), ' '))
        bar.words.emplace_back(word);
    }
  }
  return bars;
}

/// A main object is busy for long, and mostly with one thing at a time. A place that many use at once is not.
std::map<std::string, double> weigh_objects(const std::vector<Bar>& bars) {
  struct Load {
    double busy = 0, total = 0, until = 0;
  };
  std::map<std::string, Load> loads;
  for (const Bar& bar : bars) {
    for (const std::string& object : std::set(bar.words.begin() + 1, bar.words.end())) {
      Load& load = loads[object];
      load.busy += std::max(0.0, bar.end - std::max(bar.start, load.until));
      load.total += bar.end - bar.start;
      load.until = std::max(load.until, bar.end);
    }
  }
  std::map<std::string, double> weights;
  for (const auto& [object, load] : loads)
    weights[object] = load.total > 0 ? load.busy * load.busy / load.total : 0;
  return weights;
}

class Gantt {
 public:
  Gantt(const Trace& trace, TimeScale scale, double& y)
      : bars_(bars_of(trace, scale.end)), scale_(scale), y_(y) {
    std::set<std::string> names;
    for (const Bar& bar : bars_) {
      names.insert(bar.name);
      if (bar.is_step()) colours_.try_emplace(bar.words.front(), kColours[colours_.size() % kColours.size()]);
    }
    is_by_object_ = names.size() > kMostRowsByAction;
    if (is_by_object_) choose_main_arguments();
  }

  std::string draw() {
    std::vector<std::pair<std::string, std::vector<const Bar*>>> rows;
    std::map<std::string, std::size_t> places;
    for (const Bar& bar : bars_) {
      const auto [place, is_new] = places.try_emplace(row_of(bar), rows.size());
      if (is_new) rows.push_back({place->first, {}});
      rows[place->second].second.push_back(&bar);
    }
    if (is_by_object_) {
      std::ranges::sort(rows, {}, [](const auto& row) { return sort_key(row.first); });
      draw_legend();
    }
    for (const auto& [name, bars] : std::span(rows).first(std::min(rows.size(), kMostRows)))
      draw_row(name, bars);
    if (rows.size() > kMostRows) {
      y_ += kRowPx;
      text_ +=
          svg_label(TimeScale::kLeftPx, y_ - 6, "note",
                    fmt::format("{} more rows; the trace has them all", rows.size() - kMostRows), SIZE_MAX);
    }
    return text_;
  }

 private:
  /// So that "r2" comes before "r10".
  static std::tuple<std::string, std::size_t, std::string> sort_key(const std::string& name) {
    return {name.substr(0, name.find_first_of("0123456789")), name.size(), name};
  }

  /// One argument place for each kind of action, so that all its steps are filed alike.
  void choose_main_arguments() {
    std::map<std::string, double> weights = weigh_objects(bars_);
    std::map<std::string, std::vector<double>> totals;
    for (const Bar& bar : bars_) {
      if (!bar.is_step()) continue;
      std::vector<double>& total = totals[bar.words.front()];
      total.resize(bar.words.size());
      for (std::size_t place = 1; place < bar.words.size(); ++place)
        total[place] += parse_number(bar.words[place]) ? 0 : 1 + weights[bar.words[place]];
    }
    for (const auto& [action, total] : totals)
      main_places_[action] = static_cast<std::size_t>(std::ranges::max_element(total) - total.begin());
  }

  std::string row_of(const Bar& bar) const {
    if (!is_by_object_) return bar.name;
    if (bar.cause == Cause::timed) return "timed effects";
    return bar.words[bar.is_step() ? main_places_.at(bar.words.front()) : 0];
  }

  void draw_legend() {
    constexpr std::size_t kLongestName = 36;
    double x = TimeScale::kRightPx;
    for (const auto& [action, colour] : colours_) {
      const double width = 30 + kLetterPx * static_cast<double>(std::min(action.size(), kLongestName));
      if (x + width > TimeScale::kRightPx) {
        x = TimeScale::kLeftPx;
        y_ += kRowPx;
      }
      text_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='10' height='10' fill='{}'/>\n", x, y_ - 16,
                           colour) +
               svg_label(x + 14, y_ - 7, "key", action);
      x += width;
    }
  }

  void draw_row(const std::string& name, const std::vector<const Bar*>& bars) {
    std::vector<double> track_ends;
    std::vector<std::size_t> tracks;
    for (const Bar* bar : bars) {
      auto track = std::ranges::find_if(track_ends, [&](double end) { return end <= bar->start; });
      if (track == track_ends.end())
        track = track_ends.size() < kMostTracks ? track_ends.insert(track, 0)
                                                : std::ranges::min_element(track_ends);
      *track = std::max(*track, bar->end);
      tracks.push_back(static_cast<std::size_t>(track - track_ends.begin()));
    }
    const auto count = static_cast<double>(track_ends.size());
    const double track_px = track_ends.size() <= 3 ? kRowPx - 4 : 7;
    text_ += svg_label(TimeScale::kLeftPx - 12, y_ + count * track_px / 2 + 6, "name", name);
    for (std::size_t i = 0; i < bars.size(); ++i)
      draw_bar(*bars[i], y_ + 2 + track_px * static_cast<double>(tracks[i]), track_px - 1);
    y_ += count * track_px + 4;
    text_ +=
        fmt::format("<path class='grid' d='M{} {:.1f}H{}'/>\n", TimeScale::kLeftPx, y_, TimeScale::kRightPx);
  }

  void draw_bar(const Bar& bar, double top, double height) {
    const double left = scale_.x_of(bar.start);
    const std::string title = escape_xml(bar.name) + " at " + rounded_decimal(bar.start);
    const std::string paint =
        bar.is_step()
            ? fmt::format("fill='{}'", is_by_object_ ? colours_.at(bar.words.front()) : kColours.front())
            : (bar.cause == Cause::event ? "class='event'" : "class='timed'");
    if (bar.cause != Cause::start) {
      text_ += fmt::format("<circle {} cx='{:.1f}' cy='{:.1f}' r='4'><title>{}</title></circle>\n", paint,
                           left, top + height / 2, title);
      return;
    }
    const double width = std::max(2.0, scale_.x_of(bar.end) - left);
    text_ += fmt::format(
        "<rect {} class='bar' x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{}'><title>{}, until "
        "{}</title></rect>\n",
        paint, left, top, width, height, title, rounded_decimal(bar.end));
    if (!is_by_object_ || height < kRowPx / 2) return;
    // The row and the colour say the rest.
    std::vector<std::string> others(bar.words.begin() + 1, bar.words.end());
    std::erase(others, row_of(bar));
    const std::string caption = fmt::format("{}", fmt::join(others, " "));
    if (!others.empty() && kLetterPx * static_cast<double>(caption.size()) < width)
      text_ += svg_label(left + 3, top + height - 4, "caption", caption, SIZE_MAX);
  }

  std::vector<Bar> bars_;
  TimeScale scale_;
  double& y_;
  bool is_by_object_ = false;
  std::map<std::string, const char*> colours_;
  std::map<std::string, std::size_t> main_places_;
  std::string text_;
};

}  // namespace

std::string draw_gantt(const Trace& trace, TimeScale scale, double& y) {
  return Gantt(trace, scale, y).draw();
}

}  // namespace skua::validation
