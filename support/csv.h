#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostic.h"
#include "support/source_file.h"

namespace skua {

struct CsvCell {
  std::string text;  ///< Without its quotes and the space around it.
  SourcePosition position;
};

using CsvRow = std::vector<CsvCell>;

/// A sheet as people and spreadsheets save it: with commas, semicolons or tabs between the cells, or whatever
/// a first line `sep=X` names. Blank rows and columns, lines that start with `#` and titles above the heading
/// are left out.
class Csv {
 public:
  /// Throws InputError if the file is empty, a quote is not closed, or a row is wider than the heading.
  explicit Csv(SourcePtr source);

  const SourceFile& file() const { return *source_; }
  /// The first row, up to its last cell that is not blank.
  const CsvRow& heading() const { return heading_; }
  /// The other rows, each exactly as wide as the heading.
  const std::vector<CsvRow>& rows() const { return rows_; }

  /// Whether `number` would read the cell or call it ambiguous.
  bool is_number(const CsvCell& cell) const;
  /// With a decimal point or a decimal comma, and perhaps marks between the thousands. Throws InputError if
  /// the cell is no number, or if it is like `1,234` and the rest of the file does not show what that means.
  double number(const CsvCell& cell) const;
  /// The same, but nothing if the cell is blank or says that it has no value, as `NA` and `-` do.
  std::optional<double> optional_number(const CsvCell& cell) const;

  /// `FILE:LINE:COLUMN: error: message`, to be thrown.
  InputError error(const CsvCell& cell, std::string message) const;

 private:
  SourcePtr source_;
  char separator_ = ',';
  bool shows_decimal_point_ = false;
  bool shows_decimal_comma_ = false;
  CsvRow heading_;
  std::vector<CsvRow> rows_;
};

}  // namespace skua
