"""A matrix and its solver, with all that is checked before the extension is called."""

import os
from collections.abc import Mapping
from typing import TypeAlias

from . import _core
from ._arrays import Array, Order, doubles, export, gpu_of, output, overlap
from ._complex import as_pairs, from_pairs
from ._matrices import Csr, SparseMatrix
from ._ranks import Ranks
from ._results import NotConverged, Solution

Option: TypeAlias = str | int | float | bool | Mapping[str, "Option"]
Inputs: TypeAlias = Mapping[str, SparseMatrix | Array]


def _texts(options: Mapping[str, Option], prefix: str = "") -> dict[str, str]:
    """A mapping within the options holds those of a part."""
    texts: dict[str, str] = {}
    for name, value in options.items():
        if isinstance(value, Mapping):
            texts |= _texts(value, f"{prefix}{name}.")
        else:
            texts[prefix + name] = {"True": "on", "False": "off"}.get(str(value), str(value))
    return texts


class System:
    """Each call is collective, and for one thread at a time."""

    def __init__(self, ranks: Ranks, matrix: Csr, backend: str, b: Array | None = None) -> None:
        """Opens the back end, which by default is the GPU that holds the matrix or b."""
        self.ranks = ranks
        self.shape = (matrix.rows, matrix.global_columns)
        self.is_complex = any(ranks.gather(matrix.imaginary is not None))
        rows = sum(ranks.gather(matrix.rows))
        with ranks.together():
            if matrix.global_columns != rows:
                raise ValueError(f"A is not square: it has {rows} rows in all, and {matrix.global_columns} columns")
            if not isinstance(backend, str):
                raise TypeError(f"backend must be a string, not {type(backend).__name__}")
            holder = gpu_of(matrix.values) or gpu_of(b)
        if holder and backend in ("auto", holder.partition(":")[0]):
            backend = holder
        self.core = _core.Solver(backend, ranks.handle)
        # Where no device is named, a lone process gets the first, and ranks take turns in a way not known here.
        self._place = backend if ":" in backend else self.core.backend()
        if self._place in ("cuda", "hip") and ranks.handle is None:
            self._place += ":0"

    def configure(
        self, options: Mapping[str, Option], coordinates: Array, near_null_space: Array, null_space: Array
    ) -> None:
        texts = _texts(options)
        self.ranks.require_agreement("their options", texts)
        for name, text in texts.items():
            self.core.set_option(name, text)

        hints = {"coordinates": coordinates, "near_null_space": near_null_space, "null_space": null_space}
        self.ranks.require_agreement("what they know of A", [name for name in hints if hints[name] is not None])
        with self.ranks.together():
            coordinates = None if coordinates is None else self._coordinates(coordinates)
            near_null_space = self._vectors("near_null_space", near_null_space)
            null_space = self._vectors("null_space", null_space)
        if coordinates is not None:
            self.core.set_coordinates(export(coordinates))
        if near_null_space is not None:
            self.core.set_near_null_space(export(near_null_space))
        if null_space is not None:
            self.core.set_null_space(export(null_space))

    def set_inputs(self, inputs: Inputs) -> None:
        self.ranks.require_agreement("their inputs", [(name, hasattr(inputs[name], "tocsr")) for name in inputs])
        for name, value in inputs.items():
            if hasattr(value, "tocsr"):
                self._set_input_matrix(name, value)
                continue
            with self.ranks.together():
                vectors = self._doubles(name, value, "F")
                if len(vectors.shape) not in (1, 2):
                    raise ValueError(
                        f"{name} must have one or two dimensions, but has the shape {tuple(vectors.shape)}"
                    )
            self.core.set_input_vectors(name, export(vectors))

    def _set_input_matrix(self, name: str, value: SparseMatrix) -> None:
        with self.ranks.together():
            matrix = Csr(value, name)
            if matrix.imaginary is not None:
                raise TypeError(f"{name} must hold real numbers")
            self._require_reachable(name, matrix.values)
            pattern = matrix.wide_pattern()
        self.ranks.require_agreement(f"the columns of {name}", matrix.global_columns)
        own_columns = self.ranks.even_share(matrix.global_columns)
        self.core.set_input_matrix(
            name, own_columns, export(pattern.offsets), export(pattern.columns), export(matrix.values)
        )

    def set_matrix(self, matrix: Csr) -> None:
        with self.ranks.together():
            if self.is_complex != (matrix.imaginary is not None):
                raise TypeError("A must be complex on all ranks and in every refresh, or else real")
            self._require_reachable("A", matrix.values)
            pattern = matrix.wide_pattern()
        self.core.set_matrix(
            export(pattern.offsets), export(pattern.columns), export(matrix.values), export(matrix.imaginary)
        )

    def apply(self, r: Array, out: Array | None, transposed: bool) -> Array:
        with self.ranks.together():
            r, z = self._input_and_output("r", r, out)
        self.ranks.require_agreement("the columns of r", tuple(r.shape[1:]))
        self.core.apply(export(r), export(z), transposed)
        return self._result(z, out)

    def solve(self, b: Array, x0: Array | None, out: Array | None) -> Solution:
        with self.ranks.together():
            b, x = self._input_and_output("b", b, out)
            guess = self._vectors("x0", x0)
            if guess is not None and tuple(guess.shape) != tuple(b.shape):
                raise ValueError(f"x0 has the shape {tuple(guess.shape)}, but b has {tuple(b.shape)}")
            if guess is not None and x0 is not out and overlap(guess, x):
                raise ValueError("out overlaps x0; to solve in place, pass the same object as both")
        failure = self.core.solve(export(b), export(guess), export(x))
        solution = Solution(
            x=self._result(x, out),
            iterations=int(self.core.statistic("iterations")),
            residual=self.core.statistic("residual"),
        )
        if failure is not None:
            raise NotConverged(failure, solution)
        return solution

    def dump(self, folder: str | os.PathLike[str], b: Array | None, x0: Array | None) -> None:
        with self.ranks.together():
            path = os.fspath(folder)
            b, x0 = self._vectors("b", b), self._vectors("x0", x0)
            if any(vector is not None and len(vector.shape) != 1 for vector in (b, x0)):
                raise ValueError("a dump holds one right-hand side, so b and x0 must have one dimension")
        self.ranks.require_agreement("whether b and x0 are given", (b is not None, x0 is not None))
        self.core.dump(path, export(b), export(x0))

    def _require_reachable(self, name: str, array: Array) -> None:
        gpu = gpu_of(array)
        if gpu not in (None, self._place):
            raise ValueError(f"{name} is on {gpu}, but the back end is {self._place}; set up with backend='{gpu}'")

    def _doubles(self, name: str, array: Array, order: Order) -> Array:
        self._require_reachable(name, array)
        return doubles(name, array, order)

    def _coordinates(self, array: Array) -> Array:
        array = self._doubles("coordinates", array, "C")
        if len(array.shape) != 2 or (array.shape[0] == 0) != (self.shape[0] == 0):
            raise ValueError(f"coordinates must have the shape (nodes, dimensions), not {tuple(array.shape)}")
        return array

    def _vectors(self, name: str, array: Array | None) -> Array | None:
        if array is None:
            return None
        rows = self.shape[0]
        if self.is_complex:
            return self._doubles(name, as_pairs(name, array, rows), "F")
        array = self._doubles(name, array, "F")
        if len(array.shape) not in (1, 2) or array.shape[0] != rows:
            raise ValueError(f"{name} must have the shape ({rows},) or ({rows}, k), not {tuple(array.shape)}")
        return array

    def _input_and_output(self, name: str, array: Array, out: Array | None) -> tuple[Array, Array]:
        given = self._vectors(name, array)
        if given is None:
            raise TypeError(f"{name} must be an array, not None")
        self._require_reachable("out", out)
        return given, output(name, given, None if self.is_complex else out)

    def _result(self, array: Array, out: Array | None) -> Array:
        if not self.is_complex:
            return array
        with self.ranks.together():
            return from_pairs(array, out)
