#include "tests/fuzz/readers.h"

#include <map>
#include <thread>

#include "agent/birds/aiming.h"
#include "agent/birds/hydra/model.h"
#include "agent/birds/rebuild.h"
#include "agent/birds/skua/model.h"
#include "agent/iceblox/agent.h"
#include "physics/birds/server/conversation.h"
#include "physics/birds/view/state_json.h"
#include "planner/library/lint.h"
#include "planner/pddl/reader.h"
#include "planner/solver/solver.h"
#include "planner/trace/writers.h"
#include "planner/validate/validator.h"

namespace skua::testing {
namespace {

Budget brief() {
  return Budget({Seconds(0.02)});
}

/// A domain, and from its second `(define` a problem.
void feed_pddl(std::string_view bytes) {
  const std::size_t second = std::min(bytes.size(), bytes.find("(define", 8));
  Diagnostics diagnostics;
  const auto dialect = bytes.size() % 3 == 0 ? pddl::Dialect::lenient : pddl::Dialect::standard;
  const pddl::Task task =
      pddl::read_task(make_source("d", bytes.substr(0, second)), make_source("p", bytes.substr(second)),
                      diagnostics, Budget(), dialect);
  library::lint_domain(task, diagnostics);
  const auto kind =
      bytes.size() % 4 == 0 ? pddl::TimeModel::Kind::discrete : pddl::TimeModel::Kind::continuous;
  solver::solve(task, {.time = {kind}, .threads = 1}, brief());
}

void feed_plan(std::string_view bytes) {
  static const pddl::Task task = [] {
    Diagnostics diagnostics;
    return pddl::read_task(load_source(SKUA_SOURCE_DIR "/domains/lock/domain.pddl"),
                           load_source(SKUA_SOURCE_DIR "/domains/lock/problem.pddl"), diagnostics);
  }();
  validation::Trace trace;
  validation::validate(task, pddl::read_plan(task, *make_source("plan", bytes)), {}, &trace, brief());
  validation::write_svg(trace, "plan");
}

void feed_level(std::string_view bytes) {
  const birds::Level level = birds::read_level(*make_source("level", bytes));
  birds::World world(level, birds::infer_rules(level));
  world.launch(20);
  world.step();
  birds::build(birds::sketch_of(world.scene(), world.rules()), world.rules());
  birds::to_task(world.scene(), world.rules(), birds::ProblemForm::full);
}

void feed_scene(std::string_view bytes) {
  const birds::Sighting sighting = birds::read_state(*make_source("scene", bytes));
  if (birds::bird_queue(sighting.scene).empty()) return;
  birds::build(birds::sketch_of(sighting.scene, *sighting.rules), *sighting.rules);
  birds::detailed::to_task({sighting.scene, *sighting.rules}, birds::ProblemForm::single_shot);
}

void feed_iceblox(std::string_view bytes) {
  iceblox::Game game(iceblox::read_level(*make_source("level", bytes)),
                     bytes.size() % 2 == 0 ? iceblox::kPaperRules : iceblox::kAppletRules, 1, 0);
  iceblox::Agent agent(loop::Pace::lockstep);
  for (int i = 0; i < 60 && !game.is_over(); ++i) game.tick(agent.choose_key(game.situation()));
}

void feed_protocol(std::string_view bytes) {
  static net::Listener listener("127.0.0.1", 0);
  static const birds::Level level{
      1, {birds::BirdKind::blue}, {-6, -2.5}, {{{birds::Category::pig}, {0, -3.28}}}};
  birds::ServerOptions options{{{"level", level, &birds::anu_rules()}},
                               static_cast<birds::Dialect>(bytes.size() % birds::kDialectNames.size())};
  options.evaluation = {.trials = bytes.size() % 2, .training = {0}, .tests = {{0}}, .asks_every = 3};
  birds::Seats seats;
  net::Connection client = net::Connection::open("127.0.0.1", listener.port());
  // No message starts with the padding, so the conversation ends.
  client.write(std::string(bytes) + std::string(64, '\xFF'));
  net::Connection server = listener.accept({});
  server.patience = Seconds(0.01);
  birds::converse(server, birds::Role::player, {options, seats, [](std::string_view /*line*/) {}, [] {}, {}});
}

}  // namespace

bool feed(std::string_view reader, std::string_view bytes) {
  static const std::map<std::string_view, void (*)(std::string_view)> readers{
      {"pddl", feed_pddl},   {"plan", feed_plan},       {"level", feed_level},
      {"scene", feed_scene}, {"iceblox", feed_iceblox}, {"protocol", feed_protocol}};
  try {
    readers.at(reader)(bytes);
  } catch (const InputError&) {
    return false;
  } catch (const net::ConnectionError&) {
    return false;
  } catch (const Stopped&) {
    return true;
  }
  return true;
}

}  // namespace skua::testing
