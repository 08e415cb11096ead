# shellcheck shell=bash
build_packages=(g++ cmake ninja-build libboost-dev libeigen3-dev libbox2d-dev libfmt-dev libcli11-dev nlohmann-json3-dev)
python_packages=(python3 python3-dev python3-venv)
# For the windows, and for the household example's rule-based client.
optional_packages=(libsdl2-dev libclips-dev)

# Installs whichever of the given Debian packages are missing, and says so first. On other systems it does
# nothing, and CMake reports what it cannot find.
install_missing() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing missing packages with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
  if ! { "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Makes a virtual environment in the first argument with the requirements in the second, unless it is there.
make_environment() {
  cmp -s "$2" "$1/requirements.txt" && return
  python3 -m venv --clear "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2" >&2
  cp "$2" "$1/requirements.txt"
}
