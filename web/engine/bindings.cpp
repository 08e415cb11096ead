// The one function that JavaScript calls. Requests and events cross as JSON.

#include <new>

#include <emscripten/bind.h>
#include <nlohmann/json.hpp>
#include <skua/common.h>

#include "support/diagnostic.h"
#include "web/engine/engine.h"

namespace skua::web {
namespace {

Json mistake(std::string_view message, std::string_view file, std::size_t line, std::size_t column) {
  return {{"type", "mistake"}, {"message", message}, {"file", file}, {"line", line}, {"column", column}};
}

void handle(const std::string& request, const emscripten::val& listener) {
  const Emit emit = [&](const Json& event) { listener(json_text(event)); };
  try {
    answer(Json::parse(request), emit);
  } catch (const Error& error) {
    emit(mistake(error.cause(), error.file(), error.line(), error.column()));
  } catch (const InputError& error) {
    const Diagnostic& first = *std::ranges::max_element(error.diagnostics(), {}, &Diagnostic::severity);
    emit(mistake(first.message, first.path, first.line, first.column));
  } catch (const LimitReached& reached) {
    emit({{"type", "limit"}, {"limit", reached.outcome() == Outcome::memory ? "memory" : "time"}});
  } catch (const std::bad_alloc&) {
    emit({{"type", "limit"}, {"limit", "memory"}});
  } catch (const std::exception& error) {
    emit(mistake(error.what(), "", 0, 0));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(skua) {
  emscripten::function("handle", &handle);
}

}  // namespace skua::web
