# Everything that ./run needs, without root:
#
#   conda env create --file environment.yml && conda activate skua && ./run demo
name: skua
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - gxx
  - cmake
  - ninja
  - libboost-devel
  - eigen
  - coin-or-clp
  - fmt
  - muparser
  - cli11
  - nlohmann_json
  - sdl2
  - catch2
  - python
  - git
