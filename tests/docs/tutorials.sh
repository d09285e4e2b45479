#!/usr/bin/env bash
# tutorials.sh BUILD NAME... installs the build under a temporary prefix, and runs those tutorials with it.
set -euo pipefail
here=$(dirname "$0")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
libdir=$(dirname "$(find "$prefix" -name libcairn.so)")
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export LD_LIBRARY_PATH=$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

for name in "${@:2}"; do
  python3 "$here/run_tutorial.py" "$here/../../docs/tutorials/$name.md"
done
