#pragma once

// What a module does for the page. web/src/engine/protocol.ts gives the form of each request and event.

#include <functional>

#include "support/json.h"

namespace skua::web {

using Emit = std::function<void(const Json& event)>;

/// Each module has its own. Throws InputError or Error for what the user can mend.
void answer(const Json& request, const Emit& emit);

}  // namespace skua::web
