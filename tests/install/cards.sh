#!/usr/bin/env bash
# The cards that builds choose, with mocks of compilers that know some and not others.
source "$(dirname "$0")/../../scripts/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mock() {
  printf '#!/bin/sh\n%s\n' "$2" >"$scratch/$1"
  chmod +x "$scratch/$1"
}
expect() { [[ $2 == "$3" ]] || { echo "$1: got '$2', but expected '$3'" >&2 && exit 1; }; }

mock nvcc12 'printf "compute_%s\n" 50 52 60 70 72 75 80 86 89 90'
mock nvcc13 'printf "compute_%s\n" 75 80 86 87 89 90 100 110 103 120 121'
# shellcheck disable=SC2016
mock hipcc '[ "$1" != --offload-arch=gfx1030 ]'

# What CMake covers for a vendor and its compiler.
by_default() {
  cat >"$scratch/choose.cmake" <<END
include("$PWD/cmake/architectures.cmake")
cairn_default_$1_architectures(chosen "$scratch/$2")
message("\${chosen}")
END
  cmake -P "$scratch/choose.cmake" 2>&1
}
expect "CUDA 12" "$(by_default cuda nvcc12)" "70-real;80-real;90"
expect "CUDA 13" "$(by_default cuda nvcc13)" "75-real;80-real;90-real;100-real;120"
expect "ROCm" "$(by_default hip hipcc)" "gfx90a;gfx942;gfx1100"

# What the scripts tell CMake about CUDA, for a compiler and the machine's cards.
for_cards() (
  mock nvidia-smi "printf '%s\n' ${*:2}"
  cmake() { printf '%s\n' "$@" | grep -e '^-D.*CUDA'; }
  PATH=$scratch:$PATH CUDACXX=$scratch/$1 configure unused
)
expect "known cards" "$(for_cards nvcc12 9.0 8.0 9.0)" "-DCMAKE_CUDA_ARCHITECTURES=80;90"
expect "a card newer than nvcc" "$(for_cards nvcc12 12.0)" "-DCMAKE_CUDA_ARCHITECTURES=90"
expect "a card older than nvcc" "$(for_cards nvcc13 7.0 2>"$scratch/said")" "-DCAIRN_CUDA=OFF"
expect "the message" "$(<"$scratch/said")" "nvcc has no code for a card as old as sm_70."
