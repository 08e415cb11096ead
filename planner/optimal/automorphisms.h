#pragma once

#include <cstdint>
#include <vector>

#include "support/budget.h"
#include "support/strong_id.h"
#include "support/work.h"

namespace skua::optimal {

enum class Vertex : std::uint32_t {};
enum class Colour : std::uint32_t {};

struct ColouredGraph {
  struct Arc {
    Vertex to;
    Colour colour;
    auto operator<=>(const Arc&) const = default;
  };

  IdVector<Vertex, Colour> colours;
  IdVector<Vertex, std::vector<Arc>> arcs;
};

using Permutation = IdVector<Vertex, Vertex>;

/// Automorphisms that move some of the first `of_interest` vertices, cut down to those. It refines colours
/// and singles vertices out without going back, so it may miss some, but each that it gives has been checked.
/// It stops after about `most_work`, and adds what it has done to `work`.
std::vector<Permutation> find_automorphisms(ColouredGraph graph, std::size_t of_interest, Work most_work,
                                            const Budget& budget, Work& work);

}  // namespace skua::optimal
