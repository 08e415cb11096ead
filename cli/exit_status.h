#pragma once

namespace skua::cli {

enum class ExitStatus {
  success = 0,
  refuted = 1,  ///< Proved unsolvable, or the plan is invalid.
  bad_input = 2,
  exhausted = 3,
  timeout = 4,
  memory = 5,
  interrupted = 130,
};

}  // namespace skua::cli
