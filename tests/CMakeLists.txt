enable_language(C)
find_package(Catch2 CONFIG REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(skua_tests ${sources})
skua_configure(skua_tests)
foreach(unit "support|cli|fuzz|helpers|random|loop|experiments" "planner/([^ls]|se|sl|lp)" planner/solver birds iceblox)
  set(members ${sources})
  list(TRANSFORM members REPLACE ".*/tests/" "")
  list(FILTER members INCLUDE REGEX ${unit})
  skua_unit(skua_tests ${unit} ${members})
endforeach()
# The libraries under test are optimised. Optimising the assertions too would only slow the build.
target_compile_options(skua_tests PRIVATE -O0)
target_link_libraries(skua_tests PRIVATE skua::birds_agent skua::birds_generator skua::iceblox_agent skua::examples
                                         skua::experiments box2d::box2d Catch2::Catch2 nlohmann_json::nlohmann_json)
target_compile_definitions(skua_tests PRIVATE SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SKUA_PROGRAM="$<TARGET_FILE:skua>")
add_dependencies(skua_tests skua)

foreach(part support lp slots pddl ground dynamics heuristics validate search optimal improve solver library physics agent iceblox examples experiments fuzz cli)
  add_test(NAME ${part} COMMAND skua_tests "[${part}]~[shared]" --warn NoAssertions)
  set_tests_properties(${part} PROPERTIES LABELS "unit;sanitized")
endforeach()

# Counts over many games, which would take minutes under a sanitizer.
add_test(NAME long COMMAND skua_tests "[long]" --warn NoAssertions)

# CTest can skip only a whole test, so the cases that need an optional package are tests of their own.
foreach(package clips clingo)
  add_test(NAME ${package} COMMAND skua_tests "[${package}]" --warn NoAssertions)
  set_tests_properties(${package} PROPERTIES LABELS "unit;sanitized" SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endforeach()

add_executable(skua_c_test planner/c/c_test.c)
target_link_libraries(skua_c_test PRIVATE skua::c)
add_test(NAME c COMMAND skua_c_test)
add_executable(skua_c_task_test planner/c/task_test.c)
target_link_libraries(skua_c_task_test PRIVATE skua::c)
add_test(NAME c_task COMMAND skua_c_task_test)

# These read the public tasks and levels, which are not part of the repository.
add_test(NAME shared COMMAND skua_tests "[shared]~[slow]" --warn NoAssertions)
add_test(NAME shared_games COMMAND skua_tests "[shared][slow]" --warn NoAssertions)
set_tests_properties(shared shared_games PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: no ../shared" COST 100)

# These use the built program from outside, as its users do.
foreach(part shots laws fitting batch protocol pages slurm window install fetch docs limits terminal structure acting repair clients citing
             reading saved_plans kept_results mock_slurm causes benchmarks controls data numeric timelines width ranges lifted execute lsp csharp pieces)
  add_test(NAME ${part} COMMAND Python3::Interpreter -B -m unittest -v ${part}_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/system)
  set_tests_properties(${part} PROPERTIES ENVIRONMENT SKUA=$<TARGET_FILE:skua> SKIP_REGULAR_EXPRESSION "OK \\(skipped" TIMEOUT 600)
endforeach()

if(SKUA_BUILD_PYTHON)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 600)
endif()

set_tests_properties(solver install dynamics agent PROPERTIES COST 50) # The longest start first.
set_tests_properties(shared_games PROPERTIES LABELS slow TIMEOUT 1200)
set_tests_properties(protocol PROPERTIES LABELS sanitized)
set_tests_properties(batch PROPERTIES LABELS threaded)

if(SKUA_BUILD_FUZZERS)
  add_library(skua_fuzz_readers OBJECT fuzz/readers.cpp)
  skua_configure(skua_fuzz_readers)
  target_link_libraries(skua_fuzz_readers PUBLIC skua::birds_agent skua::iceblox_agent)
  target_compile_definitions(skua_fuzz_readers PRIVATE SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_custom_target(skua_fuzzers)
  foreach(reader pddl plan level scene iceblox protocol)
    add_executable(fuzz_${reader} fuzz/entry.cc)
    target_compile_definitions(fuzz_${reader} PRIVATE SKUA_READER="${reader}")
    target_link_libraries(fuzz_${reader} PRIVATE skua_fuzz_readers -fsanitize=fuzzer)
    add_dependencies(skua_fuzzers fuzz_${reader})
  endforeach()
endif()
