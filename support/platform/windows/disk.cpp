#include "support/platform/disk.h"

#include <array>
#include <cerrno>
#include <random>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace skua {
namespace {

HANDLE handle_of(const Descriptor& file) {
  return reinterpret_cast<HANDLE>(::_get_osfhandle(file.number()));
}

DWORD low_half(std::int64_t number) {
  return static_cast<DWORD>(number);
}
DWORD high_half(std::int64_t number) {
  return static_cast<DWORD>(number >> 32);
}

OVERLAPPED start_of(ByteRange range) {
  OVERLAPPED start{};
  start.Offset = low_half(range.start);
  start.OffsetHigh = high_half(range.start);
  return start;
}

bool set_lock(const Descriptor& file, DWORD flags, ByteRange range) {
  OVERLAPPED start = start_of(range);
  if (::LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, low_half(range.length),
                   high_half(range.length), &start))
    return true;
  errno = ::GetLastError() == ERROR_LOCK_VIOLATION ? EAGAIN : ENOLCK;
  return false;
}

}  // namespace

Descriptor open_file(const std::filesystem::path& path, Opening opening) {
  int flags = _O_WRONLY;
  if (opening == Opening::fresh) flags = _O_WRONLY | _O_CREAT | _O_EXCL;
  if (opening == Opening::appending) flags = _O_RDWR | _O_CREAT | _O_APPEND;
  return Descriptor(::_wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE));
}

Descriptor open_nameless(const std::filesystem::path& /*folder*/) {
  errno = ENOSYS;
  return Descriptor();
}

bool give_name(const Descriptor& /*nameless*/, const std::filesystem::path& /*path*/) {
  errno = ENOSYS;
  return false;
}

bool is_open_descriptor(const std::filesystem::path& /*path*/) {
  return false;
}

/// The full names of NUL, CON and the pipes all begin alike.
bool is_device_or_pipe(const std::filesystem::path& path) {
  std::array<wchar_t, MAX_PATH> full{};
  ::GetFullPathNameW(path.c_str(), full.size(), full.data(), nullptr);
  return std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

bool may_replace(const std::filesystem::path& path) {
  const DWORD attributes = ::GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    errno = EINVAL;
    return ::GetLastError() != ERROR_INVALID_NAME;
  }
  errno = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EISDIR : EACCES;
  return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) == 0;
}

/// A new file has those of its folder.
void take_permissions(const Descriptor& /*file*/, const std::filesystem::path& /*model*/) {}

std::optional<std::uint64_t> file_number(const std::filesystem::path& path) {
  const Descriptor file(::_wopen(path.c_str(), _O_RDONLY | _O_NOINHERIT));
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file.is_open() || !::GetFileInformationByHandle(handle_of(file), &facts)) return std::nullopt;
  return std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow;
}

std::int64_t size_of(const Descriptor& file) {
  return ::_lseeki64(file.number(), 0, SEEK_END);
}

bool read_byte(const Descriptor& file, std::int64_t place, char& byte) {
  return ::_lseeki64(file.number(), place, SEEK_SET) == place && ::_read(file.number(), &byte, 1) == 1;
}

bool cut_to(const Descriptor& file, std::int64_t size) {
  errno = EIO;
  return ::_lseeki64(file.number(), size, SEEK_SET) == size && ::SetEndOfFile(handle_of(file));
}

bool sync_file(const Descriptor& file) {
  return ::_commit(file.number()) == 0;
}

/// NTFS keeps a journal of its folders.
void sync_folder(const std::filesystem::path& /*folder*/) {}

bool wait_for_lock(const Descriptor& file, ByteRange range) {
  return set_lock(file, 0, range);
}

bool try_lock(const Descriptor& file, ByteRange range) {
  return set_lock(file, LOCKFILE_FAIL_IMMEDIATELY, range);
}

void unlock(const Descriptor& file, ByteRange range) {
  OVERLAPPED start = start_of(range);
  ::UnlockFileEx(handle_of(file), 0, low_half(range.length), high_half(range.length), &start);
}

/// Each user has a temporary folder of their own.
TemporaryFolder::TemporaryFolder() {
  do {
    path = std::filesystem::temp_directory_path() / fmt::format("skua-{:08x}", std::random_device{}());
  } while (!std::filesystem::create_directory(path));
}

}  // namespace skua
