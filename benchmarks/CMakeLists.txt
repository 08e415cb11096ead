add_executable(iceblox_paths iceblox_paths.cpp)
skua_configure(iceblox_paths)
target_link_libraries(iceblox_paths PRIVATE skua::iceblox_agent)
