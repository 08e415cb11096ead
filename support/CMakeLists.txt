skua_library(support . WITH platform PUBLIC Threads::Threads PRIVATE ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX> Boost::headers nlohmann_json::nlohmann_json)

# Sockets and child processes. The planner needs neither, and their Boost headers are slow to compile.
if(SKUA_BUILD_PROGRAM)
  skua_library(system system PUBLIC skua::support PRIVATE Boost::headers)
  skua_optimise_little(skua_system)
endif()
