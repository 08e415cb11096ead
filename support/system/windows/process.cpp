#include "support/system/process.h"

#include <algorithm>
#include <array>
#include <memory>
#include <system_error>

#include <fmt/format.h>
#include <windows.h>
// It needs windows.h.
#include <psapi.h>

#include "support/platform/windows/wide.h"
#include "support/system/endings.h"

namespace skua {
namespace {

constexpr DWORD kPollMs = 5;
constexpr DWORD kPipeBytes = 1 << 20;
/// The codes from here up are those of exceptions that nothing caught.
constexpr DWORD kFirstCrashCode = 0xC000'0000;

using Handle = std::unique_ptr<void, decltype(&::CloseHandle)>;

Handle own(HANDLE handle) {
  return {handle, &::CloseHandle};
}

void require(bool succeeded) {
  if (!succeeded)
    throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(),
                            "cannot start a process");
}

struct Pipe {
  Pipe() {
    std::array<HANDLE, 2> ends{};
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    require(::CreatePipe(&ends[0], &ends[1], &inherited, kPipeBytes));
    reading = own(ends[0]);
    writing = own(ends[1]);
  }

  /// Whether anything was waiting.
  bool drain_into(std::string& text) const {
    DWORD count = 0;
    if (!::PeekNamedPipe(reading.get(), nullptr, 0, nullptr, &count, nullptr) || count == 0) return false;
    std::string bytes(count, '\0');
    if (!::ReadFile(reading.get(), bytes.data(), count, &count, nullptr)) return false;
    if (text.size() < kMaxChildOutputBytes) text.append(bytes, 0, count);
    return true;
  }

  Handle reading = own(nullptr);
  Handle writing = own(nullptr);
};

/// As the C runtime splits it again: backslashes count double only before a quote.
std::wstring command_line(const Words& command) {
  std::string line;
  for (const std::string& word : command) {
    const bool is_plain = !word.empty() && word.find_first_of(" \t\n\v\"&|<>^()*?") == std::string::npos;
    line += line.empty() ? "" : " ";
    if (is_plain) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return to_wide(line);
}

/// Its processes, and their children, die when it is closed, and so with this process.
Handle make_job() {
  Handle job = own(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require(job &&
          ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
  return job;
}

/// Null if there is no such program. A group of its own keeps Ctrl-C from the child.
Handle start(const Words& command, const Handle& job, const Pipe& output, const Pipe& messages) {
  Pipe no_input;
  no_input.writing.reset();
  // Without this list, the child would also get the pipes of the children that other threads start.
  std::array streams{no_input.reading.get(), output.writing.get(), messages.writing.get()};
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  STARTUPINFOEXW setup{};
  setup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  require(::InitializeProcThreadAttributeList(setup.lpAttributeList, 1, 0, &size) &&
          ::UpdateProcThreadAttribute(setup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      streams.data(), sizeof streams, nullptr, nullptr));
  setup.StartupInfo.cb = sizeof setup;
  setup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  setup.StartupInfo.hStdInput = streams[0];
  setup.StartupInfo.hStdOutput = streams[1];
  setup.StartupInfo.hStdError = streams[2];

  PROCESS_INFORMATION started{};
  const bool has_started =
      ::CreateProcessW(nullptr, command_line(command).data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                       nullptr, &setup.StartupInfo, &started);
  ::DeleteProcThreadAttributeList(setup.lpAttributeList);
  if (!has_started) return own(nullptr);
  Handle child = own(started.hProcess);
  const Handle thread = own(started.hThread);
  if (!::AssignProcessToJobObject(job.get(), child.get())) {
    ::TerminateProcess(child.get(), kCannotStartStatus);
    return own(nullptr);
  }
  ::ResumeThread(thread.get());
  return child;
}

void note_ending(const Handle& child, Finished& finished) {
  DWORD code = 0;
  ::GetExitCodeProcess(child.get(), &code);
  if (code == STATUS_CONTROL_C_EXIT) {
    finished.signal = SIGINT;
  } else if (code == STATUS_DLL_NOT_FOUND) {
    finished.exit_status = kCannotStartStatus;
  } else if (code >= kFirstCrashCode && code < kFirstCrashCode + (1 << 16)) {
    finished.signal = code == STATUS_IN_PAGE_ERROR ? kBusSignal : SIGSEGV;
  } else {
    finished.exit_status = static_cast<int>(code);
  }
}

}  // namespace

std::string describe_signal(int signal) {
  if (signal == SIGSEGV) return "Unhandled exception";
  return signal == kBusSignal ? "Cannot read the program" : "Interrupted";
}

Finished run_process(const Words& command, Seconds timeout, const std::stop_token& stop) {
  const Pipe output;
  const Pipe messages;
  const Stopwatch stopwatch;
  const Handle job = make_job();
  const Handle child = start(command, job, output, messages);
  Finished finished;
  if (!child) {
    finished.exit_status = kCannotStartStatus;
    finished.messages = fmt::format("error: cannot start '{}'\n", command.at(0));
    return finished;
  }
  const auto drain = [&] {
    const bool had_output = output.drain_into(finished.output);
    return messages.drain_into(finished.messages) || had_output;
  };
  bool has_ended = false;
  while (!has_ended && !stop.stop_requested() && !(finished.timed_out = stopwatch.elapsed() >= timeout))
    has_ended = ::WaitForSingleObject(child.get(), drain() ? 0 : kPollMs) == WAIT_OBJECT_0;
  finished.time = stopwatch.elapsed();
  ::TerminateJobObject(job.get(), 1);
  ::WaitForSingleObject(child.get(), INFINITE);
  while (drain()) {
  }
  PROCESS_MEMORY_COUNTERS memory{};
  ::GetProcessMemoryInfo(child.get(), &memory, sizeof memory);
  finished.peak_bytes = memory.PeakWorkingSetSize;
  if (has_ended) {
    note_ending(child, finished);
  } else {
    finished.signal = kKillSignal;
  }
  throw_if_requested(stop);
  return finished;
}

}  // namespace skua
