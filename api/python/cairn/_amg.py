"""The two ways in: one solve, or a hierarchy that is kept."""

import os
import threading
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse.linalg import LinearOperator

from . import _core
from ._arrays import Array, export, gpu_of
from ._matrices import Csr, Pattern, SparseMatrix
from ._ranks import Communicator, Ranks
from ._results import Level, Solution
from ._system import Inputs, Option, System

if TYPE_CHECKING:

    class _Operator(LinearOperator[np.float64]):
        # Type checkers would hold AMG(A) against the arguments of the LinearOperator factory.
        def __new__(cls, *args: Any, **keywords: Any) -> Any: ...
        def __init__(self, dtype: type, shape: tuple[int, int]) -> None: ...

else:
    _Operator = LinearOperator


def solve(
    A: SparseMatrix,
    b: Array,
    x0: Array | None = None,
    *,
    out: Array | None = None,
    coordinates: Array | None = None,
    near_null_space: Array | None = None,
    null_space: Array | None = None,
    inputs: Inputs | None = None,
    backend: str = "auto",
    comm: Communicator | None = None,
    **options: Option,
) -> Solution:
    """Solves A x = b, or raises NotConverged.

    A                a sparse matrix of SciPy or CuPy, real or complex; with `comm`, this rank's rows, with all columns
    b                a vector, or one in each column
    x0               the first guess, which is zero by default
    out              the array that takes x: float64 and F-contiguous; it may be x0
    coordinates      of shape (nodes, dimensions), from which elasticity's rigid-body modes are made
    near_null_space  in each column, a vector that A almost maps to zero
    null_space       in each column, a vector that A maps to zero; x is made orthogonal to them
    inputs           arrays and sparse matrices by name, such as {"gradient": G, "vertices": X}
    backend          "auto", "host", "cuda" or "hip"; "cuda:1" also picks the device
    comm             an mpi4py communicator, all of whose ranks make the call
    options          any of Cairn's, such as tolerance=1e-10 or smoother="chebyshev"; a part's as pressure={"sweeps": 2}
    """
    ranks = Ranks(comm)
    with ranks.together():
        matrix = Csr(A)
    system = System(ranks, matrix, backend, b)
    system.configure(options, coordinates, near_null_space, null_space)
    system.set_inputs(inputs or {})
    system.set_matrix(matrix)
    del matrix  # it may hold converted copies, and setup needs the room
    system.core.setup()
    return system.solve(b, x0, out)


class AMG(_Operator):
    """A hierarchy for A. As a LinearOperator it is one cycle, an approximate inverse of A.

    The arguments are those of `solve`. The cycle is linear in every precision, as other Krylov methods than Cairn's
    count on, and `M.T` is its transpose. That of a complex A is linear only over the reals, so use `solve`. A is copied. Threads that share the object take turns.
    """

    def __init__(
        self,
        A: SparseMatrix,
        *,
        coordinates: Array | None = None,
        near_null_space: Array | None = None,
        null_space: Array | None = None,
        inputs: Inputs | None = None,
        backend: str = "auto",
        comm: Communicator | None = None,
        **options: Option,
    ) -> None:
        ranks = Ranks(comm)
        with ranks.together():
            matrix = Csr(A)
        super().__init__(np.float64 if matrix.imaginary is None else np.complex128, (matrix.rows, matrix.rows))
        self._lock = threading.Lock()
        self._system = System(ranks, matrix, backend)
        self._system.configure(options, coordinates, near_null_space, null_space)
        self._system.set_inputs(inputs or {})
        self._set_up(matrix)

    def solve(self, b: Array, x0: Array | None = None, *, out: Array | None = None) -> Solution:
        """Solves A x = b with Cairn's own Krylov method, as `cairn.solve` does."""
        with self._lock:
            return self._system.solve(b, x0, out)

    def apply(self, r: Array, *, out: Array | None = None, transposed: bool = False) -> Array:
        """One cycle on r, or on each of its columns. Unlike `M @ r`, it takes arrays of any library and device."""
        with self._lock:
            return self._system.apply(r, out, transposed)

    def refresh(self, A: SparseMatrix) -> None:
        """Follows new values, as far as the option `refresh` says. Another pattern, or a complex A, gets a whole setup."""
        system = self._system
        with self._lock:
            with system.ranks.together():
                matrix = Csr(A)
                shape = (matrix.rows, matrix.global_columns)
                if shape != system.shape:
                    raise ValueError(f"A has the shape {shape}, but had {system.shape} at the setup")
                is_real = matrix.imaginary is None and not system.is_complex
                same_pattern = is_real and self._pattern is not None and self._pattern.equals(matrix.pattern)
            if all(system.ranks.gather(same_pattern)):
                system.core.refresh(export(matrix.values))
            else:
                self._set_up(matrix)

    def dump(self, folder: str | os.PathLike[str], b: Array | None = None, x0: Array | None = None) -> None:
        """Writes a new folder for a bug report, from which the command `cairn solve FOLDER` repeats the solve."""
        with self._lock:
            self._system.dump(folder, b, x0)

    @property
    def levels(self) -> list[Level]:
        """From the finest to the coarsest."""
        core = self._system.core
        with self._lock:
            return [
                Level(rows=int(core.level_statistic(k, "rows")), nonzeros=int(core.level_statistic(k, "nonzeros")))
                for k in range(int(core.statistic("levels")))
            ]

    @property
    def options(self) -> dict[str, str]:
        """Every option's value as text, with what the setup chose for "auto"."""
        with self._lock:
            core = self._system.core
            return {name: core.option(name) for name in _core.option_names() + core.part_options().split()}

    @property
    def backend(self) -> str:
        """Where the work is done: "host", "cuda" or "hip"."""
        with self._lock:
            return self._system.core.backend()

    def matvec(self, x: Array) -> Array:
        """One cycle. CuPy's solvers call this too, with arrays that SciPy's method would refuse."""
        return self.apply(x) if gpu_of(x) else super().matvec(x)

    def _matvec(self, x: Array) -> Array:
        return self.apply(x)

    def _rmatvec(self, x: Array) -> Array:
        return self.apply(x, transposed=True)

    _matmat = _matvec
    _rmatmat = _rmatvec

    def _set_up(self, matrix: Csr) -> None:
        self._pattern: Pattern | None = None  # if this is cut short, the next refresh starts over
        self._system.set_matrix(matrix)
        self._system.core.setup()
        with self._system.ranks.together():
            self._pattern = matrix.pattern.copy()  # the caller may change it in place, as sort_indices does
