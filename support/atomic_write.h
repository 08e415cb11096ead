#pragma once

#include <filesystem>
#include <string_view>

namespace skua {

/// Afterwards `path` holds all of `content`, or is as it was. Throws std::system_error naming the path.
void write_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace skua
