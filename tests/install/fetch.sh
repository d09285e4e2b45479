#!/usr/bin/env bash
# Builds and runs a project that fetches Cairn from a local git URL. Arguments go to CMake.
set -euo pipefail
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$here/snapshot.sh" "$scratch/repository"
cmake -S "$here/fetch" -B "$scratch/build" -G "Unix Makefiles" -DCAIRN_URL="file://$scratch/repository" \
  -DCAIRN_CUDA=OFF -DCAIRN_HIP=OFF "$@"
cmake --build "$scratch/build" --target first_solve --parallel "$(nproc)"
ctest --test-dir "$scratch/build" --no-tests=error --output-on-failure
