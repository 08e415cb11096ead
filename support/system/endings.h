#pragma once

// How a child process can end, in the terms of POSIX. The endings of Windows are put in those terms too.

#include <csignal>
#include <cstddef>
#include <string>

namespace skua {

#ifdef _WIN32
inline constexpr int kHangUpSignal = 1;
inline constexpr int kBusSignal = 7;
inline constexpr int kKillSignal = 9;
#else
inline constexpr int kHangUpSignal = SIGHUP;
inline constexpr int kBusSignal = SIGBUS;
inline constexpr int kKillSignal = SIGKILL;
#endif

inline constexpr int kCannotStartStatus = 127;
/// What a child writes past this is dropped.
inline constexpr std::size_t kMaxChildOutputBytes = std::size_t{256} << 20;

std::string describe_signal(int signal);

}  // namespace skua
