#!/usr/bin/env bash
# Packs the build in the folder $1, unpacks the archive and the .deb, and uses them in each way that a user can.
set -euo pipefail
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

use() {
  local prefix=$1 library flags
  library=$(find "$prefix" -name libcairn.so)
  if nm --dynamic --defined-only "$library" | grep -v ' cairn_'; then
    echo "the library exports these symbols beside the C API"
    exit 1
  fi
  [[ $(objdump -p "$library") =~ SONAME\ +libcairn\.so\.[0-9]+ ]]

  "$prefix/bin/cairn" solve lap7:8 --backend host

  cmake -S "$here/find" -B "$prefix/user" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build "$prefix/user"
  "$prefix/user/first_solve"

  read -ra flags < <(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs cairn)
  cc -std=c99 "$here/../../examples/first_solve.c" "${flags[@]}" -lm -o "$prefix/user/with_pkg_config"
  LD_LIBRARY_PATH=${library%/*}:${LD_LIBRARY_PATH:-} "$prefix/user/with_pkg_config"
}

cpack --config "$1/CPackConfig.cmake" -B "$scratch" -G TGZ
mkdir "$scratch/archive"
tar -xf "$scratch"/cairn-*.tar.gz -C "$scratch/archive" --strip-components=1
use "$scratch/archive"

if ! command -v dpkg-shlibdeps >/dev/null; then
  echo "dpkg-shlibdeps is absent, so no .deb is made"
  exit
fi
cpack --config "$1/CPackConfig.cmake" -B "$scratch" -G DEB
[[ $(dpkg-deb --field "$scratch"/cairn_*.deb Depends) == *zlib1g* ]]
dpkg-deb --extract "$scratch"/cairn_*.deb "$scratch/deb"
use "$scratch/deb/usr"
