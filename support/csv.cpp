#include "support/csv.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "support/text.h"

namespace skua {
namespace {

/// Short rows are filled up, so a small file could otherwise take any amount of memory.
constexpr std::size_t kMaxCells = 20'000'000;

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

std::string_view after_first_line(std::string_view text) {
  return text.substr(std::min(text.size(), first_line(text).size() + 1));
}

/// Whether `mark` stands between two cells of the line. A tab that only lines up columns does not.
bool separates(std::string_view line, char mark) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') is_quoted = !is_quoted;
    if (is_quoted || line[i] != mark) continue;
    if (mark != '\t') return true;
    const std::string_view before = trim(line.substr(0, i));
    const std::string_view after = trim(line.substr(i));
    return !before.empty() && !after.empty() && !before.ends_with(',') && !before.ends_with(';') &&
           !after.starts_with(',') && !after.starts_with(';');
  }
  return false;
}

/// Commas come last, since they are also decimal marks.
char likely_separator(std::string_view text) {
  constexpr std::size_t kSampleLines = 50;
  std::vector<std::string_view> lines;
  for (; !text.empty() && lines.size() < kSampleLines; text = after_first_line(text)) {
    const std::string_view line = trim(first_line(text));
    if (!line.starts_with('#') && line.find_first_of("\t;|,") != std::string_view::npos)
      lines.push_back(line);
  }
  for (const char mark : {'\t', ';', '|'}) {
    const auto count = std::ranges::count_if(lines, [&](auto line) { return separates(line, mark); });
    if (2 * static_cast<std::size_t>(count) > lines.size()) return mark;
  }
  return ',';
}

/// Takes one cell from the front of `rest`, and leaves the separator or line end that follows it.
CsvCell take_cell(const SourceFile& file, std::string_view& rest, char separator) {
  while (!rest.empty() && rest[0] != separator && (rest[0] == ' ' || rest[0] == '\t')) rest.remove_prefix(1);
  CsvCell cell{{}, file.position_of(rest)};
  // Two quoted parts in a row are one, with a quote between them.
  for (bool is_first = true; rest.starts_with('"'); is_first = false) {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) throw InputError(file, cell.position, "this quote is never closed");
    cell.text.append(is_first ? "" : "\"").append(rest.substr(1, close - 1));
    rest.remove_prefix(close + 1);
  }
  const std::array<char, 2> ends = {separator, '\n'};
  const std::string_view plain = rest.substr(0, rest.find_first_of(ends.data(), 0, ends.size()));
  rest.remove_prefix(plain.size());
  cell.text = std::string(trim(cell.text.append(plain)));
  // An apostrophe keeps a spreadsheet from reading a formula, and is no part of the text.
  if (cell.text.starts_with('\'') && cell.text.find_first_of("=+-@") == 1) cell.text.erase(0, 1);
  return cell;
}

std::size_t filled_width(const CsvRow& row) {
  std::size_t width = row.size();
  while (width > 0 && row[width - 1].text.empty()) --width;
  return width;
}

std::vector<CsvRow> take_rows(const SourceFile& file, std::string_view rest, char separator) {
  std::vector<CsvRow> rows;
  for (std::size_t cells = 0; !rest.empty(); rest = after_first_line(rest)) {
    if (rest.starts_with('#') && !rest.substr(1).starts_with(separator)) continue;
    CsvRow row{take_cell(file, rest, separator)};
    for (++cells; rest.starts_with(separator) && cells <= kMaxCells; ++cells) {
      rest.remove_prefix(1);
      row.push_back(take_cell(file, rest, separator));
    }
    if (cells > kMaxCells)
      throw InputError(file, row[0].position, fmt::format("the file has more than {} cells", kMaxCells));
    if (filled_width(row) > 0) rows.push_back(std::move(row));
  }
  return rows;
}

/// A title is one cell of text in a row of its own, above rows that have several cells.
void drop_titles(std::vector<CsvRow>& rows) {
  const auto heading = std::ranges::find_if(
      rows, [](const CsvRow& row) { return filled_width(row) > 1 || parse_number(row[0].text); });
  const auto wide = std::count_if(heading, rows.end(), [](const CsvRow& row) { return row.size() > 1; });
  if (wide > 1 && 2 * wide > rows.end() - heading && filled_width(*heading) > 1)
    rows.erase(rows.begin(), heading);
}

/// A margin, or a gap between the columns.
void drop_blank_columns(std::vector<CsvRow>& rows) {
  std::vector<bool> is_used;
  for (const CsvRow& row : rows) {
    is_used.resize(std::max(is_used.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) is_used[i] = is_used[i] || !row[i].text.empty();
  }
  for (CsvRow& row : rows) {
    CsvRow kept;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (is_used[i]) kept.push_back(std::move(row[i]));
    }
    row = std::move(kept);
  }
}

/// The number that `text` is if `decimal` is its decimal mark. Other marks must then stand between thousands.
std::optional<double> number_with(std::string_view written, char decimal) {
  std::string text(written);
  for (const auto& [from, to] : {std::pair{"\u2212", "-"}, {"\u202F", " "}, {"\u2019", "'"}})
    if (text.find(from) != std::string::npos) text = replace_all(text, from, to);
  const std::size_t first = text.find_first_not_of("+-");
  if (first == std::string::npos) return std::nullopt;
  const char* const marks = decimal == '.' ? ", '" : ". '";
  std::size_t end = std::min(text.find(decimal), text.size());
  if (end < text.size()) text[end] = '.';
  if (text.find_first_of(marks) < end) {
    if (text[first] == '0') return std::nullopt;
    for (; end > first + 4 && text.find_last_of(marks, end - 1) == end - 4; end -= 4) text.erase(end - 4, 1);
    if (end > first + 3 || text.find_first_of(marks) < end) return std::nullopt;
  }
  return parse_number(text);
}

}  // namespace

Csv::Csv(SourcePtr source) : source_(std::move(source)) {
  std::string_view text = source_->text;
  const std::string top = lower_case(replace_all(first_line(text).substr(0, 8), "\"", ""));
  if (top.starts_with("sep=") && top.size() > 4) {
    separator_ = top[4];
    text = after_first_line(text);
  } else {
    separator_ = likely_separator(text);
  }
  rows_ = take_rows(*source_, text, separator_);
  if (rows_.empty()) throw InputError(*source_, {}, "the file is empty");
  drop_blank_columns(rows_);
  drop_titles(rows_);
  const std::size_t width = filled_width(rows_[0]);
  if (width * rows_.size() > kMaxCells)
    throw InputError(*source_, {}, fmt::format("the file has more than {} cells", kMaxCells));
  for (CsvRow& row : rows_) {
    if (const std::size_t filled = filled_width(row); filled > width)
      throw error(
          row[width],
          fmt::format("this row has {}, but the heading has {}{}", counted(filled, "cell"), width,
                      separator_ == ',' ? "; a number with a comma in it needs quotes around it" : ""));
    row.resize(width, CsvCell{{}, row.back().position});
    for (const CsvCell& cell : row) {
      if (cell.text.find_first_of(".,") == std::string::npos) continue;
      const bool reads_with_point = number_with(cell.text, '.').has_value();
      const bool reads_with_comma = number_with(cell.text, ',').has_value();
      shows_decimal_point_ |= reads_with_point && !reads_with_comma;
      shows_decimal_comma_ |= reads_with_comma && !reads_with_point;
    }
  }
  heading_ = std::move(rows_[0]);
  rows_.erase(rows_.begin());
}

bool Csv::is_number(const CsvCell& cell) const {
  return number_with(cell.text, '.') || number_with(cell.text, ',');
}

double Csv::number(const CsvCell& cell) const {
  const std::optional<double> with_point = number_with(cell.text, '.');
  const std::optional<double> with_comma = number_with(cell.text, ',');
  if (!with_point || !with_comma || *with_point == *with_comma) {
    if (const std::optional<double> value = with_point ? with_point : with_comma) return *value;
    throw error(cell, cell.text.empty() ? "this cell is blank, and should hold a number"
                                        : fmt::format("'{}' is not a number", cell.text));
  }
  const bool has_point = cell.text.find('.') != std::string::npos;
  if (has_point && separator_ == ',') return *with_point;
  if (shows_decimal_point_ != shows_decimal_comma_) return shows_decimal_point_ ? *with_point : *with_comma;
  // Semicolons are the separator of the countries that write decimal commas.
  if (!shows_decimal_point_ && has_point != (separator_ == ';')) return has_point ? *with_point : *with_comma;
  const double small = has_point ? *with_point : *with_comma;
  const double large = has_point ? *with_comma : *with_point;
  throw error(cell, fmt::format("'{}' may mean {} or {}; write it as {}0 or {}", cell.text,
                                plain_decimal(small), plain_decimal(large), cell.text, plain_decimal(large)));
}

std::optional<double> Csv::optional_number(const CsvCell& cell) const {
  constexpr std::array<std::string_view, 10> kNoValue = {"",    "-",    "\u2013", "\u2014", "na",
                                                         "n/a", "#n/a", "nan",    "null",   "none"};
  if (std::ranges::find(kNoValue, lower_case(cell.text)) != kNoValue.end()) return std::nullopt;
  return number(cell);
}

InputError Csv::error(const CsvCell& cell, std::string message) const {
  return {*source_, cell.position, std::move(message)};
}

}  // namespace skua
