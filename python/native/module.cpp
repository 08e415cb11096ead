#include "python/native/binding.h"
#include "support/parallel.h"

NB_MODULE(_native, module) {
  using namespace skua::python;
  module.doc() = "The compiled part of skua. Import its names from the package.";
  module.def("version", [] { return SKUA_VERSION; });
  // What an interpreter keeps alive as it exits is no leak.
  nb::set_leak_warnings(false);
  nb::module_::import_("os").attr("register_at_fork")("before"_a = nb::cpp_function(skua::release_threads));
  bind_errors(module);
  bind_plans(module);
  bind_world(module);
  bind_tasks(module);
  bind_fitting(module);
  bind_orderings(module);
  bind_solving(module);
  bind_simulator(module);
  bind_execution(module);
  nb::module_ birds = module.def_submodule("birds", "Angry Birds in skua's simulator.");
  bind_birds(birds);
  nb::module_ iceblox = module.def_submodule("iceblox", "The game Iceblox.");
  bind_iceblox(iceblox);
}
