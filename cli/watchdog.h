#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "cli/exit_status.h"
#include "support/budget.h"

namespace skua::cli {

/// Holds a command to its limits where it cannot check its budget: in a read from a silent pipe, in one huge
/// allocation, or while it frees what it has built. Shortly past a limit or a signal, the watchdog answers
/// for the command and ends the process.
class Watchdog {
 public:
  /// It runs on the watchdog's thread, so it must own what it reads.
  using LastWords = std::function<ExitStatus(StopReason)>;

  Watchdog(Limits limits, std::stop_token interruption, LastWords last_words);

  void prepare(LastWords last_words);

  /// Runs `output` with no risk of being cut off. It may call `prepare`.
  void shield(const std::function<void()>& output);

  /// The same, for the command's final answer. Past a limit, the process then ends with that status.
  ExitStatus answer(const std::function<ExitStatus()>& output);

 private:
  void watch(const std::stop_token& stop);
  [[noreturn]] void end_process(StopReason reason) const;

  Limits limits_;
  std::stop_token interruption_;
  Stopwatch stopwatch_;
  std::recursive_mutex mutex_;
  std::condition_variable_any alarm_;
  LastWords last_words_;
  std::jthread thread_;
};

}  // namespace skua::cli
