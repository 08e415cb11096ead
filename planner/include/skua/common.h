#pragma once

// What <skua/task.h> and <skua/planner.h> share.

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace skua {

/// Input or options that cannot be used. `what()` shows every mistake that was found, each with its line of
/// the file; the other members are about the first.
class Error : public std::runtime_error {
 public:
  struct Place {
    std::string file;
    std::size_t line = 0;  ///< From 1, or 0 if the mistake is in no file.
    std::size_t column = 0;
  };

  using std::runtime_error::runtime_error;
  Error(const std::string& shown, Place place, std::string cause)
      : runtime_error(shown), details_(std::make_shared<const Details>(std::move(place), std::move(cause))) {}

  std::string_view file() const { return details_ ? std::string_view(details_->first.file) : ""; }
  std::size_t line() const { return details_ ? details_->first.line : 0; }
  std::size_t column() const { return details_ ? details_->first.column : 0; }
  /// The message without its place.
  std::string_view cause() const { return details_ ? std::string_view(details_->second) : what(); }

 private:
  using Details = std::pair<Place, std::string>;
  /// Shared, so that copying the exception cannot throw.
  std::shared_ptr<const Details> details_;
};

enum class Search { automatic, breadth_first, depth_first, best_first, astar };

enum class Outcome {
  solved,
  unsolvable,  ///< Proved.
  exhausted,   ///< The search ran out of states, but nothing is proved.
  timeout,
  memory,
  cancelled,
};

}  // namespace skua
