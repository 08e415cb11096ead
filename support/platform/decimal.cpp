#include "support/platform/decimal.h"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace skua {

std::optional<double> read_decimal(std::string_view text) {
#ifdef __cpp_lib_to_chars
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
#else
  // Unlike from_chars, strtod takes spaces, a plus and hexadecimals.
  if (text.empty() || text.starts_with('+') ||
      text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string whole(text);
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(whole.c_str(), &end);
  if (*end != '\0' || (errno == ERANGE && (value == 0 || std::isinf(value)))) return std::nullopt;
#endif
  return value;
}

}  // namespace skua
