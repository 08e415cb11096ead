#pragma once

#include "agent/birds/beliefs/stages.h"

namespace skua::birds {

/// The shot whose free flight would show most of any force that is not known: through the fields, and close
/// by the things near the pigs. It is in the stages' frame.
Shot probing_shot(const Stages& stages, bool may_pull_partly);

}  // namespace skua::birds
