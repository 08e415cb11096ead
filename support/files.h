#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace skua {

/// Each path that is a file, and the files with this extension under each that is a folder, with level-2
/// before level-10. Throws std::invalid_argument for a path that is missing, or a folder with no such file.
std::vector<std::string> find_files(const std::vector<std::string>& paths, std::string_view extension);

/// Runs of digits compare by their value.
bool comes_before(std::string_view first, std::string_view second);

/// With its parents. Throws std::system_error naming the path.
void make_folder(const std::filesystem::path& folder);

}  // namespace skua
