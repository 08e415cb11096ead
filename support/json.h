#pragma once

#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "support/source_file.h"

namespace skua {

using Json = nlohmann::ordered_json;

/// Throws InputError, with the place.
Json parse_json(const SourceFile& file);
/// For a file too large to hold as JSON values. Each item of the top object's list `key` goes to `take`, and
/// is left out of the result.
Json parse_json(const SourceFile& file, std::string_view key, const std::function<void(const Json&)>& take);
Json parse_json_or_null(std::string text);

/// On one line. Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& value);
/// The same, made safe to stand inside a <script> element.
std::string json_for_page(const Json& value);

}  // namespace skua
