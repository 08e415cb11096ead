#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "agent/experiments/report.h"
#include "support/text.h"

namespace skua::experiments {

std::string plot_solved(const Results& results) {
  constexpr double kLeft = 60;
  constexpr double kRight = 660;
  constexpr double kTop = 30;
  constexpr double kBottom = 380;
  constexpr int kLowestPower = -3;
  constexpr std::array kColours = {"#1f6fb2", "#d9730d", "#1b7f5c", "#6b4fa0", "#c0182b", "#555"};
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
        kLeft, kRight,
        std::max(0.0, std::log10(seconds) - kLowestPower) / (std::log10(longest_s) - kLowestPower));
  };
  const auto y = [&](std::size_t count) {
    return std::lerp(kBottom, kTop, static_cast<double>(count) / static_cast<double>(total));
  };

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" viewBox="0 0 820 430" font-family="sans-serif" font-size="13">
<rect width="820" height="430" fill="#fff"/><text x="360" y="420" text-anchor="middle">seconds, whole process</text><text x="60" y="18">runs solved, of {}</text>
)",
      total);
  for (int power = kLowestPower; power <= std::log10(longest_s); ++power) {
    svg += fmt::format(
        R"(<path stroke="#ddd" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="398" text-anchor="middle">{3:g}</text>)",
        x(std::pow(10, power)), kTop, kBottom, std::pow(10, power));
  }
  for (std::size_t quarter = 0; quarter <= 4; ++quarter) {
    const std::size_t count = total * quarter / 4;
    svg += fmt::format(
        R"(<path stroke="#ddd" d="M{0} {1:.1f}H{2}"/><text x="52" y="{1:.1f}" dy="4" text-anchor="end">{3}</text>)",
        kLeft, y(count), kRight, count);
  }
  for (std::size_t agent = 0; agent < times.size(); ++agent) {
    std::ranges::sort(times[agent]);
    std::string steps;
    for (std::size_t i = 0; i < times[agent].size(); ++i)
      steps += fmt::format("H{:.1f}V{:.1f}", x(times[agent][i]), y(i + 1));
    svg += fmt::format(R"(
<path fill="none" stroke="{0}" stroke-width="2" d="M{1} {2}{3}H{4}"/><text x="670" y="{5}" fill="{0}">{6}: {7}</text>)",
                       kColours[agent % kColours.size()], kLeft, kBottom, steps, kRight, 34 + 18 * agent,
                       escape_xml(results.agents[agent].name), times[agent].size());
  }
  return svg + "\n</svg>\n";
}

}  // namespace skua::experiments
