# shellcheck shell=bash
source cmake/packages.sh

# Builds the TARGETS in FOLDER with clang and these SANITIZERS, and without SDL2.
# Usage: build_with FOLDER SANITIZERS TARGETS...
build_with() {
  install_missing "${build_packages[@]}" catch2 python3 ccache clang-22 libclang-rt-22-dev libomp-22-dev llvm-22
  CC=clang-22 CXX=clang++-22 cmake -S . -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=$2 -fno-sanitize-recover=all" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DSKUA_WARNINGS_AS_ERRORS=ON -DSKUA_BUILD_FUZZERS=ON -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON
  CCACHE_BASEDIR=$PWD cmake --build "$1" --parallel "$(nproc)" --target "${@:3}"
}
