file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(skua ${sources})
skua_configure(skua)
# Nothing here is hot, and CLI11 and the JSON library are slow to optimise.
target_compile_options(skua PRIVATE -Og)
target_compile_definitions(skua PRIVATE SKUA_VERSION="${PROJECT_VERSION}")
target_link_libraries(skua PRIVATE skua::birds_agent skua::birds_generator skua::experiments CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(skua PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
