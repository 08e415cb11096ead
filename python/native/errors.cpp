// Errors, limits and Ctrl-C.

#include <system_error>

#include "python/native/binding.h"
#include "support/budget.h"
#include "support/diagnostic.h"
#include "support/platform/memory.h"
#include "support/text.h"

namespace skua::python {
namespace {

/// A message may quote any bytes of a path.
nb::object text_object(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

template <class... Arguments>
void raise_error(const char* type, const Arguments&... arguments) {
  const nb::object kind = nb::module_::import_("skua.errors").attr(type);
  PyErr_SetObject(kind.ptr(), kind(arguments...).ptr());
}

void translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    raise_error("Error", text_object(trim(error.what())), text_object(error.file()), error.line(),
                error.column(), text_object(error.cause()));
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    raise_error("Error", text_object(trim(error.what())), text_object(first.path), first.line, first.column,
                text_object(first.message));
  } catch (const std::invalid_argument& error) {
    raise_error("Error", text_object(error.what()));
  } catch (const LimitReached& reached) {
    raise_error("LimitReached", text_object(reached.what()), name(reached.outcome()));
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), text_object(error.what())).ptr());
  }
}

}  // namespace

void bind_errors(nb::module_& /*module*/) {
  nb::register_exception_translator(translate);
}

void check_signals() {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

RunLimits limits_of(std::optional<double> timeout_s, std::optional<double> memory_mb) {
  constexpr double kBytesPerMb = 1 << 20;
  constexpr double kLargestLimit = 1e9;
  if (!(timeout_s.value_or(0) >= 0) || !(memory_mb.value_or(1) > 0))
    throw Error("a limit must not be negative");
  static const std::size_t usual_memory_bytes = default_memory_limit_bytes();
  RunLimits limits;
  if (timeout_s) limits.time = Seconds(std::min(*timeout_s, kLargestLimit));
  // The limit counts from what the interpreter holds already, which in a notebook may be gigabytes.
  limits.memory_bytes =
      memory_mb
          ? resident_bytes() + static_cast<std::size_t>(std::min(*memory_mb, kLargestLimit) * kBytesPerMb)
          : usual_memory_bytes;
  // Taking the GIL can mean a wait, so it is done seldom, and never by the search's own workers.
  limits.on_check = [] {
    constexpr Seconds kPeriod{0.05};
    thread_local Stopwatch since_last;
    if (since_last.elapsed() < kPeriod) return;
    since_last = {};
    if (PyGILState_GetThisThreadState() != nullptr) check_signals();
  };
  return limits;
}

}  // namespace skua::python
