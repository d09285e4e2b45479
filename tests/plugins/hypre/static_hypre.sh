#!/usr/bin/env bash
# Builds the plugin beside a static hypre that is unfit for a shared library, as hypre's default install is.
# $1 is a finished build, and further arguments go to CMake.
set -euo pipefail
# Beside that build the sources have the same relative paths, so ccache has the objects already.
scratch=$(mktemp -d "$1.static.XXXX")
trap 'rm -rf "$scratch"' EXIT

echo 'int flag; int *hypre_ParVectorSetConstantValues(void) { return &flag; }' |
  cc -fno-pic -c -x c - -o "$scratch/vector.o"
ar rcs "$scratch/libHYPRE.a" "$scratch/vector.o"

cmake -S "$(dirname "$0")/../../.." -B "$scratch" --log-level=WARNING -DHYPRE_LIBRARY="$scratch/libHYPRE.a" \
  -DCAIRN_CUDA=OFF -DCAIRN_HIP=OFF -DBUILD_TESTING=OFF -DCAIRN_PROGRAMS=OFF "${@:2}"
cmake --build "$scratch" --target cairn_hypre --parallel "$(nproc)"
# The function is left for the program's own hypre.
nm -D --undefined-only "$scratch/lib/libcairn_hypre.so" | grep hypre_ParVectorSetConstantValues
