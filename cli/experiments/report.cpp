#include "agent/experiments/report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/summary.h"
#include "cli/console.h"
#include "cli/experiments/commands.h"
#include "support/atomic_write.h"

namespace skua::cli {
namespace {

namespace fs = std::filesystem;
using namespace experiments;

void list_failures(const Results& results) {
  constexpr int kMostListed = 5;
  int listed = 0;
  for (const Record& record : results.records) {
    if (!record.failed || ++listed > kMostListed) continue;
    print_message(fmt::format("Failed: {} by {}: {}\n", results.subjects[record.subject],
                              results.agents[record.agent].name, results.row(record).value("error", "")));
  }
  if (listed > kMostListed) print_message(fmt::format("... and {} more.\n", listed - kMostListed));
}

}  // namespace

std::pair<Json, std::string> write_report(const ReportArguments& arguments) {
  const Results results({arguments.folders.begin(), arguments.folders.end()}, arguments.time_limit);
  const fs::path page =
      arguments.page.empty() ? results.folders.front() / "report.html" : fs::path(arguments.page);
  const fs::path csv = arguments.page.empty() ? results.folders.front() / "results.csv"
                                              : fs::path(page).replace_extension(".csv");
  if (csv == page) throw std::invalid_argument("-o names the page; the CSV file is written beside it");
  write_page(results, page);
  write_csv(results, csv);
  if (results.kind == Kind::plan && arguments.page.empty())
    write_atomically(results.folders.front() / "solved.svg", plot_solved(results));
  if (results.kind == Kind::novelty) {
    write_atomically(arguments.page.empty() ? results.folders.front() / "novelty.json"
                                            : fs::path(page).replace_extension(".novelty.json"),
                     json_text(novelty_measures(results)) + '\n');
    if (arguments.page.empty())
      write_atomically(results.folders.front() / "adaptation.svg", plot_adaptation(results));
  }
  list_failures(results);
  if (results.builds.size() > 1)
    print_message(fmt::format("warning: the rows were made by different builds of skua: {}\n",
                              fmt::join(results.builds, ", ")));

  Json tables = Json::object();
  std::string text = describe(results) + '\n';
  for (const Table& table : summarise(results)) {
    tables[table.title] = table.rows;
    text += '\n' + write_text(table);
  }
  return {Json{{"runs", results.records.size()},
               {"failed", std::ranges::count(results.records, true, &Record::failed)},
               {"won_unplayed", std::ranges::count(results.records, true, &Record::is_unplayed)},
               {"builds", results.builds},
               {"report", page.string()},
               {"csv", csv.string()},
               {"tables", tables}},
          fmt::format("{}\nWrote {} and {}\n", text, page.string(), csv.string())};
}

ExitStatus run_report(const ReportArguments& arguments, const std::stop_token& /*stop*/) {
  const auto [object, text] = write_report(arguments);
  print_result(arguments.json, object, text);
  return ExitStatus::success;
}

void add_report_command(Command& root) {
  root.add("report", "Merge the folders of batches into a table, a CSV file and a page",
           "skua report birds-results --time-limit 60 -o within-a-minute.html", run_report,
           [](Command& command, ReportArguments& arguments) {
             command.texts("DIR", "", arguments.folders, "Folders that skua batch has written").required();
             command.output("-o,--output", "FILE.html", arguments.page,
                            "The page, with FILE.csv and, of trials, FILE.novelty.json beside it (default: "
                            "in the first folder, in place of its own report, tables and plots)");
             command.number(
                 "--time-limit", "S", arguments.time_limit, 0, 1e9,
                 "Count only what was done within this much thinking time for a level or task. The "
                 "Hydra paper allows 60");
           });
}

}  // namespace skua::cli
