#include "support/json.h"

#include <nlohmann/json.hpp>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua {

Json parse_json(const SourceFile& file) {
  constexpr int kMaxJsonDepth = 100;
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxJsonDepth) throw InputError(file, {}, "the JSON is nested deeper than the limit of 100");
    return true;
  };
  const auto cause = [](std::string_view what, std::string_view after) {
    return std::string(what.substr(what.find(after) + after.size(), 200));
  };
  try {
    return Json::parse(file.text, limit_depth);
  } catch (const Json::parse_error& error) {
    const std::size_t offset = std::min(file.text.size(), error.byte - std::min<std::size_t>(error.byte, 1));
    throw InputError(file, {static_cast<std::uint32_t>(offset)},
                     "this is not JSON: " + cause(error.what(), ": "));
  } catch (const Json::exception& error) {
    throw InputError(file, {}, "this is not JSON: " + cause(error.what(), "] "));
  }
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_for_page(const Json& value) {
  return replace_all(json_text(value), "<", "\\u003c");
}

}  // namespace skua
