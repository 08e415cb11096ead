#pragma once

// What std::filesystem lacks. A call that fails sets errno, and gives false or a descriptor that is not open.

#include <cstdint>
#include <filesystem>
#include <optional>

#include "support/descriptor.h"

namespace skua {

enum class Opening {
  fresh,      ///< To write a file that must not be there yet.
  appending,  ///< To read and append. A missing file is made.
  stream,     ///< To write to a device, a pipe or an open descriptor.
};

/// Child processes do not inherit it.
Descriptor open_file(const std::filesystem::path& path, Opening opening);
/// A file with no name, which not even a killed process leaves behind. Not every file system has them.
Descriptor open_nameless(const std::filesystem::path& folder);
bool give_name(const Descriptor& nameless, const std::filesystem::path& path);

/// Such as /dev/fd/1.
bool is_open_descriptor(const std::filesystem::path& path);
bool is_device_or_pipe(const std::filesystem::path& path);
/// Whether nothing is there, or a file that may be written.
bool may_replace(const std::filesystem::path& path);
/// Does nothing if there is no such model.
void take_permissions(const Descriptor& file, const std::filesystem::path& model);
/// It changes when another file is renamed over this one. Empty if there is none.
std::optional<std::uint64_t> file_number(const std::filesystem::path& path);

std::int64_t size_of(const Descriptor& file);
bool read_byte(const Descriptor& file, std::int64_t place, char& byte);
bool cut_to(const Descriptor& file, std::int64_t size);
/// So that what was written, or the folder's new files, outlast a power cut.
bool sync_file(const Descriptor& file);
void sync_folder(const std::filesystem::path& folder);

/// Bytes of a file that processes lock against each other. The system frees them when a process dies.
struct ByteRange {
  std::int64_t start;
  std::int64_t length = 1;
};
bool wait_for_lock(const Descriptor& file, ByteRange range);
bool try_lock(const Descriptor& file, ByteRange range);
void unlock(const Descriptor& file, ByteRange range);

/// A new folder for this user alone, which is removed at the end of its scope. Throws std::system_error.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path;
};

}  // namespace skua
