#!/usr/bin/env bash
# Builds a wheel from a git URL, installs it in a fresh environment, and tests it there. $CMAKE_ARGS configures the
# build. The arguments, if any, are a command that starts two ranks.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PIP_CONSTRAINT=$here/constraints.txt PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

"$here/../install/snapshot.sh" repository
python3 -m venv environment
python=$scratch/environment/bin/python
"$python" -m pip wheel --no-deps --wheel-dir wheels "git+file://$scratch/repository"
"$python" -m pip install --quiet --no-compile wheels/cairn-*.whl pytest scikit-fem ${1:+mpi4py}

cp -r "$here" tests
"$python" -m pytest -q -W error tests --ignore tests/test_mpi.py
if (($#)); then
  # Through mpi4py, a rank that fails ends the other.
  "$@" "$python" -m mpi4py -m pytest -q -W error -x -p no:cacheprovider tests/test_mpi.py
fi
