#pragma once

#include "web/engine/engine.h"

namespace skua::web {

// Each keeps its game from one request to the next.
void answer_birds(const Json& request, const Emit& emit);
void answer_iceblox(const Json& request, const Emit& emit);

}  // namespace skua::web
