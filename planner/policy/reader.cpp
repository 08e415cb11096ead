#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "planner/policy/formats.h"
#include "support/diagnostic.h"
#include "support/json.h"

namespace skua::policy {
namespace {

/// Where a key is, or else the top of the file.
SourcePosition place_of(const SourceFile& file, std::string_view key) {
  const std::size_t found = file.text.find(fmt::format("\"{}\"", key));
  return {static_cast<std::uint32_t>(found == std::string::npos ? 0 : found)};
}

Table read_head(const SourceFile& file, const Json& head) {
  const auto field = [&]<class Value>(const char* key, Value& value) {
    try {
      head.at(key).get_to(value);
    } catch (const Json::exception&) {
      throw InputError(file, place_of(file, key),
                       fmt::format("the policy's '{}' is missing, or of the wrong kind", key));
    }
  };
  if (!head.is_object() || !head.contains("format") || head["format"] != "skua policy")
    throw InputError(file, {}, "this is not a policy that 'skua policy' has written");
  double version = 0;
  field("version", version);
  if (version != kFormatVersion)
    throw InputError(file, place_of(file, "version"),
                     fmt::format("this policy has version {}, but this skua reads only version {}", version,
                                 kFormatVersion));
  Table table;
  std::vector<Json> fluents;
  field("domain", table.domain);
  field("problem", table.problem);
  if (head.contains("setting")) field("setting", table.setting);
  field("discrete", table.is_discrete);
  field("delta", table.delta);
  field("objective", table.objective);
  field("states", table.states);
  field("facts", table.facts);
  field("fluents", fluents);
  field("choices", table.choices);
  for (Json& fluent : fluents) {
    if (!fluent.is_object() || !fluent["name"].is_string() || !fluent["spacing"].is_number() ||
        fluent["spacing"] <= 0)
      throw InputError(file, place_of(file, "fluents"),
                       "each fluent needs a 'name', and a 'spacing' of more than 0");
    table.fluents.push_back({fluent["name"], fluent["spacing"]});
  }
  return table;
}

}  // namespace

// The keys may come in any order, so the rows are kept as plain numbers until it is known what those mean.
Table read_json(const SourceFile& file, const Budget& budget) {
  const auto bad_row = [&](std::size_t row, std::string_view cause) {
    return InputError(file, place_of(file, "rows"), fmt::format("row {} of the policy {}", row + 1, cause));
  };
  std::vector<double> cells;
  std::size_t rows = 0;
  BudgetPoller poller(budget);
  const Json head = parse_json(file, "rows", [&](const Json& row) {
    poller.tick();
    if (!row.is_array() || row.size() * rows != cells.size())
      throw bad_row(rows, "is not a list as long as the others");
    for (const Json& cell : row) {
      if (!cell.is_number() && !cell.is_null()) throw bad_row(rows, "has something other than numbers");
      cells.push_back(cell.is_null() ? kNoValue : cell.get<double>());
    }
    ++rows;
  });
  Table table = read_head(file, head);
  if (!head.contains("rows")) throw InputError(file, {}, "the policy has no 'rows'");
  const std::size_t facts = table.facts.size();
  const std::size_t width = facts + table.fluents.size() + 2;
  if (cells.size() != rows * width) throw bad_row(0, fmt::format("should have {} numbers", width));
  table.bits.resize(rows * table.fact_bytes());
  table.values.reserve(rows * table.fluents.size());
  for (std::size_t row = 0; row < rows; ++row) {
    const double* const cell = cells.data() + row * width;
    for (std::size_t fact = 0; fact < facts; ++fact) {
      if (cell[fact] != 0 && cell[fact] != 1) throw bad_row(row, "has a fact that is neither 0 nor 1");
      set_bit(&table.bits[row * table.fact_bytes()], fact, cell[fact] == 1);
    }
    table.values.insert(table.values.end(), cell + facts, cell + width - 2);
    const double choice = cell[width - 2];
    if (choice < 0 || choice >= static_cast<double>(table.choices.size()) || choice != std::floor(choice))
      throw bad_row(row, "has a choice that is not in 'choices'");
    table.rows.push_back(
        {static_cast<Choice>(choice), static_cast<float>(std::clamp(cell[width - 1], -3e38, 3e38))});
  }
  table.sort();
  return table;
}

}  // namespace skua::policy
