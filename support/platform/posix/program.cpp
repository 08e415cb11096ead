#include "support/platform/program.h"

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#endif

namespace skua {
namespace {

// A signal handler can reach nothing else.
bool (*stop_requester)() = nullptr;
int interrupted_status = 0;

void give_up(int /*signal*/) {
  std::_Exit(interrupted_status);
}

void pass_on_interrupt(int /*signal*/) {
  if (stop_requester()) ::alarm(1);
}

}  // namespace

std::vector<std::string> start_program(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv, argv + argc};
}

std::filesystem::path program_path() {
  std::error_code ignored;
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  ::_NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data(), ignored);
#else
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

std::string running_program() {
#ifdef __linux__
  return "/proc/" + std::filesystem::read_symlink("/proc/self").string() + "/exe";
#else
  return program_path();
#endif
}

std::vector<std::string> environment_names() {
#ifdef __APPLE__
  char** const environ = *::_NSGetEnviron();
#endif
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    names.emplace_back(variable.substr(0, variable.find('=')));
  }
  return names;
}

bool is_terminal(StandardStream stream) {
  return ::isatty(static_cast<int>(stream)) == 1;
}

bool write_to(StandardStream stream, std::string_view text) {
  std::FILE* const file = stream == StandardStream::output ? stdout : stderr;
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

void on_interrupt(bool (*request_stop)(), int status) {
  stop_requester = request_stop;
  interrupted_status = status;
  std::signal(SIGALRM, give_up);
  std::signal(SIGINT, pass_on_interrupt);
  std::signal(SIGTERM, pass_on_interrupt);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, pass_on_interrupt);
}

}  // namespace skua
