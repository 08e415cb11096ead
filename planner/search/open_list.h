#pragma once

// An open list decides which of the waiting items comes next. An item is an edge in a lazy search and a state
// in an eager one; the list knows it only by its number and its estimates.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skua::search {

/// Items that are opened together, such as the edges out of one state. They are numbered in a row.
struct ItemGroup {
  std::uint32_t first;
  std::uint32_t last;  ///< One past the end.
  bool is_preferred;
  /// For each item in turn, one number for each of the stage's evaluators.
  std::span<const float> estimates;
  /// For each evaluator, whether it may have given the items different numbers.
  const std::vector<bool>& differs;
};

class OpenList {
 public:
  OpenList() = default;
  OpenList(const OpenList&) = delete;
  OpenList& operator=(const OpenList&) = delete;
  virtual ~OpenList() = default;

  virtual void push(const ItemGroup& group) = 0;
  /// Lists that are nested in one another hold the same items, so this passes over those that are taken.
  virtual std::optional<std::uint32_t> pop(const std::vector<bool>& is_taken) = 0;
  /// Tells the list that the search has come nearer to the goal than ever.
  virtual void note_progress() {}
  virtual std::size_t bytes() const = 0;
};

/// Describes an open list: one queue that is ordered by estimates, or several lists that take turns.
struct OpenListSpec {
  /// The places of evaluators in the stage's list. Remaining ties go to the oldest item.
  std::size_t key = 0;
  std::optional<std::size_t> tie_break = std::nullopt;
  bool is_for_preferred = false;  ///< It holds only the items that an evaluator prefers.

  /// If there are any, they take turns, and the keys above are not used.
  std::vector<OpenListSpec> alternatives{};
  /// After each progress, the alternatives for preferred items get this many turns before any other.
  std::size_t boost = 0;
};

std::unique_ptr<OpenList> make_open_list(const OpenListSpec& spec);

/// The spec in words, given the names of the stage's evaluators.
std::string describe(const OpenListSpec& spec, const std::vector<std::string>& evaluators);

}  // namespace skua::search
