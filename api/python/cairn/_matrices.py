"""Sparse matrices of SciPy and CuPy."""

import sys
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ._arrays import Array, doubles, gpu_of, is_cupy, on_device_of, packed


class SparseMatrix(Protocol):
    """A sparse matrix or array of SciPy or CuPy, in any format."""

    def tocsr(self) -> Any: ...


@dataclass(frozen=True, eq=False)
class Pattern:
    offsets: Array
    columns: Array

    def copy(self) -> "Pattern":
        with on_device_of(self.offsets):
            return Pattern(self.offsets.copy(), self.columns.copy())

    def equals(self, other: "Pattern") -> bool:
        if gpu_of(self.offsets) != gpu_of(other.offsets):
            return False
        equal = (sys.modules["cupy"] if is_cupy(self.offsets) else np).array_equal
        with on_device_of(self.offsets):
            return bool(equal(self.offsets, other.offsets) and equal(self.columns, other.columns))


class Csr:
    """A matrix's rows. The arrays may be the caller's own, and are only read."""

    def __init__(self, A: SparseMatrix, name: str = "A") -> None:
        if not hasattr(A, "tocsr"):
            raise TypeError(f"{name} must be a sparse matrix of SciPy or CuPy, not {type(A).__name__}")
        with on_device_of(getattr(A, "data", None)):
            csr = A.tocsr()
            if len(csr.shape) != 2:
                raise ValueError(f"{name} must have two dimensions, but has the shape {csr.shape}")
            self.rows, self.global_columns = map(int, csr.shape)
            entries = min(len(csr.indices), len(csr.data))
            if len(csr.indptr) != self.rows + 1 or not 0 <= int(csr.indptr[-1]) <= entries:
                raise ValueError(f"{name}'s indptr does not fit its shape, indices and data")
        self.pattern = Pattern(csr.indptr, csr.indices)
        self.imaginary: Array | None = None
        if csr.data.dtype.kind == "c":
            with on_device_of(csr.data):
                self.values, self.imaginary = doubles(name, csr.data.real), doubles(name, csr.data.imag)
        else:
            self.values = doubles(name, csr.data)

    def wide_pattern(self) -> Pattern:
        return Pattern(packed(self.pattern.offsets, np.int64), packed(self.pattern.columns, np.int64))
