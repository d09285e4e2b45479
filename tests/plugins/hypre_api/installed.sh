#!/usr/bin/env bash
# installed.sh BUILD CASE installs the build under a temporary prefix, and uses libcairn_hypre_api as a user would.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../../..")
example=$checkout/plugins/hypre_api/example
bench=$checkout/../shared/bench/ij_bench.cpp
if [[ $2 == bench* && ! -f $bench ]]; then
  echo "skipped: there is no $bench"
  exit 77
fi

prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix"
cd "$prefix"
library=$(find "$prefix" -name libcairn_hypre_api.so)
export PKG_CONFIG_PATH=${library%/*}/pkgconfig LD_LIBRARY_PATH=${library%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
read -ra flags < <(pkg-config --cflags --libs cairn-hypre-api)

case $2 in
  exports)
    printf '#include <%s>\n' _hypre_IJ_mv.h _hypre_parcsr_ls.h > all.c
    declared=$(mpicc -E -P all.c "${flags[@]}" | grep -oiP '\bHYPRE_\w+(?=\()')
    # Fortran's names end with an underscore.
    diff <(sort <<< "$declared") <(nm --dynamic --defined-only --format=just-symbols "$library" | grep -v '_$' | sort)
    ;;
  gpu_macros)
    macros() { mpicc -E -dM -x c "$@" "${flags[@]}" - <<< '#include <HYPRE.h>' 2>&1; }
    [[ $(macros) != *HYPRE_USING_* ]]
    case $(grep -E '^CAIRN_(CUDA|HIP):BOOL=(ON|TRUE|1)' "$1/CMakeCache.txt" || true) in
      *CUDA*) [[ $(macros -DCAIRN_HYPRE_GPU) == *'HYPRE_USING_CUDA 1'* ]] ;;
      *HIP*) [[ $(macros -DCAIRN_HYPRE_GPU) == *'HYPRE_USING_HIP 1'* ]] ;;
      *) [[ $(macros -DCAIRN_HYPRE_GPU) == *'built without CUDA and HIP'* ]] ;;
    esac
    ;;
  pkg_config)
    cp "$example/poisson.c" .
    "$example/relink.sh"
    ;;
  cmake)
    cmake -S "$example" -B user -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build user
    user/poisson
    ;;
  bench)
    mpicxx -std=c++17 "$bench" "${flags[@]}" -o ij_bench
    for ranks in 1 3; do
      for problem in lap7:12 convection:12; do
        REPEATS=1 mpiexec -n $ranks ./ij_bench $problem "" CoarsenType=8,InterpType=6,RelaxType=18,SpGemmUseVendor=1
      done
    done
    ;;
  bench_cuda)
    "$CUDACXX" -ccbin mpicxx -std=c++17 -DBENCH_CUDA "$bench" "${flags[@]}" -o ij_bench
    ;;
  *) exit 2 ;;
esac
