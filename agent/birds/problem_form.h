#pragma once

#include <array>
#include <string_view>

#include "support/strong_id.h"

namespace skua::birds {

enum class ProblemForm {
  full,         ///< Every bird; kill all the pigs.
  single_shot,  ///< The next bird; kill at least one pig.
  no_blocks,    ///< As single-shot, with only pigs and platforms.
};

inline constexpr auto kProblemFormNames =
    std::to_array<std::string_view>({"full", "single-shot", "no-blocks"});

inline std::string_view name(ProblemForm form) {
  return kProblemFormNames[index(form)];
}

}  // namespace skua::birds
