find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(skua_tests ${sources})
skua_configure(skua_tests)
# The libraries under test are optimised. Optimising the assertions too would only slow the build.
target_compile_options(skua_tests PRIVATE -O0)
target_link_libraries(skua_tests PRIVATE skua::birds_agent skua::birds_generator skua::experiments Catch2::Catch2 nlohmann_json::nlohmann_json)
target_compile_definitions(skua_tests PRIVATE SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SKUA_PROGRAM="$<TARGET_FILE:skua>")
add_dependencies(skua_tests skua)

foreach(part support pddl ground dynamics heuristics validate search physics agent experiments cli)
  add_test(NAME ${part} COMMAND skua_tests "[${part}]~[shared]" --warn NoAssertions)
endforeach()

# These read the public tasks and levels, which are not part of the repository.
add_test(NAME shared COMMAND skua_tests "[shared]" --warn NoAssertions)
set_tests_properties(shared PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: no ../shared")

# These use the built program from outside, as its users do.
foreach(part protocol batch pages slurm)
  add_test(NAME ${part} COMMAND Python3::Interpreter -B -m unittest -v ${part}_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/system)
  set_tests_properties(${part} PROPERTIES ENVIRONMENT SKUA=$<TARGET_FILE:skua> SKIP_REGULAR_EXPRESSION "OK \\(skipped" TIMEOUT 600)
endforeach()
