#pragma once

// What the files of the extension module share.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/chrono.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>
#include <skua/task.h>

namespace skua::python {

namespace nb = nanobind;
using namespace nb::literals;

using Path = std::filesystem::path;
/// A plan, or its text.
using AnyPlan = std::variant<TimedPlan, std::string>;

void bind_errors(nb::module_& module);
void bind_plans(nb::module_& module);
void bind_world(nb::module_& module);
void bind_tasks(nb::module_& module);
void bind_orderings(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_simulator(nb::module_& module);
void bind_execution(nb::module_& module);
void bind_fitting(nb::module_& module);
void bind_birds(nb::module_& module);
void bind_iceblox(nb::module_& module);

/// Runs Python's signal handlers and throws what they raise. The GIL need not be held.
void check_signals();
/// These also make the call stop on Ctrl-C.
RunLimits limits_of(std::optional<double> timeout_s = std::nullopt,
                    std::optional<double> memory_mb = std::nullopt);

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release release;
  return work();
}

TimedPlan plan_of(const Task& task, const AnyPlan& plan);
/// The least and the most factor of each action's duration.
using Durations = std::optional<std::map<std::string, std::pair<double, double>>>;
DurationRanges ranges_of(const Durations& durations);

using Numbers = nb::typed<nb::dict, std::string, double>;
/// The same dictionary, but a change raises an error that gives the advice.
Numbers read_only(nb::handle numbers, const char* advice);
std::string html_of(const TimedPlan& plan);
/// From the name of a search, as `--search` takes it.
Search search_named(std::string_view name);

template <class Number>
using Array = nb::ndarray<nb::numpy, Number>;

/// The array takes the items over. Without a shape it has one dimension.
template <class Number, class Items>
Array<Number> array_of(Items items, std::vector<std::size_t> shape = {}) {
  if (shape.empty()) shape = {items.size()};
  auto owned = std::make_unique<Items>(std::move(items));
  void* const data = owned->data();
  const nb::capsule owner(owned.release(), [](void* kept) noexcept { delete static_cast<Items*>(kept); });
  return {data, shape.size(), shape.data(), owner};
}

/// Gives a class `copy`, and makes the copy module use that.
template <class Class>
void add_copying(nb::class_<Class>& type) {
  type.def(
          "copy", [](const Class& self) { return self; }, "A copy, which goes its own way.")
      .def("__copy__", [](const Class& self) { return self; })
      .def(
          "__deepcopy__", [](const Class& self, nb::handle /*memo*/) { return self; }, "memo"_a);
}

template <class... Items>
auto copies_of(const std::tuple<Items&...>& references) {
  return std::tuple<std::remove_const_t<Items>...>(references);
}

/// Pickles a record by its members, which `members` ties together.
template <class Class, class Members>
void add_pickling(nb::class_<Class>& type, const Members& members) {
  const auto copies = [members](const Class& self) { return copies_of(members(self)); };
  using State = std::invoke_result_t<decltype(copies), const Class&>;
  type.def("__getstate__", copies).def("__setstate__", [members](Class& self, const State& state) {
    members(*new (&self) Class{}) = state;
  });
}

/// Lends a search's state to Python for one call. A reference that is kept then raises an error.
template <class State>
struct Lent {
  const State* state;

  const State& get() const {
    if (state == nullptr)
      throw Error("a state of the search lasts only as long as the call that it is given to");
    return *state;
  }

  /// It takes the GIL.
  template <class Answer, class... Others>
  static Answer call(nb::handle function, const State& lent, const Others&... others) {
    const nb::gil_scoped_acquire gil;
    const nb::object loan = nb::cast(Lent{&lent});
    const std::unique_ptr<Lent, void (*)(Lent*)> recall(nb::inst_ptr<Lent>(loan),
                                                        [](Lent* self) { self->state = nullptr; });
    const nb::object answer = function(loan, others...);
    if constexpr (std::is_same_v<Answer, bool>) {
      return static_cast<bool>(nb::bool_(answer));
    } else {
      const double estimate = static_cast<double>(nb::float_(answer));
      if (std::isnan(estimate)) throw Error("the heuristic gave a value that is not a number");
      return estimate;
    }
  }
};

}  // namespace skua::python
