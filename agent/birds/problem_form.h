#pragma once

#include <array>
#include <string_view>

#include "support/strong_id.h"

namespace skua::birds {

enum class ProblemForm {
  full,         ///< Every bird; kill all the pigs.
  single_shot,  ///< Kill at least one pig.
  no_blocks,    ///< As single-shot, with only pigs and platforms.
  any_harm,     ///< As single-shot, but no pig need die. Only the skua agent's model has it.
};

inline constexpr auto kProblemFormNames =
    std::to_array<std::string_view>({"full", "single-shot", "no-blocks", "any-harm"});

inline std::string_view name(ProblemForm form) {
  return kProblemFormNames[index(form)];
}

}  // namespace skua::birds
