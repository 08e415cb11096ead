// Phy-Q's measures. The published figures are from its play data for the real game.

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/statistics.h"
#include "agent/experiments/summary.h"

namespace skua::experiments {
namespace {

struct Scenario {
  const char* name;
  int category;
  int number;
  std::string_view test_templates;  ///< Their numbers, a digit each.
  double human_mean;
  double human_deviation;
  std::array<double, 4> percents;  ///< Of the published agents.
};

constexpr std::array<Scenario, 15> kScenarios{{
    {"Single force", 1, 1, "12", 0.9632, 0.1134, {87.3, 89.0, 61.5, 58.0}},
    {"Multiple forces", 1, 2, "12", 0.9895, 0.0307, {88.8, 95.0, 90.0, 75.5}},
    {"Rolling", 2, 1, "256", 0.8526, 0.1602, {0.8, 37.0, 33.0, 4.0}},
    {"Falling", 2, 2, "12", 0.9789, 0.0521, {0.0, 0.0, 4.5, 27.0}},
    {"Sliding", 2, 3, "34", 0.8632, 0.1529, {1.1, 7.0, 9.0, 3.5}},
    {"Bouncing", 2, 4, "134", 0.8053, 0.2089, {0.0, 0.0, 6.3, 9.7}},
    {"Relative weight", 3, 1, "46", 0.6316, 0.2385, {0.0, 2.5, 1.0, 0.5}},
    {"Relative height", 3, 2, "13", 0.8474, 0.1902, {0.0, 12.0, 25.5, 5.0}},
    {"Relative width", 3, 3, "13", 0.7316, 0.1837, {0.0, 0.5, 1.0, 3.0}},
    {"Shape difference", 3, 4, "13", 0.9263, 0.0909, {1.5, 0.0, 26.5, 8.4}},
    {"Non-greedy actions", 3, 5, "15", 0.5000, 0.2176, {2.0, 7.0, 3.5, 6.5}},
    {"Structural analysis", 3, 6, "137", 0.9842, 0.0365, {7.4, 22.0, 24.3, 23.3}},
    {"Clearing paths", 3, 7, "25", 0.9211, 0.1398, {3.1, 10.0, 3.5, 29.0}},
    {"Adequate timing", 3, 8, "2", 0.5684, 0.2716, {0.0, 0.0, 7.0, 3.0}},
    {"Manoeuvring", 3, 9, "1457", 0.8684, 0.1227, {0.3, 0.0, 3.2, 10.0}},
}};
/// The score leaves out the scenarios before this one.
constexpr std::size_t kFirstScored = 2;
/// It makes people score 100 and the random agent 0.
constexpr double kScorePerDeviation = 13.575;

using Rates = std::array<std::optional<double>, kScenarios.size()>;

/// For each scenario, the mean over its templates.
Rates rates_of(const Results& results, std::size_t agent, bool only_tests) {
  std::array<std::map<int, std::vector<double>>, kScenarios.size()> passes;
  for (const Record& record : results.records) {
    int category = 0;
    int number = 0;
    int pattern = 0;
    const std::string name = std::filesystem::path(results.subjects[record.subject]).filename().string();
    if (record.agent != agent || record.is_unplayed ||
        std::sscanf(name.c_str(), "%2d_%2d_%2d", &category, &number, &pattern) != 3)
      continue;  // NOLINT(cert-err34-c,bugprone-unchecked-string-to-number-conversion): two digits cannot
                 // overflow.
    const auto scenario = std::ranges::find_if(
        kScenarios, [&](const Scenario& each) { return each.category == category && each.number == number; });
    if (scenario == kScenarios.end() || (!record.failed && results.row(record).value("rules", "") != "phyq"))
      continue;
    if (!only_tests || (pattern < 10 && scenario->test_templates.find(static_cast<char>('0' + pattern)) !=
                                            std::string_view::npos))
      passes[static_cast<std::size_t>(scenario - kScenarios.begin())][pattern].push_back(record.won ? 1 : 0);
  }
  Rates rates;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    std::vector<double> means;
    for (const auto& entry : passes[i]) means.push_back(mean(entry.second));
    if (!means.empty()) rates[i] = mean(means);
  }
  return rates;
}

void add_column(Table& table, const std::string& title, const Rates& rates, bool is_scored) {
  table.rows[0].push_back(title);
  std::vector<double> known;
  std::vector<double> deviations;
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const std::optional<double> rate = rates[i];
    table.rows[i + 1].push_back(rate ? fmt::format("{:.1f}", 100 * *rate) : "-");
    if (rate) known.push_back(*rate);
    if (rate && i >= kFirstScored)
      deviations.push_back((*rate - kScenarios[i].human_mean) / kScenarios[i].human_deviation);
  }
  table.rows[rates.size() + 1].push_back(
      known.size() < rates.size() ? "-" : fmt::format("{:.1f}", 100 * mean(known)));
  table.rows.back().push_back(is_scored && deviations.size() == rates.size() - kFirstScored
                                  ? fmt::format("{:.1f}", 100 + kScorePerDeviation * mean(deviations))
                                  : "-");
}

}  // namespace

Table phyq_scenarios(const Results& results) {
  Table table{"Phy-Q: passing rates in % by scenario",
              "Ours are from skua's simulator: over all templates, and over Phy-Q's test templates. Those "
              "marked * are published, for the test templates in the real game. "
              "The Phy-Q score is for the test templates of the last 13 scenarios: people get 100, and "
              "random shots 0.",
              {{"Scenario"}}};
  for (const Scenario& scenario : kScenarios) table.rows.push_back({scenario.name});
  table.rows.insert(table.rows.end(), {{"Mean"}, {"Phy-Q score"}});
  for (std::size_t agent = 0; results.kind == Kind::birds && agent < results.agents.size(); ++agent) {
    const Rates all = rates_of(results, agent, false);
    if (all == Rates{}) continue;
    add_column(table, results.agents[agent].name, all, false);
    add_column(table, results.agents[agent].name + " on tests", rates_of(results, agent, true), true);
  }
  if (table.rows[0].size() == 1) return {};
  constexpr std::array kPublished = {"People*", "Naive*", "DataLab*", "Eagle's Wing*", "BamBirds*"};
  for (std::size_t player = 0; player < kPublished.size(); ++player) {
    Rates rates;
    for (std::size_t i = 0; i < rates.size(); ++i)
      rates[i] = player == 0 ? kScenarios[i].human_mean : kScenarios[i].percents[player - 1] / 100;
    add_column(table, kPublished[player], rates, true);
  }
  return table;
}

}  // namespace skua::experiments
