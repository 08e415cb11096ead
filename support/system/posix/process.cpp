#include "support/system/process.h"

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/group.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/group.hpp>
#endif
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "support/descriptor.h"
#include "support/system/endings.h"

namespace skua {
namespace {

#if BOOST_VERSION >= 108600
namespace bp = boost::process::v1;
#else
namespace bp = boost::process;
#endif

constexpr int kPollMs = 50;

#ifdef __APPLE__
constexpr std::size_t kPeakMemoryUnitBytes = 1;

bool open_pipe(std::array<int, 2>& ends) {
  return ::pipe(ends.data()) == 0 && ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
         ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}
#else
constexpr std::size_t kPeakMemoryUnitBytes = 1024;

bool open_pipe(std::array<int, 2>& ends) {
  return ::pipe2(ends.data(), O_CLOEXEC) == 0;
}
#endif

/// Boost's own pipes stay open across exec, so they would leak into the children that other threads start.
struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (!open_pipe(ends)) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }
  Descriptor reading;
  Descriptor writing;
};

/// The child's last steps. Other threads may hold locks at the fork, so these allocate nothing.
struct Launch : bp::extend::handler {
  explicit Launch(const std::string& program)
      : complaint(fmt::format("error: cannot start '{}'\n", program)) {}

  void on_fork_error(auto& /*executor*/, const std::error_code& error) const {
    throw std::system_error(error, "cannot start a process");
  }

  void on_exec_setup(auto& executor) const {
#ifdef __linux__
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (::getppid() != parent) ::_exit(kCannotStartStatus);
    std::signal(SIGPIPE, SIG_DFL);
    // Boost's search of PATH throws if the user's locale is not installed, and its execve refuses a script
    // that has no "#!" line.
    ::execvp(executor.cmd_line[0], executor.cmd_line);
    Descriptor(STDERR_FILENO).write(complaint);
    ::_exit(kCannotStartStatus);
  }

  pid_t parent = ::getpid();
  std::string complaint;
};

/// A group of its own keeps Ctrl-C from the child, and lets the child's children be killed with it.
pid_t start(const Words& command, bp::group& group, const Pipe& output, const Pipe& messages) {
  const Descriptor no_input(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  // Without ignore_error, Boost reports a failed exec through one more pipe that would leak.
  bp::child child(bp::args = command, group, bp::posix::fd.bind(STDIN_FILENO, no_input.number()),
                  bp::posix::fd.bind(STDOUT_FILENO, output.writing.number()),
                  bp::posix::fd.bind(STDERR_FILENO, messages.writing.number()), bp::ignore_error,
                  Launch(command.at(0)));
  // The group must exist before it is killed. If this fails, it is because the child has made it already.
  std::error_code ignored;
  group.add(child, ignored);
  // Boost's wait does not give the peak memory, so the caller reaps the child.
  child.detach();
  return child.id();
}

void drain(pollfd& source, std::string& text) {
  if (source.revents == 0) return;
  std::array<char, 1 << 14> bytes{};
  const ssize_t count = ::read(source.fd, bytes.data(), bytes.size());
  if (count > 0 && text.size() < kMaxChildOutputBytes)
    text.append(bytes.data(), static_cast<std::size_t>(count));
  if (count == 0) source.fd = -1;
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

std::string describe_signal(int signal) {
  return ::strsignal(signal);
}

Finished run_process(const Words& command, Seconds timeout, const std::stop_token& stop) {
  Pipe output;
  Pipe messages;
  const Stopwatch stopwatch;
  bp::group group;
  const pid_t child = start(command, group, output, messages);
  output.writing = Descriptor();
  messages.writing = Descriptor();

  Finished finished;
  std::array<pollfd, 2> sources{
      {{output.reading.number(), POLLIN, 0}, {messages.reading.number(), POLLIN, 0}}};
  while (!stop.stop_requested() && !(finished.timed_out = stopwatch.elapsed() >= timeout)) {
    const bool is_open = sources[0].fd >= 0 || sources[1].fd >= 0;
    if (is_open && ::poll(sources.data(), sources.size(), kPollMs) > 0) {
      drain(sources[0], finished.output);
      drain(sources[1], finished.messages);
      continue;
    }
    if (has_ended(child)) break;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  finished.time = stopwatch.elapsed();
  std::error_code ignored;
  group.terminate(ignored);
  int status = 0;
  rusage usage{};
  while (::wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  finished.peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) * kPeakMemoryUnitBytes;
  if (WIFEXITED(status)) finished.exit_status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) finished.signal = WTERMSIG(status);
  // Whoever ends a whole job may reach the child first, and this process a moment later.
  if (finished.was_killed_from_outside() && !stop.stop_requested())
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  throw_if_requested(stop);
  return finished;
}

}  // namespace skua
