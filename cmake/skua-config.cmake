include(${CMAKE_CURRENT_LIST_DIR}/skua-targets.cmake)
# skua::c is a shared library that needs none of these, so a project in C alone can use it.
if(CMAKE_CXX_COMPILER_LOADED AND TARGET skua::planner)
  include(CMakeFindDependencyMacro)
  find_dependency(fmt CONFIG)
  find_dependency(Threads)
  if(APPLE)
    find_package(OpenMP QUIET COMPONENTS CXX) # skua may have been built without it.
  else()
    find_dependency(OpenMP COMPONENTS CXX)
  endif()
endif()
