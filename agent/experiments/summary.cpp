#include "agent/experiments/summary.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/statistics.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

/// One agent's mean over the seeds of one subject. Runs on one subject are alike, so subjects are what the
/// statistics count.
struct Mean {
  double won = 0;
  double score = 0;
  double seconds = 0;
};

std::optional<Mean> mean_of(const Results& results, std::size_t subject, std::size_t agent) {
  Mean sum;
  double runs = 0;
  for (const Record& record : results.of(subject)) {
    if (record.agent != agent || record.is_unplayed) continue;
    sum = {sum.won + (record.won ? 1 : 0), sum.score + record.score, sum.seconds + record.seconds};
    ++runs;
  }
  return runs == 0 ? std::nullopt : std::optional(Mean{sum.won / runs, sum.score / runs, sum.seconds / runs});
}

std::string grouped(double value) {
  std::string digits = std::to_string(std::llabs(std::llround(value)));
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3)
    digits.insert(static_cast<std::size_t>(place), ",");
  return (std::llround(value) < 0 ? "-" : "") + digits;
}

std::string interval_text(std::optional<Confidence> interval) {
  return interval ? fmt::format("{} to {}", grouped(interval->low), grouped(interval->high)) : "-";
}

Table main_table(const Results& results) {
  const bool is_game = results.kind != Kind::plan;
  Table table{is_game ? "Levels solved and mean score" : "Tasks solved",
              "Intervals are at 95% (Wilson's for shares, Student's for means). With several seeds, each "
              "level or task counts once, by its mean. A failed run counts as lost.",
              {{is_game ? "Agent" : "Planner", "Solved", "Of", "Share", "Interval"}}};
  if (is_game) table.rows[0].insert(table.rows[0].end(), {"Mean score", "Interval"});
  table.rows[0].emplace_back("Failed runs");
  for (std::size_t agent = 0; agent < results.agents.size(); ++agent) {
    std::vector<double> wins;
    std::vector<double> scores;
    for (std::size_t subject = 0; subject < results.subjects.size(); ++subject) {
      if (const std::optional<Mean> own = mean_of(results, subject, agent)) {
        wins.push_back(own->won);
        scores.push_back(own->score);
      }
    }
    if (wins.empty()) continue;
    const Confidence share = share_interval(mean(wins), wins.size());
    Words& row = table.rows.emplace_back(
        Words{results.agents[agent].name,
              rounded_decimal(std::round(10 * mean(wins) * static_cast<double>(wins.size())) / 10),
              std::to_string(wins.size()), fmt::format("{:.0f}%", 100 * mean(wins)),
              fmt::format("{:.0f}% to {:.0f}%", 100 * share.low, 100 * share.high)});
    if (is_game) row.insert(row.end(), {grouped(mean(scores)), interval_text(mean_interval(scores, 0))});
    row.push_back(std::to_string(std::ranges::count_if(
        results.records, [&](const Record& record) { return record.agent == agent && record.failed; })));
  }
  return table;
}

Words compare(const Results& results, std::size_t first, std::size_t second) {
  std::size_t ahead = 0;
  std::size_t behind = 0;
  std::vector<double> leads;
  std::vector<double> log_speeds;
  std::vector<double> lengths;
  for (std::size_t subject = 0; subject < results.subjects.size(); ++subject) {
    const std::optional<Mean> a = mean_of(results, subject, first);
    const std::optional<Mean> b = mean_of(results, subject, second);
    if (!a || !b) continue;
    ahead += a->won > b->won ? 1 : 0;
    behind += a->won < b->won ? 1 : 0;
    leads.push_back(a->score - b->score);
    if (a->won < 1 || b->won < 1) continue;
    log_speeds.push_back(std::log(b->seconds / a->seconds));
    if (a->score > 0 && b->score > 0) lengths.push_back(a->score / b->score);
  }
  const double p = sign_test(ahead, behind);
  Words row{results.agents[first].name, results.agents[second].name, std::to_string(ahead),
            std::to_string(behind), p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p)};
  if (results.kind != Kind::plan) {
    row.insert(row.end(), {grouped(mean(leads)), interval_text(mean_interval(leads))});
  } else {
    row.insert(row.end(), {std::to_string(log_speeds.size()),
                           log_speeds.empty() ? "-" : fmt::format("{:.1f}", std::exp(mean(log_speeds))),
                           lengths.empty() ? "-" : fmt::format("{:.2f}", mean(lengths))});
  }
  return row;
}

Table comparisons(const Results& results) {
  Table table{"Paired comparisons",
              "On what both played. The p-value is that of the exact sign test on wins.",
              {{"A", "B", "A better", "B better", "p", "A's lead in score", "Interval"}}};
  if (results.kind == Kind::plan) {
    table.note =
        "The p-value is that of the exact sign test. On the tasks that both solve: how many times as fast "
        "A's whole process is (geometric mean), and how long its plans take beside B's (mean ratio).";
    table.rows = {{"A", "B", "Only A", "Only B", "p", "Both", "Speed", "Plan length"}};
  }
  for (std::size_t first = 0; first < results.agents.size(); ++first) {
    for (std::size_t second = first + 1; second < results.agents.size(); ++second)
      table.rows.push_back(compare(results, first, second));
  }
  return table;
}

Table unplayed(const Results& results) {
  Table table{"Won with no shot",
              "These levels lose their pigs as they settle, so they are left out of the other tables.",
              {{"Level"}}};
  for (std::size_t subject = 0; subject < results.subjects.size(); ++subject) {
    if (std::ranges::any_of(results.of(subject), &Record::is_unplayed))
      table.rows.push_back({results.subjects[subject]});
  }
  return table;
}

Table outcomes(const Results& results) {
  constexpr std::array kStatuses = {"solved", "invalid", "timeout", "memory", "error"};
  Table table{"Outcomes of the runs",
              "Every plan is judged by skua's validator, under the task's options.",
              {{"Planner", "Solved", "Invalid plan", "Out of time", "Out of memory", "Crashed", "No plan"}}};
  if (results.kind != Kind::plan || results.agents.size() < 2) return table;
  std::vector<std::array<std::size_t, kStatuses.size() + 1>> counts(results.agents.size());
  for (const Record& record : results.records)
    ++counts[record.agent][static_cast<std::size_t>(
        std::ranges::find(kStatuses, results.row(record).value("status", "")) - kStatuses.begin())];
  for (std::size_t agent = 0; agent < counts.size(); ++agent) {
    Words& row = table.rows.emplace_back(Words{results.agents[agent].name});
    for (const std::size_t count : counts[agent]) row.push_back(std::to_string(count));
  }
  return table;
}

Table quality(const Results& results) {
  Table table{
      "Plan quality",
      "On the tasks with a best known metric. A plan scores (best + 1) / (its metric + 1), at most 1, and no "
      "plan scores 0.",
      {{"Planner", "Tasks", "Mean score", "Lowest", "As good as the best known"}}};
  for (std::size_t agent = 0; agent < results.agents.size(); ++agent) {
    std::vector<double> scores;
    for (std::size_t subject = 0; subject < results.subjects.size(); ++subject) {
      std::vector<double> seeds;
      for (const Record& record : results.of(subject)) {
        if (record.agent == agent && record.quality) seeds.push_back(*record.quality);
      }
      if (!seeds.empty()) scores.push_back(mean(seeds));
    }
    if (scores.empty()) continue;
    table.rows.push_back(
        {results.agents[agent].name, std::to_string(scores.size()), fmt::format("{:.3f}", mean(scores)),
         fmt::format("{:.3f}", std::ranges::min(scores)), std::to_string(std::ranges::count(scores, 1.0))});
  }
  return table;
}

Table shots(const Results& results) {
  Table table{"Shots",
              "Seconds of thinking for each shot.",
              {{"Agent", "Shots", "Median s", "95th percentile", "Longest"}}};
  for (const AgentRecord& agent : results.agents) {
    if (agent.shot_seconds.empty()) continue;
    Words& row = table.rows.emplace_back(Words{agent.name, std::to_string(agent.shot_seconds.size())});
    for (const double share : {0.5, 0.95, 1.0})
      row.push_back(fmt::format("{:.3f}", quantile(agent.shot_seconds, share)));
  }
  return table;
}

Table shot_sources(const Results& results) {
  Table table{"Where the shots came from",
              "A planned shot is a plan's own, from the stage that is named. A variation is a planned shot "
              "that rehearsals changed, a blind one owes nothing to a plan, and the default is shot when no "
              "stage finds a plan.",
              {{"Source"}}};
  std::vector<const AgentRecord*> agents;
  std::set<std::pair<bool, std::string>, std::greater<>> sources;
  for (const AgentRecord& agent : results.agents) {
    if (agent.shots_by_source.empty()) continue;
    agents.push_back(&agent);
    table.rows[0].push_back(agent.name);
    for (const auto& entry : agent.shots_by_source)
      sources.emplace(entry.first.starts_with("planned"), entry.first);
  }
  for (const auto& [is_planned, source] : sources) {
    Words& row = table.rows.emplace_back(Words{source});
    for (const AgentRecord* agent : agents) {
      const std::size_t count =
          agent->shots_by_source.contains(source) ? agent->shots_by_source.at(source) : 0;
      row.push_back(
          fmt::format("{} ({:.0f}%)", count,
                      100 * static_cast<double>(count) / static_cast<double>(agent->shot_seconds.size())));
    }
  }
  return table;
}

Table lost_lives(const Results& results) {
  Table table{"Lives lost, by cause", "Each game's replay shows what happened.", {{"Cause"}}};
  if (results.kind != Kind::iceblox) return table;
  std::map<std::string, std::vector<std::size_t>> counts;
  for (const Record& record : results.records) {
    const Json game = results.row(record);
    // Older rows have only the number.
    for (std::size_t i = 0; i < game.value("lives_lost", std::size_t{0}); ++i) {
      const std::string cause =
          game.contains("losses") ? game["losses"].at(i).value("cause", "") : "not recorded";
      ++counts.try_emplace(cause, results.agents.size()).first->second[record.agent];
    }
  }
  for (const AgentRecord& agent : results.agents) table.rows[0].push_back(agent.name);
  for (const auto& [cause, by_agent] : counts) {
    Words& row = table.rows.emplace_back(Words{cause});
    for (const std::size_t count : by_agent) row.push_back(std::to_string(count));
  }
  return table;
}

Table lives_and_plans(const Results& results) {
  Table table{"Lives and plans",
              "A plan's time includes choosing the coin, finding paths and writing the problem.",
              {{"Agent", "Cleared with no life lost", "Plans", "Median ms", "99th percentile", "Longest"}}};
  for (std::size_t agent = 0; results.kind == Kind::iceblox && agent < results.agents.size(); ++agent) {
    std::size_t unharmed = 0;
    std::vector<double> seconds;
    for (const Record& record : results.records) {
      if (record.agent != agent || record.failed) continue;
      const Json game = results.row(record);
      if (record.won && game.at("lives_lost") == 0) ++unharmed;
      for (const Json& plan : game.at("plan_seconds")) seconds.push_back(plan.get<double>());
    }
    if (seconds.empty()) continue;
    Words& row = table.rows.emplace_back(
        Words{results.agents[agent].name, std::to_string(unharmed), std::to_string(seconds.size())});
    for (const double share : {0.5, 0.99, 1.0})
      row.push_back(fmt::format("{:.2f}", 1000 * quantile(seconds, share)));
  }
  return table;
}

/// A subject's folder; or, if all are in one, the start of its name up to the second underscore, which is how
/// Phy-Q names scenarios.
std::string family_of(const std::string& subject, bool by_folder) {
  const std::filesystem::path path = subject;
  if (by_folder) return path.parent_path().string();
  const std::string name = path.filename().string();
  const std::size_t end = name.find('_', name.find('_') + 1);
  return end == std::string::npos ? "" : name.substr(0, end);
}

Table families(const Results& results) {
  const bool by_folder = std::ranges::any_of(results.subjects, [&](const std::string& subject) {
    return family_of(subject, true) != family_of(results.subjects[0], true);
  });
  std::map<std::string, std::vector<double>> wins;
  for (std::size_t subject = 0; subject < results.subjects.size(); ++subject) {
    std::vector<double>& counts =
        wins.try_emplace(family_of(results.subjects[subject], by_folder), results.agents.size() + 1)
            .first->second;
    if (results.of(subject).front().is_unplayed) continue;
    ++counts[0];
    for (std::size_t agent = 0; agent < results.agents.size(); ++agent)
      counts[agent + 1] += mean_of(results, subject, agent).value_or(Mean{}).won;
  }
  Table table{"Solved, by family", "", {{"Family", "Of"}}};
  for (const AgentRecord& agent : results.agents) table.rows[0].push_back(agent.name);
  if (wins.size() < 2 || 2 * wins.size() > results.subjects.size()) return table;
  for (const auto& [family, counts] : wins) {
    Words& row = table.rows.emplace_back(Words{family});
    for (const double count : counts) row.push_back(rounded_decimal(std::round(10 * count) / 10));
  }
  return table;
}

}  // namespace

std::vector<Table> summarise(const Results& results) {
  if (results.kind == Kind::novelty) return novelty_tables(results);
  const Table scenarios = phyq_scenarios(results);
  std::vector<Table> tables{main_table(results),   unplayed(results),
                            outcomes(results),     quality(results),
                            comparisons(results),  shots(results),
                            shot_sources(results), lives_and_plans(results),
                            lost_lives(results),   scenarios.rows.size() > 1 ? scenarios : families(results)};
  std::erase_if(tables, [](const Table& table) { return table.rows.size() < 2; });
  return tables;
}

std::string describe(const Results& results) {
  std::string text =
      fmt::format("{} on {}, of which {} failed.", counted(results.records.size(), "run"),
                  counted(results.subjects.size(),
                          results.kind == Kind::novelty ? "template pair" : subject_key(results.kind)),
                  std::ranges::count(results.records, true, &Record::failed));
  if (const std::size_t count = unplayed(results).rows.size() - 1; count > 0)
    text += fmt::format(" Left out, as won with no shot: {}.", counted(count, "level"));
  if (results.repeats > 0)
    text += fmt::format(" Left out, as repeats of a run: {}.", counted(results.repeats, "row"));
  if (results.builds.size() > 1)
    text += fmt::format(" Warning: the rows were made by different builds of skua: {}.",
                        fmt::join(results.builds, ", "));
  if (results.kind == Kind::novelty)
    text += " The trials are in NovPhy's style, and its forces are known only at second hand.";
  if (results.kind == Kind::birds || results.kind == Kind::novelty)
    text +=
        " Played in skua's simulator, not in the real game; rival agents are in the style of the published "
        "ones.";
  const Words& flags = results.manifests.front().flags;
  if (!flags.empty() &&
      std::ranges::count(results.manifests, flags, &Manifest::flags) == std::ssize(results.manifests))
    text += fmt::format(" Flags: {}.", quote_words(flags));
  if (results.time_limit)
    text +=
        fmt::format(" Only what was done within {} s counts.", plain_decimal(results.time_limit->count()));
  return text;
}

std::string write_text(const Table& table) {
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const Words& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = table.title + '\n';
  for (const Words& row : table.rows) {
    text += fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace skua::experiments
