#pragma once

#include <array>
#include <string_view>

#include "planner/pddl/model.h"

namespace skua::pddl {

/// How a modality is written: its word, then its times, then its conditions.
struct ModalityForm {
  std::string_view word;
  std::size_t times;
  std::size_t conditions;
};

/// In the order of the enumerators.
inline constexpr auto kModalityForms = std::to_array<ModalityForm>({
    {"at end", 0, 1},
    {"always", 0, 1},
    {"sometime", 0, 1},
    {"within", 1, 1},
    {"at-most-once", 0, 1},
    {"sometime-after", 0, 2},
    {"sometime-before", 0, 2},
    {"always-within", 1, 2},
    {"hold-during", 2, 1},
    {"hold-after", 1, 1},
});

/// The name of the preferences that were given none. No name in a file has a space.
inline constexpr std::string_view kUnnamedPreference = "without a name";

}  // namespace skua::pddl
