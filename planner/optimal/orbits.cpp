#include "planner/optimal/orbits.h"

#include "planner/optimal/task_graph.h"

namespace skua::optimal {
namespace {

dynamics::Word bit_in(const dynamics::Word* words, std::uint32_t place) {
  return words[place / dynamics::kWordBits] >> (place % dynamics::kWordBits) & 1;
}

}  // namespace

Orbits::Orbits(const StepTask& task, const dynamics::StateLayout& layout, Work most_work,
               const Budget& budget, Work& work)
    : before_(layout.key_words) {
  constexpr Work kWorkToDraw = 8;
  if (4 * kWorkToDraw * task.size > most_work) return;
  work += kWorkToDraw * task.size;
  const std::size_t facts = task.source.facts.size();
  for (const Permutation& image : find_automorphisms(
           graph_of(task.source, budget), facts + task.source.deciding_fluents, most_work, budget, work)) {
    const auto place_of = [&](Vertex vertex) {
      return static_cast<std::uint32_t>(index(vertex) < facts ? index(vertex)
                                                              : index(vertex) - facts + layout.fact_words);
    };
    Generator& generator = generators_.emplace_back();
    for (const Vertex vertex : image.ids()) {
      if (image[vertex] != vertex)
        (index(vertex) < facts ? generator.bits : generator.words)
            .push_back({place_of(vertex), place_of(image[vertex])});
    }
  }
}

bool Orbits::Generator::lessens(const dynamics::Word* key, std::size_t& compared) const {
  for (const auto& [to, from] : bits) {
    ++compared;
    if (bit_in(key, from) != bit_in(key, to)) return bit_in(key, from) == 0;
  }
  for (const auto& [to, from] : words) {
    ++compared;
    if (key[from] != key[to]) return key[from] < key[to];
  }
  return false;
}

void Orbits::minimise(dynamics::Word* key, Work& work) {
  std::size_t visits = 0;
  std::size_t next = 0;
  for (std::size_t idle = 0; idle < generators_.size();) {
    const Generator& generator = generators_[next];
    if (!generator.lessens(key, visits)) {
      ++idle;
      next = next + 1 == generators_.size() ? 0 : next + 1;
      continue;
    }
    idle = 0;
    std::copy_n(key, before_.size(), before_.begin());
    for (const auto& [to, from] : generator.bits)
      key[to / dynamics::kWordBits] ^= (bit_in(before_.data(), from) ^ bit_in(before_.data(), to))
                                       << (to % dynamics::kWordBits);
    for (const auto& [to, from] : generator.words) key[to] = before_[from];
    visits += generator.bits.size() + generator.words.size();
  }
  work += generators_.size() + visits / 5;
}

}  // namespace skua::optimal
