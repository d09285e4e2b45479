"""Dense arrays of NumPy, CuPy and any other library with DLPack."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core

# The libraries share no type, and CuPy has no annotations.
Array: TypeAlias = Any
Order: TypeAlias = Literal["C", "F"]

# By DLPack's device type. 13 is CUDA's managed memory, and 3 and 11 are pinned host memory.
_BACKENDS = {1: "host", 2: "cuda", 3: "host", 10: "hip", 11: "host", 13: "cuda"}
# How DLPack names each vendor's default stream, on which the extension works.
_DEFAULT_STREAMS = {"cuda": 1, "hip": 0}


def is_cupy(array: object) -> bool:
    """CuPy is never imported here: whoever has one of its arrays has done that."""
    cupy = sys.modules.get("cupy")
    return cupy is not None and isinstance(array, cupy.ndarray)


def gpu_of(array: Array) -> str | None:
    """A back end with its device, such as "cuda:0", or None for host memory."""
    if not hasattr(array, "__dlpack_device__"):
        return None
    kind, number = array.__dlpack_device__()
    if kind not in _BACKENDS:
        raise TypeError(f"Cairn has no back end for an array of DLPack's device type {int(kind)}")
    return None if _BACKENDS[kind] == "host" else f"{_BACKENDS[kind]}:{number}"


def on_device_of(array: Array) -> AbstractContextManager[object]:
    """CuPy works only on arrays of the current device, and PyTorch exports no others."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(array, torch.Tensor) and array.is_cuda:
        scope: AbstractContextManager[object] = torch.cuda.device(array.device)
        return scope
    return array.device if is_cupy(array) else nullcontext()


def export(array: Array | None) -> object:
    """What the extension takes, for one call. A GPU's default stream waits for the work that fills the array."""
    gpu = gpu_of(array)
    if array is None or gpu is None:
        return array
    with on_device_of(array):
        return array.__dlpack__(stream=_DEFAULT_STREAMS[gpu.partition(":")[0]])


def packed(array: Array, dtype: type[np.generic], order: Order = "F") -> Array:
    """A NumPy or CuPy array without gaps: the same one, if it is that already."""
    if not is_cupy(array):
        return np.require(array, dtype, (order, "ALIGNED"))
    with on_device_of(array):
        return array.astype(dtype, order=order, copy=False)


def doubles(name: str, array: Array, order: Order = "F") -> Array:
    """The array as the library reads it. It is copied only if its type or layout differs."""
    if gpu_of(array) is None:
        foreign = hasattr(array, "__dlpack__") and not isinstance(array, np.ndarray)
        array = np.from_dlpack(array) if foreign else np.asarray(array)
    elif not is_cupy(array):
        if not _core.is_packed(export(array), order):
            raise TypeError(f"{name} is on a GPU and not CuPy's, so it must be float64 and {order}-contiguous")
        return array
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return packed(array, np.float64, order)


def overlap(one: Array, other: Array) -> bool:
    return _core.overlap(export(one), export(other))


def output(name: str, given: Array, out: Array | None) -> Array:
    """Room for a result of the shape of `given`: `out`, or else a new array."""
    if out is None:
        if isinstance(given, np.ndarray):
            return np.empty(given.shape, order="F")
        if not is_cupy(given):
            raise TypeError(f"{name} is on a GPU and not CuPy's, so the result needs an array: pass out=")
        with on_device_of(given):
            return sys.modules["cupy"].empty(given.shape, order="F")

    if not _core.is_writable(export(out)):
        raise TypeError("out must be a writable array of float64, aligned and F-contiguous")
    if tuple(out.shape) != tuple(given.shape):
        raise ValueError(f"out has the shape {tuple(out.shape)}, but {name} has {tuple(given.shape)}")
    if overlap(out, given):
        raise ValueError(f"out overlaps {name}")
    return out
