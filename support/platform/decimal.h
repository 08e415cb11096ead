#pragma once

#include <optional>
#include <string_view>

namespace skua {

/// The whole text as std::from_chars reads a double, also where the standard library lacks that.
std::optional<double> read_decimal(std::string_view text);

}  // namespace skua
