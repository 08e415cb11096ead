#include "cli/window/window.h"

#include <filesystem>

#include <dlfcn.h>

namespace skua::cli {

std::unique_ptr<Window> open_window(const std::string& title, Spot size) {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& path :
       {folder / "libskua_window.so", folder / SKUA_LIBRARY_FROM_PROGRAM / "libskua_window.so"}) {
    if (!std::filesystem::exists(path)) continue;
    void* library = ::dlopen(path.c_str(), RTLD_NOW);
    void* open = library != nullptr ? ::dlsym(library, "skua_open_window") : nullptr;
    if (open == nullptr) throw std::runtime_error(std::string("cannot open a window: ") + ::dlerror());
    return std::unique_ptr<Window>(
        reinterpret_cast<Window* (*)(const char*, double, double)>(open)(title.c_str(), size.x, size.y));
  }
  throw std::runtime_error(
      "this skua was built without SDL2, so it has no windows; use --headless, or install libsdl2-dev and "
      "build again");
}

}  // namespace skua::cli
