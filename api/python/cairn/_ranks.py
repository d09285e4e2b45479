"""The processes that share a matrix: those of an mpi4py communicator, or one alone."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Communicator(Protocol):
    """An intracommunicator of mpi4py."""

    def py2f(self) -> int: ...
    def Get_rank(self) -> int: ...
    def Get_size(self) -> int: ...
    def allgather(self, item: Any, /) -> list[Any]: ...


class Ranks:
    def __init__(self, comm: Communicator | None) -> None:
        self._comm = comm
        if comm is None:
            return
        mpi = sys.modules.get("mpi4py.MPI")
        if mpi is None or not isinstance(comm, mpi.Intracomm):
            raise TypeError(f"comm must be an intracommunicator of mpi4py, not {type(comm).__name__}")

    @property
    def handle(self) -> int | None:
        return None if self._comm is None else self._comm.py2f()

    def gather(self, item: T) -> list[T]:
        if self._comm is None:
            return [item]
        mpi = sys.modules["mpi4py.MPI"]
        if not mpi.Is_initialized() or mpi.Is_finalized():  # any other call would abort the process
            raise RuntimeError("MPI is not running")
        if self._comm == mpi.COMM_NULL:
            raise ValueError("comm is null, or has been freed")
        return self._comm.allgather(item)

    def even_share(self, count: int) -> int:
        rank, size = (0, 1) if self._comm is None else (self._comm.Get_rank(), self._comm.Get_size())
        return count * (rank + 1) // size - count * rank // size

    def require_agreement(self, what: str, item: object) -> None:
        first, *others = self.gather(item)
        for rank, other in enumerate(others, start=1):
            if other != first:
                raise ValueError(f"the ranks differ in {what}: rank 0 has {first}, and rank {rank} has {other}")

    @contextmanager
    def together(self) -> Iterator[None]:
        """Raises on all ranks what the block raises on the lowest, so that none is left waiting for another."""
        if self._comm is None:
            yield
            return
        failure = None
        try:
            yield
        except Exception as error:
            failure = error
        # Only a built-in class is sure to be known, and to take a message alone, on the other ranks.
        kinds = (TypeError, ValueError, MemoryError)
        kind = next((kind for kind in kinds if isinstance(failure, kind)), RuntimeError)
        for rank, report in enumerate(self.gather(None if failure is None else (kind, str(failure)))):
            if report is not None:
                raise report[0](f"on rank {rank}: {report[1]}") from failure
