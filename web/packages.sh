# shellcheck shell=bash
# Installs the packages of web/package-lock.json, unless they are there.
install_node_packages() {
  local web
  web=$(dirname "${BASH_SOURCE[0]}")
  cmp -s "$web/package-lock.json" "$web/node_modules/.installed" && return
  npm --prefix "$web" ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  cp "$web/package-lock.json" "$web/node_modules/.installed"
}
