cmake_minimum_required(VERSION 3.21)
project(skua VERSION 0.1.0 LANGUAGES CXX)

option(SKUA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SKUA_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(box2d 2.4 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

include(cmake/targets.cmake)

add_subdirectory(support)
add_subdirectory(planner)
add_subdirectory(physics)
add_subdirectory(agent)
add_subdirectory(cli)

if(SKUA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
