"""What a setup and a solve report."""

from dataclasses import dataclass

from ._arrays import Array


@dataclass(frozen=True, eq=False, kw_only=True)
class Solution:
    """`residual` is the true |b - A x| / |b|. Of several right-hand sides, the figures are the worst."""

    x: Array
    iterations: int
    residual: float


@dataclass(frozen=True, kw_only=True)
class Level:
    """The size of a level's matrix, over all ranks."""

    rows: int
    nonzeros: int


class NotConverged(RuntimeError):
    """A solve did not reach its tolerance. `solution` holds the last iterate."""

    def __init__(self, message: str, solution: Solution) -> None:
        super().__init__(message, solution)  # pickle calls the class with these
        self.solution = solution

    def __str__(self) -> str:
        return str(self.args[0])
