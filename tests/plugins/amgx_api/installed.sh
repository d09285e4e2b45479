#!/usr/bin/env bash
# installed.sh BUILD installs the build under a temporary prefix, and uses libcairn_amgx_api in each way that a user would.
set -euo pipefail
example=$(realpath "$(dirname "$0")/../../../plugins/amgx_api/example")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix"
cd "$prefix"
libdir=$(dirname "$(find "$prefix" -name libcairn_amgx_api.so)")
read -ra flags < <(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs cairn-amgx-api)

declared=$(cc -E -P -x c - "${flags[@]}" <<< '#include <amgx_c.h>' | grep -oP 'AMGX_\w+(?=\()' | sort)
diff - <(nm --dynamic --defined-only --format=just-symbols "$libdir/libcairn_amgx_api.so" | sort) <<< "$declared"

cc "$example/chain.c" "${flags[@]}" -Wl,-rpath,"$libdir" -o with_pkg_config
./with_pkg_config

cmake -S "$example" -B user -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build user
user/chain

# A program that was linked against some other libamgxsh.so, whose functions only fail.
mkdir other
sed 's/.*/int &(void) { return 1; }/' <<< "$declared" | cc -shared -fPIC -x c - -o other/libamgxsh.so
cc "$example/chain.c" "${flags[0]}" -Lother -lamgxsh -o unchanged
LD_LIBRARY_PATH=$libdir/cairn-amgx-api${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} ./unchanged
