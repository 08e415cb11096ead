#include "planner/optimal/automorphisms.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "planner/optimal/lists.h"
#include "support/hash.h"

namespace skua::optimal {
namespace {

/// A hash of all that is known of each vertex, so two colourings can be compared without a table of names.
using Shades = IdVector<Vertex, std::uint64_t>;

class AutomorphismSearch {
 public:
  AutomorphismSearch(ColouredGraph graph, std::size_t of_interest, const Budget& budget, Work& work)
      : graph_(std::move(graph)), of_interest_(of_interest), budget_(budget), work_(work) {
    Lists<Vertex, Neighbour>::Entries entries;
    for (const Vertex from : graph_.arcs.ids()) {
      std::ranges::sort(graph_.arcs[from]);
      for (const auto& [to, colour] : graph_.arcs[from]) {
        entries.emplace_back(from, Neighbour{to, mix_hash(0, 2 * index(colour))});
        entries.emplace_back(to, Neighbour{from, mix_hash(0, 2 * index(colour) + 1)});
      }
    }
    neighbours_ = {graph_.arcs.size(), entries};
    work_ += 3 * entries.size();
    for (const Vertex vertex : IdRange<Vertex>(of_interest)) orbits_.add(vertex);
  }

  std::vector<Permutation> run(Work most_work) {
    end_ = work_ + most_work;
    std::vector<Shades> levels(1);
    for (const Colour colour : graph_.colours) levels.front().add(mix_hash(1, index(colour)));
    refine(levels.front());
    std::vector<std::vector<Vertex>> cells;
    while (work_ + most_work / 2 < end_) {
      std::vector<Vertex> cell = smallest_cell(levels.back());
      if (cell.empty()) break;
      levels.push_back(singled_out(levels.back(), cell.front()));
      cells.push_back(std::move(cell));
    }
    // From the bottom up, so that the many like objects of a kind give only swaps of neighbours.
    std::vector<Permutation> found;
    for (std::size_t level = cells.size(); level-- > 0;) {
      for (const Vertex other : cells[level]) {
        if (work_ > end_ || orbit_of(other) == orbit_of(cells[level].front())) continue;
        std::optional<Permutation> image = match(levels[level + 1], singled_out(levels[level], other));
        if (!image) continue;
        Permutation& kept = found.emplace_back();
        for (const Vertex vertex : orbits_.ids()) join(kept.add((*image)[vertex]), (*image)[vertex]);
      }
    }
    return found;
  }

 private:
  struct Neighbour {
    Vertex vertex;
    std::uint64_t salt;
  };

  Vertex orbit_of(Vertex vertex) {
    while (orbits_[vertex] != vertex) vertex = orbits_[vertex] = orbits_[orbits_[vertex]];
    return vertex;
  }
  void join(Vertex one, Vertex other) {
    const Vertex root = orbit_of(one);
    orbits_[orbit_of(other)] = root;
  }

  std::size_t count_shades(const Shades& shades) {
    seen_.assign(std::bit_ceil(2 * shades.size()), 0);
    std::size_t count = 0;
    for (const std::uint64_t shade : shades) {
      std::size_t slot = shade & (seen_.size() - 1);
      while (seen_[slot] != 0 && seen_[slot] != shade) slot = (slot + 1) & (seen_.size() - 1);
      count += std::exchange(seen_[slot], shade) == 0 ? 1 : 0;
    }
    return count;
  }

  void refine(Shades& shades) {
    Shades next(shades.size());
    for (std::size_t count = 0; work_ <= end_;) {
      budget_.check();
      for (const Vertex vertex : shades.ids()) {
        std::uint64_t around = 0;
        for (const auto& [other, salt] : neighbours_[vertex]) around += mix_hash(salt, shades[other]);
        next[vertex] = mix_hash(shades[vertex], around);
      }
      std::swap(shades, next);
      work_ += 10 + 2 * shades.size() + neighbours_.item_count() / 6;
      const std::size_t now = count_shades(shades);
      if (now <= std::exchange(count, now)) return;
    }
  }

  Shades singled_out(Shades shades, Vertex vertex) {
    shades[vertex] = mix_hash(shades[vertex], 1);
    refine(shades);
    return shades;
  }

  /// Of the vertices of interest that are not yet told apart. Empty if there are none.
  std::vector<Vertex> smallest_cell(const Shades& shades) {
    std::map<std::uint64_t, std::vector<Vertex>> cells;
    for (const Vertex vertex : orbits_.ids()) cells[shades[vertex]].push_back(vertex);
    work_ += 20 * of_interest_;
    std::vector<Vertex> smallest;
    for (const auto& [shade, cell] : cells) {
      if (cell.size() > 1 && (smallest.empty() || std::pair(cell.size(), cell.front()) <
                                                      std::pair(smallest.size(), smallest.front())))
        smallest = cell;
    }
    return smallest;
  }

  bool is_automorphism(const Permutation& image) {
    work_ += image.size() + neighbours_.item_count() / 2;
    std::vector<ColouredGraph::Arc> mapped;
    for (const Vertex vertex : image.ids()) {
      mapped = graph_.arcs[vertex];
      for (ColouredGraph::Arc& arc : mapped) arc.to = image[arc.to];
      std::ranges::sort(mapped);
      if (graph_.colours[vertex] != graph_.colours[image[vertex]] || mapped != graph_.arcs[image[vertex]])
        return false;
    }
    return true;
  }

  /// A vertex with the same shade on both sides is taken to stay where it is, as most do.
  std::optional<Permutation> match(Shades left, Shades right) {
    while (work_ <= end_) {
      Permutation image;
      std::vector<Vertex> from;
      for (const Vertex vertex : left.ids()) {
        image.add(vertex);
        if (left[vertex] != right[vertex]) from.push_back(vertex);
      }
      std::vector<Vertex> to = from;
      const auto on_left = [&](Vertex vertex) { return left[vertex]; };
      const auto on_right = [&](Vertex vertex) { return right[vertex]; };
      std::ranges::stable_sort(from, {}, on_left);
      std::ranges::stable_sort(to, {}, on_right);
      work_ += left.size() + 10 * from.size();
      if (!std::ranges::equal(from, to, {}, on_left, on_right)) break;
      for (std::size_t i = 0; i < from.size(); ++i) image[from[i]] = to[i];
      if (is_automorphism(image)) return image;
      const auto unsure = std::ranges::adjacent_find(from, {}, on_left);
      if (unsure == from.end()) break;
      left = singled_out(std::move(left), *unsure);
      right = singled_out(std::move(right), image[*unsure]);
    }
    return std::nullopt;
  }

  ColouredGraph graph_;
  std::size_t of_interest_;
  const Budget& budget_;
  Work& work_;
  Work end_ = 0;
  Lists<Vertex, Neighbour> neighbours_;
  Permutation orbits_;  ///< A forest, whose trees are the orbits so far.
  std::vector<std::uint64_t> seen_;
};

}  // namespace

std::vector<Permutation> find_automorphisms(ColouredGraph graph, std::size_t of_interest, Work most_work,
                                            const Budget& budget, Work& work) {
  return AutomorphismSearch(std::move(graph), of_interest, budget, work).run(most_work);
}

}  // namespace skua::optimal
