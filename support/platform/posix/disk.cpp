#include "support/platform/disk.h"

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skua {
namespace {

#ifdef __linux__
constexpr const char* kOpenFiles = "/proc/self/fd/";
#else
constexpr const char* kOpenFiles = "/dev/fd/";
#endif

std::optional<int> descriptor_at(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string name = path.filename().string();
  int number = 0;
  if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != name.data() + name.size() ||
      name.empty() || !std::filesystem::equivalent(path.parent_path(), kOpenFiles, ignored))
    return std::nullopt;
  return number;
}

bool set_lock(const Descriptor& file, int command, short type, ByteRange range) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_whence = SEEK_SET;
  lock.l_start = range.start;
  lock.l_len = range.length;
  return ::fcntl(file.number(), command, &lock) == 0;
}

}  // namespace

Descriptor open_file(const std::filesystem::path& path, Opening opening) {
  int flags = O_WRONLY;
  if (opening == Opening::fresh) flags = O_WRONLY | O_CREAT | O_EXCL;
  if (opening == Opening::appending) flags = O_RDWR | O_CREAT | O_APPEND;
  if (const std::optional<int> number = opening == Opening::stream ? descriptor_at(path) : std::nullopt)
    return Descriptor(::fcntl(*number, F_DUPFD_CLOEXEC, 0));
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0666));
}

Descriptor open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (::access(kOpenFiles, F_OK) == 0)
    return Descriptor(::open((folder / ".").c_str(), O_WRONLY | O_CLOEXEC | O_TMPFILE, 0666));
#endif
  return Descriptor();
}

bool give_name(const Descriptor& nameless, const std::filesystem::path& path) {
  const std::string handle = kOpenFiles + std::to_string(nameless.number());
  return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool is_open_descriptor(const std::filesystem::path& path) {
  return descriptor_at(path).has_value();
}

bool is_device_or_pipe(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

bool may_replace(const std::filesystem::path& path) {
  struct stat old {};
  if (::stat(path.c_str(), &old) != 0) return errno == ENOENT;
  if (::access(path.c_str(), W_OK) != 0) return false;
  errno = EISDIR;
  return !S_ISDIR(old.st_mode);
}

void take_permissions(const Descriptor& file, const std::filesystem::path& model) {
  if (struct stat old{}; ::stat(model.c_str(), &old) == 0) ::fchmod(file.number(), old.st_mode & 0777U);
}

std::optional<std::uint64_t> file_number(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return status.st_ino;
}

std::int64_t size_of(const Descriptor& file) {
  return ::lseek(file.number(), 0, SEEK_END);
}

bool read_byte(const Descriptor& file, std::int64_t place, char& byte) {
  return ::pread(file.number(), &byte, 1, place) == 1;
}

bool cut_to(const Descriptor& file, std::int64_t size) {
  return ::ftruncate(file.number(), size) == 0;
}

bool sync_file(const Descriptor& file) {
  return ::fsync(file.number()) == 0;
}

void sync_folder(const std::filesystem::path& folder) {
  sync_file(Descriptor(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)));
}

bool wait_for_lock(const Descriptor& file, ByteRange range) {
  while (!set_lock(file, F_SETLKW, F_WRLCK, range)) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool try_lock(const Descriptor& file, ByteRange range) {
  return set_lock(file, F_SETLK, F_WRLCK, range);
}

void unlock(const Descriptor& file, ByteRange range) {
  set_lock(file, F_SETLK, F_UNLCK, range);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "skua-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path = name;
}

}  // namespace skua
