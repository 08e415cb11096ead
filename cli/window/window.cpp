#include "cli/window/window.h"

#include <filesystem>
#include <stdexcept>

#include "support/platform/program.h"
#include "support/platform/shared_library.h"

extern "C" skua::cli::Window* skua_open_window(const char* title, double width, double height);

namespace skua::cli {

std::unique_ptr<Window> open_window(const std::string& title, Spot size) {
#ifdef SKUA_HAS_SDL_WITHIN
  return std::unique_ptr<Window>(skua_open_window(title.c_str(), size.x, size.y));
#else
  const std::filesystem::path folder = program_path().parent_path();
  for (const std::filesystem::path& path :
       {folder / "libskua_window.so", folder / SKUA_LIBRARY_FROM_PROGRAM / "libskua_window.so"}) {
    if (!std::filesystem::exists(path)) continue;
    const SharedLibrary library("SDL2 to open a window", {path.c_str()});
    return std::unique_ptr<Window>(
        library.find<decltype(skua_open_window)>("skua_open_window")(title.c_str(), size.x, size.y));
  }
  throw std::runtime_error(
      "this skua was built without SDL2, so it has no windows; use --headless, or install libsdl2-dev and "
      "build again");
#endif
}

}  // namespace skua::cli
