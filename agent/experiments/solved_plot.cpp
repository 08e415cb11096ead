#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "agent/experiments/chart.h"
#include "agent/experiments/report.h"

namespace skua::experiments {

std::string plot_solved(const Results& results) {
  constexpr int kLowestPower = -3;
  std::vector<std::vector<double>> times(results.agents.size());
  std::vector<std::size_t> runs(results.agents.size());
  double longest_s = 0.1;
  for (const Record& record : results.records) {
    ++runs[record.agent];
    longest_s = std::max(longest_s, record.seconds);
    if (record.won) times[record.agent].push_back(record.seconds);
  }
  const std::size_t total = std::max<std::size_t>(1, std::ranges::max(runs));
  const auto x = [&](double seconds) {
    return std::lerp(
        Chart::kLeft, Chart::kRight,
        std::max(0.0, std::log10(seconds) - kLowestPower) / (std::log10(longest_s) - kLowestPower));
  };
  const auto y = [&](std::size_t count) {
    return std::lerp(Chart::kBottom, Chart::kTop, static_cast<double>(count) / static_cast<double>(total));
  };

  Chart chart("seconds, whole process", fmt::format("runs solved, of {}", total));
  for (int power = kLowestPower; power <= std::log10(longest_s); ++power)
    chart.mark_x(x(std::pow(10, power)), fmt::format("{:g}", std::pow(10, power)));
  for (std::size_t quarter = 0; quarter <= 4; ++quarter)
    chart.mark_y(y(total * quarter / 4), std::to_string(total * quarter / 4));
  for (std::size_t agent = 0; agent < times.size(); ++agent) {
    std::ranges::sort(times[agent]);
    std::string path = fmt::format("M{} {}", Chart::kLeft, Chart::kBottom);
    for (std::size_t i = 0; i < times[agent].size(); ++i)
      path += fmt::format("H{:.1f}V{:.1f}", x(times[agent][i]), y(i + 1));
    chart.add_line(fmt::format("{}H{}", path, Chart::kRight),
                   fmt::format("{}: {}", results.agents[agent].name, times[agent].size()));
  }
  return chart.svg();
}

}  // namespace skua::experiments
