#!/usr/bin/env bash
# Installs the build in the folder $1 under a temporary prefix, and uses it in each way that a user can.
set -euo pipefail
here=$(dirname "$0")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT

cmake --install "$1" --prefix "$prefix"
library=$(find "$prefix" -name libcairn.so)
if nm --dynamic --defined-only "$library" | grep -v ' cairn_'; then
  echo "the library exports these symbols beside the C API"
  exit 1
fi

"$prefix/bin/cairn" solve lap7:8 --backend host

cmake -S "$here" -B "$prefix/user" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$prefix/user"
"$prefix/user/first_solve"

read -ra flags < <(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs cairn)
cc -std=c99 "$here/../../examples/first_solve.c" "${flags[@]}" -lm -o "$prefix/user/with_pkg_config"
LD_LIBRARY_PATH=${library%/*}:${LD_LIBRARY_PATH:-} "$prefix/user/with_pkg_config"
