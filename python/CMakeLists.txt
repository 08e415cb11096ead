execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# nanobind's own code comes from a package of its own, so that one module serves every Python from 3.10 on.
nanobind_add_module(skua_python NB_SUPPRESS_WARNINGS BACKEND_MODULE nanobind_backend)
skua_folders(skua_python native)
skua_configure(skua_python)
target_link_libraries(skua_python PRIVATE skua::planner skua::birds_agent skua::birds_generator skua::iceblox_agent)
target_compile_definitions(skua_python PRIVATE SKUA_VERSION="${PROJECT_VERSION}")

# The build folder has the package as a wheel lays it out, so that PYTHONPATH=build/python tries it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/skua)
set_target_properties(skua_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package}/bin ${package}/share/skua)
# Python would prefer a module that an earlier build has left for its own version.
file(GLOB outdated ${package}/_native.cpython-*)
if(outdated)
  file(REMOVE ${outdated})
endif()
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/skua skua/*)
list(REMOVE_ITEM sources __pycache__)
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/skua/${source} ${package}/${source} SYMBOLIC)
endforeach()
foreach(folder domains levels)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${package}/share/skua/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/skua ${package}/bin/skua SYMBOLIC)

set(stubs ${package}/_native/__init__.pyi ${package}/_native/birds.pyi ${package}/_native/iceblox.pyi)
add_custom_command(OUTPUT ${stubs} DEPENDS skua_python WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                   COMMAND ${Python_EXECUTABLE} -B -m nanobind.stubgen --quiet --recursive --module skua._native --output-dir ${package})
add_custom_target(skua_python_stubs ALL DEPENDS ${stubs})
add_dependencies(skua_python_stubs skua)

# A wheel installs this component alone, with the package's folder as the prefix.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS skua_python LIBRARY DESTINATION . ${in_wheel})
install(FILES ${stubs} DESTINATION _native ${in_wheel})
install(TARGETS skua RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} ${in_wheel})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/domains ${PROJECT_SOURCE_DIR}/levels DESTINATION ${CMAKE_INSTALL_DATADIR}/skua ${in_wheel})
if(TARGET skua_window)
  install(TARGETS skua_window LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/skua ${in_wheel})
endif()
