# conda-forge and Homebrew have no Box2D 2.4, so there its source is downloaded and built with skua.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
set(archive pool/main/b/box2d/box2d_2.4.1.orig.tar.gz)
# The missing subfolder keeps Box2D's own build out, with its test bed and its install rules.
FetchContent_Declare(box2d URL https://deb.debian.org/debian/${archive} https://archive.debian.org/debian/${archive}
                     URL_HASH SHA256=d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2 SOURCE_SUBDIR none)
FetchContent_MakeAvailable(box2d)
file(GLOB_RECURSE box2d_sources ${box2d_SOURCE_DIR}/src/*.cpp)
add_library(box2d STATIC ${box2d_sources})
add_library(box2d::box2d ALIAS box2d)
target_include_directories(box2d SYSTEM PUBLIC ${box2d_SOURCE_DIR}/include PRIVATE ${box2d_SOURCE_DIR}/src)
target_compile_options(box2d PRIVATE -ffp-contract=off)
set_target_properties(box2d PROPERTIES POSITION_INDEPENDENT_CODE ON)
