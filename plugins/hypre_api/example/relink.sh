#!/usr/bin/env bash
# Builds poisson.c, in the current folder, against the installed Cairn in the place of hypre, and runs it.
# shellcheck disable=SC2046
set -euo pipefail

mpicc -c poisson.c $(pkg-config --cflags cairn-hypre-api)
mpicc poisson.o $(pkg-config --libs cairn-hypre-api) -o poisson
mpiexec -n 3 ./poisson
