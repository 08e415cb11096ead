#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "support/budget.h"

namespace skua {

using Words = std::vector<std::string>;

struct Finished {
  std::optional<int> exit_status;  ///< Empty if a signal ended it.
  int signal = 0;
  bool timed_out = false;
  std::string output;
  std::string messages;
  Seconds time{};
  std::size_t peak_bytes = 0;

  bool was_killed_from_outside() const;
  /// It was killed from outside, or its program could not be loaded, so another try may go otherwise.
  bool is_fault_of_machine() const;
  /// Why it did not succeed, in one line.
  std::string failure() const;
};

/// Runs a command, with no shell, to its end or to the timeout. It dies with this process. A stop request
/// kills it and throws Stopped.
Finished run_process(const Words& command, Seconds timeout, const std::stop_token& stop = {});

/// Splits at spaces, except inside quotes or after a backslash. Throws std::invalid_argument for an open
/// quote.
Words split_words(std::string_view text);
/// As a POSIX shell reads it back.
std::string quote_words(const Words& words);

}  // namespace skua
