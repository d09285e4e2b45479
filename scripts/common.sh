# shellcheck shell=bash
# What the scripts share. Each sources this file, which moves to the checkout's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ cmake ninja-build zlib1g-dev libeigen3-dev libmetis-dev libcli11-dev nlohmann-json3-dev pkg-config
  libzip-dev libmatio-dev)
# shellcheck disable=SC2034
test_packages=("${build_packages[@]}" ccache git file dpkg-dev make python3 python3-dev python3-venv gfortran
  libgtest-dev libgmock-dev libboost-context-dev libbenchmark-dev libopenmpi-dev openmpi-bin libhypre-dev petsc-dev
  python3-scipy)

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu; assuming that the equivalents of these are installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# For each card on standard input, such as 120: the newest architecture up to it that nvcc knows, whose PTX runs there.
nearest_known_architectures() {
  local card known nearest
  known=$(PATH=$PATH:/usr/local/cuda/bin "${CUDACXX:-nvcc}" --list-gpu-arch 2>/dev/null | tr -dc '0-9\n' | sort -n) || return 0
  while read -r card; do
    nearest=$(awk -v card="$card" '$1 <= card' <<<"$known" | tail -n 1)
    if [[ $nearest ]]; then echo "$nearest"; else echo "nvcc has no code for a card as old as sm_$card." >&2; fi
  done | sort -u | paste -sd ';'
}

# Configures the folder $1; further arguments go to CMake. A GPU back end takes minutes to compile, so it is built only
# where this machine has its card and its compiler, and only for that card.
configure() {
  local folder=$1 cuda=(-DCAIRN_CUDA=OFF) hip=(-DCAIRN_HIP=OFF) found
  shift
  if found=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null); then
    found=$(tr -d . <<<"$found" | nearest_known_architectures)
    [[ -z $found ]] || cuda=(-UCAIRN_CUDA "-DCMAKE_CUDA_ARCHITECTURES=$found")
  fi
  if [[ -e /dev/kfd ]] && found=$(PATH=$PATH:/opt/rocm/bin rocm_agent_enumerator 2>/dev/null | grep -v gfx000); then
    hip=(-UCAIRN_HIP "-DCAIRN_HIP_ARCHITECTURES=$(sort -u <<<"$found" | paste -sd ';')")
  fi
  cmake -S . -B "$folder" -G Ninja "${cuda[@]}" "${hip[@]}" "$@"
}
