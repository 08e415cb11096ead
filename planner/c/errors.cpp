#include <array>
#include <cstdio>

#include "planner/c/calls.h"

namespace skua::c {
namespace {

/// The buffers are fixed, so that reporting an error cannot itself fail.
struct LastError {
  std::array<char, 4096> message{};
  std::array<char, 4096> file{};
  std::size_t line = 0;
  std::size_t column = 0;
};

thread_local LastError last_error;

}  // namespace

skua_code fail(skua_code code, const char* message) {
  last_error = {};
  std::snprintf(last_error.message.data(), last_error.message.size(), "%s", message);
  return code;
}

skua_code fail_with_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    fail(SKUA_BAD_INPUT, error.what());
    error.file().copy(last_error.file.data(), last_error.file.size() - 1);
    last_error.line = error.line();
    last_error.column = error.column();
    return SKUA_BAD_INPUT;
  } catch (const std::bad_alloc&) {
    return fail(SKUA_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(SKUA_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(SKUA_INTERNAL_ERROR, "a callback threw");
  }
}

}  // namespace skua::c

const char* skua_last_error() {
  return skua::c::last_error.message.data();
}

void skua_last_error_place(const char** file, size_t* line, size_t* column) {
  if (file != nullptr) *file = skua::c::last_error.file.data();
  if (line != nullptr) *line = skua::c::last_error.line;
  if (column != nullptr) *column = skua::c::last_error.column;
}
