# skua::c is a shared library that needs none of these, so a project in C alone can use it.
if(CMAKE_CXX_COMPILER_LOADED)
  include(CMakeFindDependencyMacro)
  find_dependency(fmt CONFIG)
  find_dependency(OpenMP COMPONENTS CXX)
  find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/skua-targets.cmake)
