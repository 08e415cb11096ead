#include "agent/experiments/report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/summary.h"
#include "physics/birds/view/drawing.h"
#include "support/atomic_write.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::embedded {
std::string_view report_page();
}

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

std::string csv_cell(const Json& row, const char* key) {
  if (!row.contains(key) || row[key].is_null()) return "";
  const Json& value = row[key];
  if (value.is_array()) return std::to_string(value.size());
  return value.is_string() ? csv_text(value.get<std::string>()) : json_text(value);
}

std::string write_html(const Table& table) {
  std::string html = fmt::format("<h2>{}</h2>\n<div class=\"scroll\"><table>", escape_xml(table.title));
  for (const Words& row : table.rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td", escape_xml(cell));
    html += "</tr>\n";
  }
  return html + fmt::format("</table></div>\n<p class=\"note\">{}</p>\n", escape_xml(table.note));
}

/// Empty if the level cannot be read from here.
std::string picture_of(const Results& results, const Record& record, const Json& row) {
  if (results.kind == Kind::iceblox || !row.contains("rules")) return "";
  const fs::path given = row.value("level", "");
  const fs::path at_origin = results.manifests[record.folder].origin / given;
  std::error_code ignored;
  const fs::path path = fs::exists(at_origin, ignored) ? at_origin : given;
  if (!fs::is_regular_file(path, ignored)) return "";
  try {
    return birds::draw_thumbnail(birds::World(birds::read_level(*load_source(path)),
                                              birds::rules_named(row["rules"].get<std::string>())));
  } catch (const InputError&) {
    return "";
  }
}

Json subject_entry(const Results& results, std::size_t subject,
                   const std::vector<fs::path>& folders_from_page) {
  std::string picture;
  Json runs = Json::array();
  for (const Record& record : results.of(subject)) {
    const Json row = results.row(record);
    if (picture.empty()) picture = picture_of(results, record, row);
    Json run{{"agent", record.agent},
             {"seed", record.seed},
             {"won", record.won},
             {"value", results.kind != Kind::plan ? record.score : record.seconds}};
    if (record.is_unplayed) run["unplayed"] = true;
    for (const Json& loss : row.value("losses", Json::array()))
      run["causes"].push_back(loss.value("cause", ""));
    for (const char* key : {"status", "reason", "error", "false_alarm", "lives_lost"}) {
      if (row.contains(key)) run[key] = row[key];
    }
    if (row.contains("replay"))
      run["replay"] = (folders_from_page[record.folder] / row["replay"].get<std::string>())
                          .lexically_normal()
                          .generic_string();
    runs.push_back(std::move(run));
  }
  return {{"name", results.subjects[subject]}, {"picture", picture}, {"runs", runs}};
}

}  // namespace

void write_csv(const Results& results, const fs::path& path) {
  const std::map<Kind, std::vector<const char*>> columns{
      {Kind::birds,
       {"won", "score", "pigs_left", "shots", "rules", "seconds", "error", "won_unplayed", "skua", "commit"}},
      {Kind::novelty,
       {"novelty", "detected", "false_alarm", "delay", "pass_rate_normal", "pass_rate_novel", "tasks",
        "seconds", "error", "skua", "commit"}},
      {Kind::plan,
       {"status", "end_time", "metric", "delta", "expanded", "search_seconds", "seconds", "error", "reason",
        "skua", "commit", "bound", "gap"}},
      {Kind::iceblox,
       {"won", "score", "coins", "lives_lost", "plans", "max_plan_seconds", "ticks", "rules", "seconds",
        "error", "skua", "commit"}}};
  const std::vector<const char*>& keys = columns.at(results.kind);
  AtomicFile file(path);
  file.write(fmt::format("{},agent,seed", subject_key(results.kind)));
  for (const char* key : keys) file.write(fmt::format(",{}", key));
  for (const Record& record : results.records) {
    const Json row = results.row(record);
    file.write(fmt::format("\n{},{},{}", csv_text(results.subjects[record.subject]),
                           csv_text(results.agents[record.agent].name), record.seed));
    for (const char* key : keys) file.write(',' + csv_cell(row, key));
  }
  file.write("\n");
  file.commit();
}

void write_page(const Results& results, const fs::path& path) {
  std::string tables;
  for (const Table& table : summarise(results)) tables += write_html(table);
  if (results.kind == Kind::plan) tables += "<h2>Tasks solved against time</h2>\n" + plot_solved(results);
  if (results.kind == Kind::novelty) tables += "<h2>Adaptation</h2>\n" + plot_adaptation(results);
  Json setting{{"kind", name(results.kind)}, {"agents", Json::array()}};
  for (const AgentRecord& agent : results.agents) setting["agents"].push_back(agent.name);
  std::vector<fs::path> folders;
  for (const fs::path& folder : results.folders)
    folders.push_back(fs::relative(fs::absolute(folder), fs::absolute(path).parent_path()));

  constexpr std::string_view kSubjects = "{{subjects}}";
  const std::string_view page = embedded::report_page();
  const std::size_t gap = page.find(kSubjects);
  AtomicFile file(path);
  file.write(fill_template(
      page.substr(0, gap),
      {{"description", escape_xml(describe(results))},
       {"tables", tables},
       {"setting", json_for_page(setting)},
       {"version",
        escape_xml(results.builds.empty() ? results.manifests[0].version
                                          : fmt::format("{}", fmt::join(results.builds, ", ")))}}));
  for (std::size_t subject = 0; subject < results.subjects.size(); ++subject)
    file.write((subject > 0 ? ",\n" : "") + json_for_page(subject_entry(results, subject, folders)));
  file.write(page.substr(gap + kSubjects.size()));
  file.commit();
}

}  // namespace skua::experiments
