# shellcheck shell=bash
build_packages=(g++ cmake ninja-build libboost-dev libeigen3-dev coinor-libclp-dev libbox2d-dev libmuparser-dev libfmt-dev libcli11-dev nlohmann-json3-dev)
python_packages=(python3 python3-dev python3-venv)
# For the windows, and for the household example's rule-based client.
optional_packages=(libsdl2-dev libclips-dev)
# They take the place of all those on macOS.
homebrew_packages=(cmake ninja boost eigen clp muparser fmt cli11 nlohmann-json libomp sdl2)

# Whether the environment of environment.yml is active, which takes the place of the system's packages.
is_in_environment() {
  [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/CLI && -d $CONDA_PREFIX/include/fmt ]]
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# Homebrew has Python with its headers, and Catch2 under the same name.
install_with_homebrew() {
  local package wanted=("${homebrew_packages[@]}") missing=()
  [[ " $* " != *" catch2 "* ]] || wanted+=(catch2 python3)
  for package in "${wanted[@]}"; do [[ -e $homebrew/opt/$package ]] || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages with Homebrew: ${missing[*]}" >&2
  brew install "${missing[@]}" >&2
}

# Installs whichever of the given Debian packages are missing, and says so first. After --optional, it passes over
# those that the system does not offer. On macOS it installs what the build needs, with Homebrew. On other systems
# it does nothing, and CMake reports what it cannot find.
install_missing() {
  local homebrew
  if [[ $OSTYPE == darwin* && $1 != --optional ]] && ! is_in_environment && homebrew=$(brew --prefix 2>/dev/null); then
    install_with_homebrew "$@"
    return
  fi
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null && ! is_in_environment || return 0
  local package missing=() offered=() sudo=() is_optional=
  [[ $1 != --optional ]] || { is_optional=1 && shift; }
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  if ((EUID == 0)) || command -v sudo >/dev/null; then
    echo "Installing missing packages with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
    if "${sudo[@]}" apt-get update -qq >&2; then
      for package in "${missing[@]}"; do
        [[ $is_optional && $(LC_ALL=C apt-cache policy "$package") != *"Candidate: "[0-9]* ]] || offered+=("$package")
      done
      "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2 && return
    fi
  fi
  [[ ! $is_optional ]] || return 0
  echo "skua needs packages that could not be installed. As root, run: apt-get install ${missing[*]}" >&2
  echo "Without root, run: conda env create --file environment.yml && conda activate skua" >&2
  return 1
}

# Makes a virtual environment in the first argument with the requirements in the second, unless it is there.
make_environment() {
  cmp -s "$2" "$1/requirements.txt" && return
  python3 -m venv --clear "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" >&2
  cp "$2" "$1/requirements.txt"
}
