"""Algebraic multigrid for GPUs: `solve(A, b)`, and `AMG(A)` as the `M` of SciPy's solvers."""

from . import _core
from ._amg import AMG, solve
from ._results import Level, NotConverged, Solution

__all__ = ["AMG", "Level", "NotConverged", "Solution", "solve"]
__version__: str = _core.version()
