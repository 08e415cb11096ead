#include "support/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include <fmt/ranges.h>

#include "support/platform/decimal.h"

namespace skua {
namespace {

// Swapping two neighbours is the commonest slip, so it counts as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], older[j - 2] + 1);
      }
    }
    older.swap(previous);
    previous.swap(current);
  }
  return previous[b.size()];
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\r\f\v";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const std::optional<double> value = read_decimal(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string plain_decimal(double value, int min_decimals) {
  std::array<char, 400> digits{};  // The longest double takes 327 characters.
  const double without_negative_zero = value + 0.0;
  char* end =
      std::to_chars(digits.begin(), digits.end(), without_negative_zero, std::chars_format::fixed).ptr;
  std::string text(digits.data(), end);
  if (min_decimals == 0) return text;
  if (text.find('.') == std::string::npos) text += '.';
  const auto decimals = static_cast<int>(text.size() - text.find('.') - 1);
  return text.append(static_cast<std::size_t>(std::max(0, min_decimals - decimals)), '0');
}

std::string rounded_decimal(double value) {
  if (!std::isfinite(value)) return "undefined";
  // A time in Unix seconds keeps its fraction.
  const int digits = std::abs(value) < 1e7 ? 10 : 14;
  return plain_decimal(parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value));
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t kLongestName = 100;
  if (name.size() > kLongestName) return "";
  const std::string wanted = lower_case(name);
  const std::string* nearest = nullptr;
  std::size_t best = name.size() < 2 ? 1 : std::max<std::size_t>(1, name.size() / 3) + 1;
  for (const std::string& candidate : known) {
    if (candidate.size() >= name.size() + best) continue;
    const std::size_t distance = edit_distance(wanted, lower_case(candidate));
    if (distance < best) {
      best = distance;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? fmt::format("; did you mean '{}'?", *nearest) : "";
}

std::size_t place_among(std::string_view name, std::span<const std::string> known) {
  const auto found = std::ranges::find(known, name);
  if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
  throw std::invalid_argument(
      fmt::format("'{}' is not one of {}{}", name, fmt::join(known, ", "), suggestion(name, known)));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
  }
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = 0; (found = text.find(from)) != std::string_view::npos;
       text.remove_prefix(found + from.size()))
    result.append(text.substr(0, found)).append(to);
  return result.append(text);
}

std::string fill_template(std::string_view text,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
  std::string result;
  for (std::size_t open = 0; (open = text.find("{{")) != std::string_view::npos;) {
    result += text.substr(0, open);
    text.remove_prefix(open + 2);
    const std::string_view name = text.substr(0, text.find("}}"));
    const auto* field = std::ranges::find_if(fields, [&](const auto& known) { return known.first == name; });
    result += field == fields.end() ? "{{" : field->second;
    if (field != fields.end()) text.remove_prefix(std::min(text.size(), name.size() + 2));
  }
  return result.append(text);
}

std::string escape_xml(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case '"':
        result += "&quot;";
        break;
      default:
        result += letter;
    }
  }
  return result;
}

std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",\"\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace skua
