#pragma once

// A force may act only where no trail of dots goes. The frames still show it, wherever a bird or a block
// flies clear of everything after the impact.

#include "agent/birds/beliefs/film.h"
#include "agent/birds/beliefs/theory.h"

namespace skua::birds {

struct Push {
  ObjectType type;
  Point place;
  Point acceleration;  ///< Beyond what the theory gives.
};

/// The first that is far more than noise, in something that can have touched nothing.
std::optional<Push> unexplained_push(const Film& film, const Aftermath& aftermath, const Rules& told,
                                     const Theory& theory);

}  // namespace skua::birds
