#pragma once

// Results go to standard output; everything else to standard error.

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.h"
#include "support/json.h"

namespace skua::cli {

/// Throws std::system_error if the output is closed or full, unless that has been deferred.
void print(std::string_view text);
/// From now on `print` only notes a failure, so that the command goes on to write its files.
void defer_print_failure();
/// Throws the failure that was noted, once.
void throw_if_print_failed();
void print_json(const Json& object);
void print_result(bool as_json, const Json& object, std::string_view text);
void print_message(std::string_view text);
void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

/// A line that rewrites itself on a terminal, and shows nothing elsewhere.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// Whichever line may be showing.
  static void erase();
  void show(std::string_view text);
  void clear();

 private:
  bool is_shown_ = false;
};

}  // namespace skua::cli
