#pragma once

#include "planner/fit/laws/study.h"

namespace skua::fitting {

/// The law with smooth bumps along the paths, for what it leaves. They fade where nothing was seen. Their
/// chart, width and height are those with the best evidence.
Account with_local_model(const Study& study, const Law& law);

}  // namespace skua::fitting
