// The games' module.

#include <nlohmann/json.hpp>

#include "web/engine/games/games.h"

namespace skua::web {

void answer(const Json& request, const Emit& emit) {
  (request.at("game") == "birds" ? answer_birds : answer_iceblox)(request, emit);
}

}  // namespace skua::web
