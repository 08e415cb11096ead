#include "agent/experiments/suite.h"

#include <algorithm>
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

/// `Best Known`, `best-known` and `BestKnown` all head the column `best_known`.
std::string letters_of(std::string_view heading) {
  std::string letters = lower_case(heading);
  std::erase_if(
      letters, [](char letter) { return std::string_view(" _-.\"").find(letter) != std::string_view::npos; });
  return letters;
}

class SuiteReader {
 public:
  SuiteReader(const std::filesystem::path& path, Diagnostics& warnings)
      : file_(load_source(path)),
        folder_(std::filesystem::absolute(path).parent_path()),
        warnings_(warnings) {}

  std::vector<SuiteTask> read() {
    std::vector<std::string_view> lines;
    for (std::string_view rest = file_->text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      if (!trim(line).empty() && !line.starts_with('#')) lines.push_back(line);
    }
    if (lines.empty()) fail(file_->text, "the suite lists no task");
    const auto header = std::ranges::find_if(lines, is_header);
    if (header == lines.end())
      fail(lines.front(), "expected the columns 'domain', 'problem' and 'options', parted by tabs");
    if (header != lines.begin())
      warn(lines.front(), "what stands above the names of the columns is not read");
    read_header(*header);
    std::vector<SuiteTask> tasks;
    for (auto line = header + 1; line != lines.end(); ++line) {
      // Suites that were joined repeat their header, perhaps with other columns.
      is_header(*line) ? read_header(*line) : tasks.push_back(read_task(*line));
    }
    if (tasks.empty()) fail(file_->text, "the suite lists no task");
    return tasks;
  }

 private:
  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(*file_, file_->position_of(where), std::move(message));
  }

  void warn(std::string_view where, std::string message) {
    warnings_.warning(*file_, file_->position_of(where), std::move(message));
  }

  static bool is_header(std::string_view line) {
    const std::vector<std::string_view> cells = split(line, '\t');
    return std::ranges::count(cells, "domain", letters_of) > 0 &&
           std::ranges::count(cells, "problem", letters_of) > 0;
  }

  void read_header(std::string_view line) {
    const Words known{"domain", "problem", "options", "best_known"};
    header_.clear();
    for (const std::string_view cell : split(line, '\t')) {
      const auto column = std::ranges::find(known, letters_of(cell), letters_of);
      if (column != known.end() && std::ranges::count(header_, *column) > 0)
        fail(cell, fmt::format("there are two columns '{}'", *column));
      if (column == known.end() && !cell.empty())
        warn(cell,
             fmt::format("the column '{}' is not read{}", unquoted(cell), suggestion(unquoted(cell), known)));
      header_.push_back(column != known.end() ? *column : std::string(cell));
    }
  }

  SuiteTask read_task(std::string_view line) {
    const std::vector<std::string_view> cells = split(line, '\t');
    std::map<std::string, std::string> row;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      if (place < header_.size() && !header_[place].empty()) {
        row[header_[place]] = unquoted(cells[place]);
      } else if (!cells[place].empty()) {
        warn(cells[place], "this cell is in no named column, so it is not read");
      }
    }
    const std::string& problem = row["problem"];
    if (row["domain"].empty() || problem.empty())
      fail(line, "expected a domain and a problem, parted by a tab");
    const std::string_view best = trim(row["best_known"]);
    const std::optional<double> best_known = parse_number(best);
    if (!best.empty() && !best_known)
      fail(line, fmt::format("best_known must be a number, with a point and no commas; not '{}'", best));
    const int use = ++uses_[problem];
    try {
      return {problem + (use > 1 ? fmt::format(" #{}", use) : ""), (folder_ / row["domain"]).string(),
              (folder_ / problem).string(), split_words(row["options"]), best_known};
    } catch (const std::invalid_argument& error) {
      fail(line, error.what());
    }
  }

  SourcePtr file_;
  std::filesystem::path folder_;
  Diagnostics& warnings_;
  Words header_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::vector<SuiteTask> read_suite(const std::filesystem::path& path, Diagnostics* warnings) {
  Diagnostics unheard;
  return SuiteReader(path, warnings != nullptr ? *warnings : unheard).read();
}

}  // namespace skua::experiments
