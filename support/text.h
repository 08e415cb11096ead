#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skua {

/// ASCII only, so the result does not depend on the locale.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// At least one part, each trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole of `text` as a finite number, in any locale.
std::optional<double> parse_number(std::string_view text);

/// The shortest decimal without an exponent that reads back as exactly `value`.
std::string plain_decimal(double value, int min_decimals = 0);

/// For people to read: rounding noise is hidden, and there is no exponent.
std::string rounded_decimal(double value);

/// "; did you mean 'x'?" if one of `known` is close to `name`, otherwise nothing.
std::string suggestion(std::string_view name, std::span<const std::string> known);

/// The place of `name` among `known`. Throws std::invalid_argument, which lists them.
std::size_t place_among(std::string_view name, std::span<const std::string> known);

/// "1 pig", "2 pigs".
std::string counted(std::size_t count, std::string_view noun);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Replaces each `{{name}}` with its text. What is put in is not looked at again.
std::string fill_template(std::string_view text,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> fields);

std::string escape_xml(std::string_view text);

/// Quoted where CSV needs it, and never read as a formula by a spreadsheet.
std::string csv_text(std::string_view text);

}  // namespace skua
