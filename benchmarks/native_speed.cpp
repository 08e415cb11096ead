// The C++ side of python_speed.py. It prints the seconds that each call takes.
//
//   native_speed solve DOMAIN PROBLEM CALLS
//   native_speed shoot LEVEL DEGREES...

#include <span>

#include <fmt/format.h>
#include <skua/task.h>

#include "physics/birds/game.h"
#include "support/budget.h"

namespace {

void time_solving(std::span<const std::string> words) {
  const skua::Task task = skua::Task::from_files(words[0], words[1]);
  for (int calls = std::stoi(words[2]); calls > 0; --calls) {
    const skua::Stopwatch watch;
    if (!skua::solve(task, {.aim = skua::Aim::first, .threads = 1})) throw skua::Error("there is no plan");
    fmt::print("{}\n", watch.elapsed().count());
  }
}

/// As the environment does, it settles the level once, and starts each episode from a copy.
void time_shots(std::span<const std::string> words) {
  using namespace skua::birds;
  const Level level = read_level(*skua::load_source(words[0]));
  const Game settled(level, infer_rules(level));
  Game game = settled;
  for (const std::string& degrees : words.subspan(1)) {
    const skua::Stopwatch watch;
    if (!game.is_over()) game.shoot({.angle_deg = std::stod(degrees)});
    if (game.is_over()) game = settled;
    fmt::print("{}\n", watch.elapsed().count());
  }
}

}  // namespace

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() == 4 && words[0] == "solve") {
    time_solving(std::span(words).subspan(1));
  } else if (words.size() > 2 && words[0] == "shoot") {
    time_shots(std::span(words).subspan(1));
  } else {
    throw skua::Error("give 'solve DOMAIN PROBLEM CALLS' or 'shoot LEVEL DEGREES...'");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
