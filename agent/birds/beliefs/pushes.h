#pragma once

// A force may act only where no trail of dots goes. The frames after the impact still show it, in what no
// contact can do: bend the path of a thing that flies clear of all else, or add to the energy of the scene.

#include "agent/birds/beliefs/film.h"
#include "agent/birds/beliefs/theory.h"

namespace skua::birds {

/// In words, the first such sign that is far more than noise. Empty if there is none.
std::string unexplained_push(const Film& film, const Aftermath& aftermath, const Rules& told,
                             const Theory& theory);

}  // namespace skua::birds
