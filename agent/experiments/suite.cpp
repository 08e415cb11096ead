#include "agent/experiments/suite.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

/// Spreadsheets put quotes around some cells, and double those inside.
std::string unquoted(std::string_view cell) {
  const bool is_quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return is_quoted ? replace_all(cell.substr(1, cell.size() - 2), "\"\"", "\"") : std::string(cell);
}

}  // namespace

std::vector<SuiteTask> read_suite(const std::filesystem::path& path) {
  const SourcePtr file = load_source(path);
  const std::string_view text = file->text;
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  Words header;
  std::map<std::string, int> uses;
  std::vector<SuiteTask> tasks;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.size(), text.find('\n', start));
    const std::string_view line = text.substr(start, end - start);
    if (trim(line).empty() || line.starts_with('#')) continue;
    const auto refusal = [&](const std::string& message) {
      return InputError(*file, file->position_of(line), message);
    };
    const std::vector<std::string_view> cells = split(line, '\t');
    if (header.empty()) {
      for (const std::string_view cell : cells) header.push_back(lower_case(trim(unquoted(cell))));
      if (std::ranges::count(header, "domain") != 1 || std::ranges::count(header, "problem") != 1)
        throw refusal("expected the columns 'domain', 'problem' and 'options', parted by tabs");
      continue;
    }
    const auto cell = [&](std::string_view column) {
      const auto place = static_cast<std::size_t>(std::ranges::find(header, column) - header.begin());
      return place < std::min(header.size(), cells.size()) ? unquoted(cells[place]) : "";
    };
    if (cell("domain").empty() || cell("problem").empty())
      throw refusal("expected a domain and a problem, parted by a tab");
    const std::string best(trim(cell("best_known")));
    const std::optional<double> best_known = parse_number(best);
    if (!best.empty() && !(best_known && std::isfinite(*best_known)))
      throw refusal(fmt::format("best_known must be a number, with a point and no commas; not '{}'", best));
    const int use = ++uses[cell("problem")];
    try {
      tasks.push_back({cell("problem") + (use > 1 ? fmt::format(" #{}", use) : ""), folder / cell("domain"),
                       folder / cell("problem"), split_words(cell("options")), best_known});
    } catch (const std::invalid_argument& error) {
      throw refusal(error.what());
    }
  }
  if (tasks.empty()) throw InputError(*file, {}, "the suite lists no task");
  return tasks;
}

}  // namespace skua::experiments
