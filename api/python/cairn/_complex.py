"""Complex arrays of NumPy and CuPy as the library takes them: each row is followed by its imaginary part."""

import sys

import numpy as np

from ._arrays import Array, gpu_of, is_cupy, on_device_of


def as_pairs(name: str, array: Array | None, rows: int) -> Array | None:
    if array is None:
        return None
    if gpu_of(array) and not is_cupy(array):
        raise TypeError(f"A is complex, so {name} must be an array of NumPy or CuPy")
    library = sys.modules["cupy"] if is_cupy(array) else np
    with on_device_of(array):
        array = library.asarray(array)
        if array.ndim not in (1, 2) or array.shape[0] != rows:
            raise ValueError(f"{name} must have the shape ({rows},) or ({rows}, k), not {tuple(array.shape)}")
        return library.ascontiguousarray(array.T, dtype=np.complex128).view(np.float64).T


def from_pairs(pairs: Array, out: Array | None) -> Array:
    with on_device_of(pairs):
        values = pairs.T.view(np.complex128).T
        if out is None:
            return values
        if getattr(out, "dtype", None) != np.complex128 or out.shape != values.shape:
            raise TypeError(f"out must be an array of complex128 with the shape {values.shape}")
        out[...] = values
        return out
