// The commands that make or convert levels.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/hydra/model.h"
#include "agent/birds/skua/model.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "physics/birds/view/drawing.h"
#include "physics/birds/view/state_json.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/text.h"

namespace skua::cli {
namespace {

struct SettledLevel {
  SettledLevel(const SourceFile& file, const ExportArguments& arguments, const std::stop_token& stop)
      : level(birds::read_level(file)),
        rules(choose_rules(arguments, birds::weigh_rules(level))),
        game(level, rules, stop) {}

  birds::Level level;
  birds::Rules rules;
  birds::Game game;
};

std::pair<birds::Scene, birds::Rules> load_scene(const ExportArguments& arguments,
                                                 const std::stop_token& stop) {
  const SourcePtr file = load_source(arguments.level);
  if (!trim(file->text).starts_with('[') && !trim(file->text).starts_with('{')) {
    const SettledLevel settled(*file, arguments, stop);
    return {settled.game.world().scene(), settled.rules};
  }
  const birds::Sighting sighting =
      birds::read_state(*file, arguments.rules.empty() ? nullptr : &birds::rules_named(arguments.rules));
  print_diagnostics(sighting.warnings);
  if (birds::bird_queue(sighting.scene).empty())
    throw InputError(*file, {}, "the scene has no bird in or behind the slingshot");
  return {sighting.scene, choose_rules(arguments, {sighting.rules, true})};
}

ExitStatus write_output(const ExportArguments& arguments, const birds::Rules& rules,
                        const std::string& content) {
  write_atomically(arguments.output, content);
  if (arguments.json) print_json({{"file", arguments.output}, {"rules", rules.name}});
  return ExitStatus::success;
}

}  // namespace

ExitStatus run_birds_pddl(const ExportArguments& arguments, const std::stop_token& stop) {
  const auto [scene, rules] = load_scene(arguments, stop);
  const bool is_detailed = arguments.agent == "skua";
  if (!is_detailed && arguments.form == birds::ProblemForm::any_harm)
    throw std::invalid_argument("only the skua agent has the stage any-harm: add --agent skua");
  const pddl::Task task =
      is_detailed
          ? birds::detailed::to_task({scene, rules, birds::influences_in(scene, rules)}, arguments.form)
          : birds::to_task(scene, rules, arguments.form);
  export_task(is_detailed ? birds::detailed::domain_text() : birds::domain_text(), task, arguments.output,
              arguments.json, {{"stage", name(arguments.form)}, {"rules", rules.name}});
  return ExitStatus::success;
}

ExitStatus run_birds_scene(const ExportArguments& arguments, const std::stop_token& stop) {
  const SettledLevel settled(*load_source(arguments.level), arguments, stop);
  const birds::Camera camera = settled.level.camera.value_or(birds::Camera{});
  Random noise(arguments.seed);
  return write_output(
      arguments, settled.rules,
      birds::write_state(birds::observe(settled.game.world().scene(), camera, arguments.observation, noise),
                         {camera}) +
          '\n');
}

ExitStatus run_birds_show(const ExportArguments& arguments, const std::stop_token& stop) {
  const SettledLevel settled(*load_source(arguments.level), arguments, stop);
  return write_output(arguments, settled.rules, birds::draw_world(settled.game.world()));
}

ExitStatus run_birds_generate(const GenerateArguments& arguments, const std::stop_token& stop) {
  const birds::Rules& rules =
      arguments.rules.empty() ? birds::anu_rules() : birds::rules_named(arguments.rules);
  birds::GeneratorOptions options = arguments.options;
  options.seed = arguments.seed;
  if (!arguments.won_by.empty()) {
    options.keep = [&](const birds::Level& level) {
      return birds::play(level, rules, *birds::make_agent(arguments.won_by, rules), {.stop = stop}).won;
    };
  }
  make_folder(arguments.folder);
  ProgressLine progress;
  std::vector<std::string> files;
  for (std::size_t number = 1; number <= arguments.count; ++number) {
    progress.show(fmt::format("Level {} of {}", number, arguments.count));
    files.push_back((std::filesystem::path(arguments.folder) / fmt::format("level-{}.xml", number)).string());
    write_atomically(files.back(), birds::write_level(birds::generate_level(options, rules, number, stop)));
  }
  progress.clear();
  print_result(arguments.json, {{"levels", files}, {"rules", rules.name}},
               fmt::format("Wrote {} to {}\n", counted(files.size(), "level"), arguments.folder));
  return ExitStatus::success;
}

}  // namespace skua::cli
