#pragma once

// Errors, limits and the rules of time, which every other header uses.

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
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

enum class Outcome {
  solved,
  unsolvable,  ///< Proved.
  exhausted,   ///< The search ran out of states, but nothing is proved.
  timeout,
  memory,
  cancelled,
};

/// The `status` of the command's JSON.
std::string_view name(Outcome status);

/// Counted from the start of the call that they are given to.
struct RunLimits {
  std::optional<std::chrono::duration<double>> time = std::nullopt;
  /// Compared with the resident memory of the whole process.
  std::optional<std::size_t> memory_bytes = std::nullopt;
  std::stop_token cancel{};
  /// Called at each check of the limits, thousands of times a second and on any thread of the call. What it
  /// throws ends the call.
  std::function<void()> on_check = nullptr;
};

/// Thrown at a limit by every call but `solve`, which returns a status.
class LimitReached : public std::runtime_error {
 public:
  LimitReached(Outcome outcome, const char* text) : runtime_error(text), outcome_(outcome) {}
  Outcome outcome() const { return outcome_; }

 private:
  Outcome outcome_;
};

/// A warning, or a fault of the model, at one place in a file.
struct Message {
  Error::Place place;
  std::string text;
  std::string shown;  ///< `FILE:LINE:COLUMN: ...`, then the line and a caret.
};

/// How time passes; docs/semantics.md has the rules.
struct TimeOptions {
  bool discrete = false;   ///< Euler steps of `delta`.
  double delta = 1;        ///< The grid of decisions.
  double epsilon = 0.001;  ///< The least time between interfering actions.
};

}  // namespace skua
