#include "planner/editor/data_options.h"

#include <nlohmann/json.hpp>

namespace skua::editor {

ReadOptions data_options_in(const Json& options) {
  const auto text_in = [](const Json& item) {
    return item.contains("text") ? std::optional(item.at("text").get<std::string>()) : std::nullopt;
  };
  ReadOptions read;
  if (!options.is_object()) return read;
  for (const Json& table : options.value("tables", Json::array()))
    read.tables.push_back(
        {table.at("function"), table.at("file"), table.value("linear", false), text_in(table)});
  for (const Json& sheet : options.value("data", Json::array()))
    read.data.push_back(
        {sheet.value("name", ""), sheet.at("file"), sheet.value("symmetric", false), text_in(sheet)});
  read.defaults = options.value("defaults", read.defaults);
  return read;
}

}  // namespace skua::editor
