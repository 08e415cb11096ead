# The libraries for a platform that has no packages of them: their sources come from Debian's archive and are built here.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
macro(skua_fetch name archive sha256)
  FetchContent_Declare(${name} URL https://deb.debian.org/debian/pool/main/${archive} https://archive.debian.org/debian/pool/main/${archive}
                       URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endmacro()

# Those that are only headers serve any platform. Links to them keep this machine's other headers out of sight.
if(NOT SKUA_HEADERS)
  set(SKUA_HEADERS ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${SKUA_HEADERS})
  foreach(folder boost eigen3 nlohmann CLI)
    find_file(SKUA_HEADERS_OF_${folder} ${folder} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${SKUA_HEADERS_OF_${folder}} ${SKUA_HEADERS}/${folder} SYMBOLIC)
  endforeach()
endif()
foreach(name Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json CLI11::CLI11)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${SKUA_HEADERS} ${SKUA_HEADERS}/eigen3)
endforeach()
# Every part links this, and so sees the headers as it would see a system's.
target_include_directories(Threads::Threads INTERFACE ${SKUA_HEADERS} ${SKUA_HEADERS}/eigen3)

skua_fetch(fmt f/fmtlib/fmtlib_9.1.0+ds1.orig.tar.gz 84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583)
add_library(fmt STATIC ${fmt_SOURCE_DIR}/src/format.cc)
add_library(fmt::fmt ALIAS fmt)
target_compile_features(fmt PRIVATE cxx_std_20)
target_include_directories(fmt SYSTEM PUBLIC ${fmt_SOURCE_DIR}/include)

# Only what the dual simplex method reaches.
skua_fetch(coinutils c/coinutils/coinutils_2.11.4+repack1.orig.tar.xz a9d2bdcb22a00a571c397ce55c3107730729f7d07fb3e60f1058668c5884c074)
skua_fetch(clp c/clp/clp_1.17.6.orig.tar.gz 2c7d8737c408a362ccea2ffed024dab46ba4903d31e69465959cb3fc4977340b)
set(coin DenseFactorization Error Factorization1 Factorization2 Factorization3 Factorization4 Finite IndexedVector Message MessageHandler
    OslFactorization OslFactorization2 OslFactorization3 PackedMatrix PackedVector PackedVectorBase ShallowPackedVector SimpFactorization)
set(clp _C_Interface DualRowDantzig DualRowPivot DualRowSteepest EventHandler Factorization HelperFunctions LinearObjective MatrixBase Message
    Model NetworkBasis NetworkMatrix NonLinearCost Objective PackedMatrix PlusMinusOneMatrix PrimalColumnDantzig PrimalColumnPivot
    PrimalColumnSteepest QuadraticObjective Simplex SimplexDual SimplexNonlinear SimplexOther SimplexPrimal Solve)
list(TRANSFORM coin REPLACE ".+" "${coinutils_SOURCE_DIR}/CoinUtils/src/Coin\\0.cpp")
list(TRANSFORM clp REPLACE ".+" "${clp_SOURCE_DIR}/Clp/src/Clp\\0.cpp")
add_library(clp STATIC ${coin} ${clp})
set(CLP_LIBRARY clp)
set(CLP_INCLUDE_DIR ${clp_SOURCE_DIR}/Clp/src ${coinutils_SOURCE_DIR}/CoinUtils/src)
target_include_directories(clp PRIVATE ${CLP_INCLUDE_DIR})
target_compile_options(clp PRIVATE -std=c++14 -Os -w)
target_compile_definitions(clp PRIVATE HAVE_CMATH HAVE_CFLOAT COIN_HAS_COINUTILS COIN_C_FINITE=std::isfinite COIN_C_ISNAN=std::isnan)
if(WIN32)
  # This linker wants even what is never reached, so that is compiled in the quickest way.
  file(GLOB presolve ${coinutils_SOURCE_DIR}/CoinUtils/src/CoinP*solve*.cpp)
  set(coin Build DenseVector FileIO LpIO Model ModelUseful ModelUseful2 MpsIO StructuredModel WarmStartBasis)
  set(clp ClpCholeskyBase ClpCholeskyDense ClpDynamicMatrix ClpInterior ClpLsqr ClpNode ClpPdco ClpPEDualRowSteepest
      ClpPEPrimalColumnSteepest ClpPESimplex ClpPredictorCorrector ClpPresolve Idiot IdiSolve)
  list(TRANSFORM coin REPLACE ".+" "${coinutils_SOURCE_DIR}/CoinUtils/src/Coin\\0.cpp")
  list(TRANSFORM clp REPLACE ".+" "${clp_SOURCE_DIR}/Clp/src/\\0.cpp")
  target_sources(clp PRIVATE ${presolve} ${coin} ${clp})
  set_source_files_properties(${presolve} ${coin} ${clp} PROPERTIES COMPILE_OPTIONS -O0)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/box2d.cmake)

skua_fetch(muparser m/muparser/muparser_2.3.3.orig.tar.gz 91d26d8274ae9cd9c776ee58250aeddc6b574f369eafd03b25045b858a2b8177)
set(muparser muParser muParserBase muParserBytecode muParserCallback muParserError muParserTokenReader)
list(TRANSFORM muparser REPLACE ".+" "${muparser_SOURCE_DIR}/src/\\0.cpp")
add_library(muparser STATIC ${muparser})
add_library(muparser::muparser ALIAS muparser)
target_include_directories(muparser SYSTEM PUBLIC ${muparser_SOURCE_DIR}/include)
target_compile_definitions(muparser PUBLIC MUPARSER_STATIC)
target_compile_options(muparser PRIVATE -Os -w)

if(NOT EMSCRIPTEN)
  # The linker must drop what is never reached, since that calls the parts of Clp that are left out.
  foreach(library fmt clp box2d muparser)
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_compile_options(${library} PRIVATE -ffp-contract=off -ffunction-sections -fdata-sections)
  endforeach()
  add_link_options(LINKER:--gc-sections)
endif()

if(WIN32)
  # SDL2, for the games' windows and sound, with no more than they use.
  skua_fetch(sdl2 libs/libsdl2/libsdl2_2.26.5+dfsg.orig.tar.gz b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3)
  foreach(part SHARED TEST JOYSTICK HAPTIC HIDAPI SENSOR POWER FILESYSTEM LOCALE MISC OPENGL OPENGLES VULKAN XINPUT WASAPI DISKAUDIO OFFSCREEN)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory(${sdl2_SOURCE_DIR} ${sdl2_BINARY_DIR} EXCLUDE_FROM_ALL)
  target_compile_options(SDL2-static PRIVATE -O1 -w)
endif()
