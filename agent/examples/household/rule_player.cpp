#include "agent/examples/household/players.h"

#ifndef SKUA_HAS_CLIPS

skua::household::Client::Player skua::household::make_rule_player() {
  return nullptr;
}

#else

#include <fmt/format.h>

#include "support/text.h"

extern "C" {
#include <clips/clips.h>
}

namespace skua::embedded {
std::string_view household_rules();
}

namespace skua::household {
namespace {

Action decide(void* clips, const Room& room, std::size_t actor) {
  EnvReset(clips);
  EnvAssertString(clips, fmt::format("(room-left {})", room.room_left(actor)).c_str());
  for (std::size_t i = 0; i < room.things.size(); ++i) {
    const Thing& thing = room.things[i];
    if (thing.carrier == actor)
      EnvAssertString(clips, fmt::format("(carrying {} {})", i, thing.weight).c_str());
    if (const auto path = thing.carrier ? std::nullopt : find_path(room, room.actors[actor].cell, thing.cell))
      EnvAssertString(clips, fmt::format("(lies {} {} {})", i, thing.weight, path->size()).c_str());
  }
  EnvRun(clips, -1);
  DATA_OBJECT result;
  EnvEval(clips, "(implode$ ?*choice*)", &result);
  const std::vector<std::string_view> words = split(DOToString(result), ' ');
  const auto thing = static_cast<std::size_t>(parse_number(words.at(1)).value());
  if (words[0] == "done") return {Action::Kind::done};
  return words[0] == "fetch" ? fetch(room, actor, thing) : put_aside(room, actor, thing);
}

}  // namespace

Client::Player make_rule_player() {
  const std::shared_ptr<void> clips(CreateEnvironment(), DestroyEnvironment);
  // CLIPS takes one construct at a time, and each starts a line.
  const std::string_view rules = embedded::household_rules();
  for (std::size_t start = rules.find("\n(def"); start != std::string_view::npos;) {
    const std::size_t end = rules.find("\n(def", start + 1);
    if (EnvBuild(clips.get(), std::string(rules.substr(start, end - start)).c_str()) == 0)
      throw std::logic_error("CLIPS rejects the rules");
    start = end;
  }
  return [clips](const Room& room, std::size_t actor) { return decide(clips.get(), room, actor); };
}

}  // namespace skua::household

#endif
