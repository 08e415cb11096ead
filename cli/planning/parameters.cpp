#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/commands.h"
#include "support/text.h"

namespace skua::cli {

ExitStatus run_parameters(const CommonArguments& arguments, const std::stop_token& /*stop*/) {
  Json listed = Json::array();
  std::string text;
  for (const auto& [name, usual, least, most, help] : parameters()) {
    listed.push_back({{"name", name}, {"default", usual}, {"least", least}, {"most", most}, {"help", help}});
    text += fmt::format("{:22}{:8}{}\n", name, plain_decimal(usual), help);
  }
  print_result(arguments.json, {{"parameters", listed}}, text);
  return ExitStatus::success;
}

}  // namespace skua::cli
