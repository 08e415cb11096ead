#include "support/atomic_write.h"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <optional>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skua {
namespace {

constexpr const char* kOpenFiles = "/proc/self/fd/";

std::optional<int> descriptor_at(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string name = path.filename().string();
  int number = 0;
  if (std::from_chars(name.data(), name.data() + name.size(), number).ptr != name.data() + name.size() ||
      name.empty() || !std::filesystem::equivalent(path.parent_path(), kOpenFiles, ignored))
    return std::nullopt;
  return number;
}

/// A file with no name, which not even a killed process leaves behind. Not every file system has them.
Descriptor open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (::access(kOpenFiles, F_OK) == 0)
    return Descriptor(::open((folder / ".").c_str(), O_WRONLY | O_CLOEXEC | O_TMPFILE, 0666));
#endif
  return Descriptor();
}

/// Where a chain of links ends, whether or not a file is there, so that the links themselves survive. It
/// stops at an open descriptor, which is a link to a file that the shell may be writing too.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code no_link;
  for (int links = 0; links < kMaxLinks && !descriptor_at(path); ++links) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)), target_(follow_links(path_)) {
  if (is_stream(target_)) {
    const std::optional<int> open = descriptor_at(target_);
    file_ =
        Descriptor(open ? ::fcntl(*open, F_DUPFD_CLOEXEC, 0) : ::open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    require(file_.is_open());
    return;
  }
  struct stat old {};
  const bool exists = ::stat(target_.c_str(), &old) == 0;
  require(exists ? ::access(target_.c_str(), W_OK) == 0 : errno == ENOENT);
  errno = EISDIR;
  require(!exists || !S_ISDIR(old.st_mode));

  draft_ = target_.parent_path() / fmt::format(".skua-{:08x}.tmp", std::random_device{}());
  file_ = open_nameless(target_.parent_path());
  is_nameless_ = file_.is_open();
  if (!is_nameless_)
    file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666));
  require(file_.is_open());
  if (exists) ::fchmod(file_.number(), old.st_mode & 0777U);
}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::require(bool succeeded) const {
  if (const int error = errno; !succeeded)
    throw std::system_error(error, std::generic_category(), "cannot write " + path_.string());
}

void AtomicFile::write(std::string_view text) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  if (buffer_.size() + text.size() < kBufferBytes) {
    buffer_ += text;
    return;
  }
  flush();
  require(file_.write(text));
}

void AtomicFile::flush() {
  require(file_.write(buffer_));
  buffer_.clear();
}

void AtomicFile::commit() {
  flush();
  if (draft_.empty()) return;
  require(::fsync(file_.number()) == 0);
  const std::string handle = kOpenFiles + std::to_string(file_.number());
  require(!is_nameless_ ||
          ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  require(std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

bool is_stream(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored) || descriptor_at(follow_links(path));
}

void write_atomically(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace skua
