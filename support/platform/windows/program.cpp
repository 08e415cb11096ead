#include "support/platform/program.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs windows.h.
#include <shellapi.h>

#include "support/platform/windows/wide.h"

namespace skua {
namespace {

// The handler can reach nothing else.
bool (*stop_requester)() = nullptr;
int interrupted_status = 0;

/// It runs on a thread of its own.
BOOL WINAPI pass_on_interrupt(DWORD /*event*/) {
  if (!stop_requester()) return TRUE;
  ::Sleep(1000);
  std::_Exit(interrupted_status);
}

HANDLE handle_of(StandardStream stream) {
  return reinterpret_cast<HANDLE>(::_get_osfhandle(static_cast<int>(stream)));
}

}  // namespace

/// The arguments of `main` have lost the letters that the user's code page lacks.
std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  for (const StandardStream stream :
       {StandardStream::input, StandardStream::output, StandardStream::messages}) {
    DWORD mode = 0;
    if (!::GetConsoleMode(handle_of(stream), &mode)) {
      ::_setmode(static_cast<int>(stream), _O_BINARY);
    } else if (stream != StandardStream::input) {
      ::SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  int count = 0;
  wchar_t** const wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) words.push_back(from_wide(wide[i]));
  ::LocalFree(wide);
  return words;
}

std::filesystem::path program_path() {
  constexpr DWORD kLongestPath = 1 << 15;
  std::wstring path(kLongestPath, L'\0');
  path.resize(::GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

std::string running_program() {
  return program_path().string();
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = _environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    names.emplace_back(variable.substr(0, variable.find('=')));
  }
  return names;
}

/// _isatty takes NUL for a terminal too.
bool is_terminal(StandardStream stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(stream), &mode);
}

bool write_to(StandardStream stream, std::string_view text) {
  if (!is_terminal(stream)) {
    std::FILE* const file = stream == StandardStream::output ? stdout : stderr;
    return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
  }
  // A console would read bytes in its own code page.
  const std::wstring wide = to_wide(text);
  DWORD written = 0;
  errno = EIO;
  return ::WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

void on_interrupt(bool (*request_stop)(), int status) {
  stop_requester = request_stop;
  interrupted_status = status;
  ::SetConsoleCtrlHandler(pass_on_interrupt, TRUE);
}

}  // namespace skua
