#pragma once

#include <skua/model.h>

#include "support/json.h"

namespace skua::editor {

/// The tables, data and defaults in a client's options, whose keys are the members of ReadOptions.
ReadOptions data_options_in(const Json& options);

}  // namespace skua::editor
