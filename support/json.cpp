#include "support/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua {

namespace {

/// The library copies a value by recursion, and looks for each new key among all before it.
void check_limits(const SourceFile& file) {
  constexpr std::size_t kMaxDepth = 100;
  constexpr std::size_t kMaxKeys = 1000;
  std::vector<std::size_t> keys;
  bool is_in_string = false;
  for (std::uint32_t i = 0; i < file.text.size(); ++i) {
    const char letter = file.text[i];
    if (letter == '"') is_in_string = !is_in_string;
    if (is_in_string) {
      i += letter == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      keys.push_back(0);
      if (keys.size() > kMaxDepth)
        throw InputError(file, {i}, fmt::format("the JSON is nested deeper than the limit of {}", kMaxDepth));
    } else if (!keys.empty() && (letter == ']' || letter == '}')) {
      keys.pop_back();
    } else if (!keys.empty() && letter == ':' && ++keys.back() > kMaxKeys) {
      throw InputError(file, {i}, fmt::format("this object has more keys than the limit of {}", kMaxKeys));
    }
  }
}

Json parse_with(const SourceFile& file, const Json::parser_callback_t& callback) {
  check_limits(file);
  const auto cause = [](std::string_view what, std::string_view after) {
    return std::string(what.substr(what.find(after) + after.size(), 200));
  };
  try {
    return Json::parse(file.text, callback);
  } catch (const Json::parse_error& error) {
    const std::size_t offset = std::min(file.text.size(), error.byte - std::min<std::size_t>(error.byte, 1));
    throw InputError(file, {static_cast<std::uint32_t>(offset)},
                     "this is not JSON: " + cause(error.what(), ": "));
  } catch (const Json::exception& error) {
    throw InputError(file, {}, "this is not JSON: " + cause(error.what(), "] "));
  }
}

}  // namespace

Json parse_json(const SourceFile& file) {
  return parse_with(file, nullptr);
}

Json parse_json(const SourceFile& file, std::string_view key, const std::function<void(const Json&)>& take) {
  using Event = Json::parse_event_t;
  bool is_inside = false;
  return parse_with(file, [&](int depth, Event event, const Json& parsed) {
    if (depth == 1 && event == Event::key) is_inside = parsed.get_ref<const std::string&>() == key;
    if (!is_inside || depth != 2 ||
        (event != Event::array_end && event != Event::object_end && event != Event::value))
      return true;
    take(parsed);
    return false;
  });
}

Json parse_json_or_null(std::string text) {
  try {
    return parse_json({"", std::move(text)});
  } catch (const InputError&) {
    return nullptr;
  }
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_for_page(const Json& value) {
  return replace_all(json_text(value), "<", "\\u003c");
}

}  // namespace skua
