#include "planner/search/open_list.h"

#include "tests/catch.h"

namespace {

/// Items 0 to 2 are plain and 3 to 5 are preferred. Each has two estimates.
std::vector<std::uint32_t> popping_order(const skua::search::OpenListSpec& spec, bool has_progress = false) {
  const std::vector<float> plain = {1, 9, 1, 5, 2, 0};
  const std::vector<float> preferred = {5, 1, 4, 2, 3, 3};
  const std::vector<bool> differs = {true, true};
  const auto list = skua::search::make_open_list(spec);
  list->push({0, 3, false, plain, differs});
  list->push({3, 6, true, preferred, differs});
  if (has_progress) list->note_progress();
  std::vector<bool> is_taken(6);
  std::vector<std::uint32_t> order;
  while (const std::optional<std::uint32_t> item = list->pop(is_taken)) {
    is_taken[*item] = true;
    order.push_back(*item);
  }
  return order;
}

}  // namespace

TEST_CASE("Open lists order, break ties, take turns and nest", "[search]") {
  using Order = std::vector<std::uint32_t>;
  using Spec = skua::search::OpenListSpec;
  CHECK(popping_order({}) == Order{0, 1, 2, 5, 4, 3});
  CHECK(popping_order({0, 1}) == Order{1, 0, 2, 5, 4, 3});
  const Spec only_preferred{.is_for_preferred = true};
  CHECK(popping_order(only_preferred) == Order{5, 4, 3});
  const Spec turns{.alternatives = {{}, only_preferred}, .boost = 100};
  CHECK(popping_order(turns) == Order{0, 5, 1, 4, 2, 3});
  CHECK(popping_order(turns, true) == Order{5, 4, 3, 0, 1, 2});
  CHECK(popping_order({.alternatives = {{1}, turns}}) == Order{2, 0, 3, 5, 4, 1});
}
