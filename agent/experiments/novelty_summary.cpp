// NovPhy's measures of detection and adaptation.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/chart.h"
#include "agent/experiments/report.h"
#include "agent/experiments/statistics.h"
#include "agent/experiments/summary.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

constexpr std::array kNovelties = {"Perturbation",   "1 Objects",      "2 Agents",
                                   "3 Actions",      "4 Interactions", "5 Relations",
                                   "6 Environments", "7 Goals",        "8 Events"};
constexpr std::array kNovPhyScenarios = {"Single force", "Multiple forces", "Rolling", "Falling", "Sliding"};
/// The asymptotic pass rate is over this many last tasks.
constexpr std::size_t kLastTasks = 2;

struct Tally {
  void add(const Json& trial) {
    if (trial.value("won_unplayed", false)) return void(++unplayed);
    failed += trial.contains("error") ? 1 : 0;
    detected.push_back(trial.at("detected") == true ? 1 : 0);
    false_alarms.push_back(trial.at("false_alarm") == true ? 1 : 0);
    if (trial.at("delay").is_number()) delays.push_back(trial["delay"].get<double>());
    const auto is_played_normal = [](const Json& task) {
      return task.at("novel") != true && !task.value("won_unplayed", false);
    };
    if (trial.contains("error") ||
        std::any_of(trial.at("tasks").begin(), trial.at("tasks").end(), is_played_normal))
      normal.push_back(trial.at("pass_rate_normal").get<double>());
    novel.push_back(trial.at("pass_rate_novel").get<double>());
    std::size_t place = 0;
    for (const Json& task : trial.at("tasks")) {
      if (task.at("novel") != true) continue;
      passes.resize(std::max(passes.size(), place + 1));
      left_out.resize(passes.size());
      left_out[place] += task.value("won_unplayed", false) ? 1 : 0;
      passes[place++] += task.at("won") == true ? 1 : 0;
    }
  }

  /// For each place among the novel tasks, the share of trials that passed it.
  std::vector<double> curve() const {
    std::vector<double> shares = passes;
    for (std::size_t i = 0; i < shares.size(); ++i)
      shares[i] /= std::max(1.0, static_cast<double>(novel.size()) - left_out[i]);
    return shares;
  }

  double asymptote() const {
    const std::vector<double> shares = curve();
    return mean(std::span(shares).last(std::min(kLastTasks, shares.size())));
  }

  Words cells(Words row) const {
    const auto percent = [](double share) { return fmt::format("{:.0f}%", 100 * share); };
    const std::string trials = std::to_string(detected.size()) +
                               (failed > 0 ? fmt::format(" ({} failed)", failed) : "") +
                               (unplayed > 0 ? fmt::format(" ({} left out)", unplayed) : "");
    if (detected.empty()) {
      row.insert(row.end(), {trials, "-", "-", "-", "-", "-", "-", "-"});
      return row;
    }
    const Confidence interval = share_interval(mean(detected), detected.size());
    row.insert(row.end(),
               {trials, percent(mean(detected)), percent(interval.low) + " to " + percent(interval.high),
                percent(mean(false_alarms)), delays.empty() ? "-" : fmt::format("{:.2f}", mean(delays)),
                percent(mean(normal)), percent(mean(novel)), percent(asymptote())});
    return row;
  }

  std::size_t failed = 0;
  std::size_t unplayed = 0;  ///< Trials in which every novel task lost its pigs before any shot.
  std::vector<double> detected;
  std::vector<double> false_alarms;
  std::vector<double> delays;
  std::vector<double> normal;
  std::vector<double> novel;
  std::vector<double> passes;
  std::vector<double> left_out;
};

using Groups = std::map<std::pair<std::size_t, std::string>, Tally>;

/// By agent, and by what `group_of` says of a row. Rows of which it says nothing are left out.
Groups tally(const Results& results, const std::function<std::string(const Json&)>& group_of) {
  Groups groups;
  for (const Record& record : results.records) {
    const Json row = results.row(record);
    if (const std::string group = group_of(row); !group.empty()) groups[{record.agent, group}].add(row);
  }
  return groups;
}

Groups by_agent(const Results& results) {
  return tally(results, [](const Json& /*row*/) { return "all"; });
}

std::string novelty_of(const Json& row) {
  const auto number = row.value("novelty", std::size_t{0});
  return number < kNovelties.size() ? kNovelties[number] : std::to_string(number);
}

/// NovPhy names a template typeXXNNSS, where SS is its scenario.
std::string scenario_of(const Json& row) {
  const std::string name = std::filesystem::path(row.value("level", "")).stem().string();
  const double number =
      name.size() == 10 && name.starts_with("type") ? parse_number(name.substr(8)).value_or(0) : 0;
  return number >= 1 && number <= kNovPhyScenarios.size()
             ? fmt::format("{} {}", number, kNovPhyScenarios[static_cast<std::size_t>(number) - 1])
             : "";
}

}  // namespace

std::vector<Table> novelty_tables(const Results& results) {
  const Words columns{"Trials", "Detected", "Interval", "False alarms", "Delay", "Normal", "Novel", "Last 2"};
  std::vector<Table> tables;
  for (const auto& [title, groups] : {std::pair{"", by_agent(results)},
                                      {"Novelty", tally(results, novelty_of)},
                                      {"Scenario", tally(results, scenario_of)}}) {
    const bool is_main = tables.empty();
    Table table{is_main ? "Detection and adaptation" : "By " + lower_case(title),
                "",
                {is_main ? Words{"Agent"} : Words{"Agent", title}}};
    table.rows[0].insert(table.rows[0].end(), columns.begin(), columns.end());
    for (const auto& [key, counts] : groups)
      table.rows.push_back(counts.cells(is_main ? Words{results.agents[key.first].name}
                                                : Words{results.agents[key.first].name, key.second}));
    if (is_main || groups.size() > results.agents.size()) tables.push_back(std::move(table));
  }
  tables[0].note =
      "A trial is detected if its first alarm falls on a novel task, and an alarm on the first of those is a "
      "delay of 1. The last three columns are tasks passed, and the novel ones are the area under the curve. "
      "A failed run detects and passes nothing, and a task that is won with no shot is left out. In the "
      "real NovPhy, people detect 96% with a delay of 1.07, "
      "and pass 82% of the normal tasks and 72% of the novel ones; the best published agents detect 45%.";
  Table unplayed{"Won with no shot",
                 "Tasks from these templates lose their pigs as they settle, so they are left out. So is a "
                 "trial that has no other novel task.",
                 {{"Template", "Tasks left out", "Of"}}};
  std::map<std::string, std::array<int, 2>> counts;
  for (const Record& record : results.records) {
    const Json row = results.row(record);
    for (const Json& task : row.at("tasks")) {
      std::array<int, 2>& count = counts[row.value(task.at("novel") == true ? "level" : "normal", "")];
      count = {count[0] + (task.value("won_unplayed", false) ? 1 : 0), count[1] + 1};
    }
  }
  for (const auto& [level, count] : counts) {
    if (count[0] > 0) unplayed.rows.push_back({level, std::to_string(count[0]), std::to_string(count[1])});
  }
  if (unplayed.rows.size() > 1) tables.push_back(std::move(unplayed));
  return tables;
}

Json novelty_measures(const Results& results) {
  Json measures = Json::object();
  for (const auto& [key, counts] : by_agent(results)) {
    const auto share = [](const std::vector<double>& values) {
      return values.empty() ? Json() : Json(mean(values));
    };
    measures[results.agents[key.first].name] = {
        {"trials", counts.detected.size()},
        {"failed", counts.failed},
        {"won_unplayed", counts.unplayed},
        {"detected", share(counts.detected)},
        {"false_alarms", share(counts.false_alarms)},
        {"delay", share(counts.delays)},
        {"pass_rate_normal", share(counts.normal)},
        {"pass_rate_novel", share(counts.novel)},
        {"pass_rate_asymptotic", counts.novel.empty() ? Json() : Json(counts.asymptote())},
        {"curve", counts.curve()}};
  }
  return measures;
}

std::string plot_adaptation(const Results& results) {
  const Groups groups = by_agent(results);
  std::size_t tasks = 1;
  for (const auto& entry : groups) tasks = std::max(tasks, entry.second.passes.size());
  const auto x = [&](std::size_t place) {
    return std::lerp(Chart::kLeft, Chart::kRight, static_cast<double>(place) / static_cast<double>(tasks));
  };
  const auto y = [](double share) { return std::lerp(Chart::kBottom, Chart::kTop, share); };
  Chart chart("novel task", "share of trials that passed it");
  for (std::size_t place = 0; place <= tasks; place += 1 + tasks / 12)
    chart.mark_x(x(place), place == 0 ? "normal" : std::to_string(place));
  for (int percent = 0; percent <= 100; percent += 25)
    chart.mark_y(y(percent / 100.0), fmt::format("{}%", percent));
  for (const auto& [key, counts] : groups) {
    std::string path = fmt::format("M{:.1f} {:.1f}", x(0), y(mean(counts.normal)));
    const std::vector<double> curve = counts.curve();
    for (std::size_t i = 0; i < curve.size(); ++i)
      path += fmt::format("L{:.1f} {:.1f}", x(i + 1), y(curve[i]));
    chart.add_line(path, results.agents[key.first].name);
  }
  return chart.svg();
}

}  // namespace skua::experiments
