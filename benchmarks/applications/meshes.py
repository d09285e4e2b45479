"""Tetrahedral meshes of about a given number of vertices."""

# mypy: disable-error-code="import-not-found, import-untyped"
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import skfem
from numpy.typing import NDArray
from scipy.spatial import Delaunay

Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]
Mesher = Callable[[float], skfem.MeshTet]

WORST_QUALITY = 0.12


def quality(points: Floats, cells: Indices) -> Floats:
    """Each tetrahedron's volume over that of a regular one with the same mean square edge."""
    corners = points[cells]
    volume = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])) / 6
    squares = sum(((corners[:, a] - corners[:, b]) ** 2).sum(axis=1) for a, b in itertools.combinations(range(4), 2))
    return np.asarray(volume * 6 * np.sqrt(2) / (squares / 6) ** 1.5)


def delaunay_block(shape: tuple[int, int, int]) -> tuple[Floats, Indices]:
    """Triangulates scattered points in the box [0, shape], and scatters those of slivers again."""
    rng = np.random.default_rng(0)
    anchors = rng.permutation(np.indices([n + 1 for n in shape]).reshape(3, -1).T).astype(float)
    reach = 0.35 * ((anchors > 0) & (anchors < shape))
    points, moving = anchors.copy(), np.arange(len(anchors))
    for _ in range(200):
        points[moving] = anchors[moving] + reach[moving] * rng.uniform(-1, 1, (len(moving), 3))
        cells = Delaunay(points).simplices
        cells = cells[(np.ptp(points[cells], axis=1) > 0).all(axis=1)]
        slivers = cells[quality(points, cells) < WORST_QUALITY]
        if len(slivers) == 0:
            return points, cells
        moving = slivers[np.arange(len(slivers)), rng.integers(4, size=len(slivers))]
    raise RuntimeError("the mesh still has slivers")


def mirrored(shape: tuple[int, int, int], tiles: list[tuple[int, ...]]) -> tuple[Floats, Indices]:
    """Joins mirror images of one block into a conforming mesh, numbered block by block."""
    block, cells = delaunay_block(shape)
    unit = block / shape
    points = np.concatenate([np.where(np.mod(tile, 2), 1 - unit, unit) + tile for tile in tiles])
    cells = np.concatenate([cells + k * len(unit) for k in range(len(tiles))])
    on_face = np.flatnonzero((points == np.round(points)).any(axis=1))
    _, first, group = np.unique(points[on_face], axis=0, return_index=True, return_inverse=True)
    twin = np.arange(len(points))
    twin[on_face] = on_face[first[group.ravel()]]
    kept, number = np.unique(twin, return_inverse=True)
    return points[kept], number.astype(np.int32)[cells]


def as_mesh(points: Floats, cells: Indices) -> skfem.MeshTet:
    return skfem.MeshTet(np.ascontiguousarray(points.T), np.ascontiguousarray(cells.T))


def delaunay_corner(vertices: float) -> skfem.MeshTet:
    """The cube [-1, 1]^3 without one octant, graded towards the re-entrant corner."""
    across = (vertices / 7) ** (1 / 3)
    half = int(np.ceil(across / 12))
    side = max(2, round((across - 0.5) / half))
    tiles = [tile for tile in itertools.product(range(-half, half), repeat=3) if min(tile) < 0]
    points, cells = mirrored((side, side, side), tiles)
    points /= half
    radius = np.linalg.norm(points, axis=1, keepdims=True)
    return as_mesh(points * (1 - 0.8 * (1 - np.minimum(radius, 1)) ** 2), cells)


def delaunay_plate(vertices: float) -> skfem.MeshTet:
    """A square plate, two elements thick, whose elements are twice as wide as they are thick."""
    count = max(1, round(np.sqrt(vertices / 3) / 12))
    points, cells = mirrored((12, 12, 2), list(itertools.product(range(count), range(count), [0])))
    return as_mesh(points * np.array([1, 1, 1 / 12]) / count, cells)


def netgen_bracket(vertices: float) -> skfem.MeshTet:
    """A bracket with three finely meshed holes, in Netgen's own node order."""
    from netgen import occ

    size = 1.85 / vertices ** (1 / 3)
    solid = occ.Box((-1, -1, -1), (1, 1, -0.4)) + occ.Box((-1, -1, -1), (-0.4, 1, 1))
    for centre, axis in (((0.4, -0.5, -2), occ.Z), ((0.4, 0.5, -2), occ.Z), ((-2, 0, 0.4), occ.X)):
        hole = occ.Cylinder(centre, axis, r=0.2, h=4)
        hole.faces.maxh = size / 3
        solid -= hole
    mesh = occ.OCCGeometry(solid).GenerateMesh(maxh=size, grading=0.3)
    return as_mesh(np.array(mesh.Coordinates()), mesh.Elements3D().NumPy()["nodes"][:, :4] - 1)


MESHERS: dict[str, Mesher] = {"delaunay": delaunay_corner, "netgen": netgen_bracket}
