"""Finite-element, finite-volume and graph systems of the kinds that users hand to AMG.

Unless a family says otherwise, the Dirichlet boundary is the face where x is least, and its unknowns are left out.
"""

# mypy: disable-error-code="import-not-found, import-untyped"
import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse as sp
import skfem
from assembly import (
    Sparse,
    System,
    assemble,
    interleave,
    lagrange,
    laplace,
    restrict,
    singular_laplacian,
    stiffness_part,
    unclamped,
)
from meshes import Floats, Indices, Mesher, delaunay_plate
from scipy.spatial import Delaunay
from skfem.helpers import dot, grad, jump


def poisson(size: int, mesher: Mesher, degree: int = 1, hierarchical: bool = False) -> System:
    """Diffusion on graded tetrahedra. The hierarchical basis is of hat functions and edge bubbles."""
    mesh = mesher(size / (1 if degree == 1 else 7.3))
    element, nodes = lagrange(mesh, degree)
    matrix = assemble(laplace, mesh, element, 2 * degree - 2)
    free = unclamped(nodes)
    if degree == 1:
        return System(restrict(matrix, free))
    midpoints = np.tile(np.arange(mesh.nvertices, len(nodes)), 2)
    halves = sp.csr_matrix((np.full(len(midpoints), 0.5), (midpoints, mesh.edges.ravel())), shape=matrix.shape)
    identity = sp.identity(len(nodes), format="csr")
    to_nodal = identity + halves
    if hierarchical:
        matrix = to_nodal.T @ matrix @ to_nodal
    linear = restrict(identity if hierarchical else to_nodal, free)[:, : free[: mesh.nvertices].sum()]
    return System(restrict(matrix, free), subspace=linear)


def jumps(size: int, mesher: Mesher) -> System:
    """Linear diffusion with inclusions that conduct a million times better than their surroundings."""

    def integrand(u: Any, v: Any, w: Any) -> Any:
        return np.where(np.sin(7 * w.x + 1).prod(axis=0) > 0.3, 1e6, 1) * laplace(u, v, w)

    mesh = mesher(size)
    return System(restrict(assemble(integrand, mesh, skfem.ElementTetP1(), 0), unclamped(mesh.p.T)))


def boundary_layer(size: int, _: Mesher) -> System:
    """Cell-centred pressure, all Neumann, on prisms over a wall; the aspect ratio falls from 10,000 to 1."""
    layers = 40
    rng = np.random.default_rng(0)
    side = round(np.sqrt(size / layers / 2))
    anchors = np.indices((side + 1, side + 1)).reshape(2, -1).T
    points = anchors + rng.uniform(-0.35, 0.35, anchors.shape) * ((anchors > 0) & (anchors < side))
    wall = skfem.MeshTri(np.ascontiguousarray(points.T), np.ascontiguousarray(Delaunay(points).simplices.T))
    corners = points[wall.t.T]
    area, centre = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])) / 2, corners.mean(axis=1)
    inner = wall.f2t[1] >= 0
    left, right = wall.f2t[:, inner]
    edge, step = points[wall.facets[1, inner]] - points[wall.facets[0, inner]], centre[right] - centre[left]
    over_relaxed = (edge**2).sum(axis=1) / np.abs(edge[:, 0] * step[:, 1] - edge[:, 1] * step[:, 0])
    height = np.geomspace(1e-4, 1, layers)
    cell = np.arange(len(area) * layers).reshape(-1, layers)
    sideways, upwards = np.outer(over_relaxed, height), np.outer(area, 2 / (height[1:] + height[:-1]))
    return singular_laplacian(
        np.append(cell[left], cell[:, :-1]), np.append(cell[right], cell[:, 1:]), np.append(sideways, upwards)
    )


def stretched_hex(size: int, _: Mesher, aspect: float = 1000) -> System:
    """Trilinear diffusion on 30 layers of bricks over a wall; their aspect ratio falls from 1,000 to 1."""

    def factors(nodes: Floats) -> tuple[Sparse, Sparse]:
        basis = skfem.CellBasis(skfem.MeshLine(nodes), skfem.ElementLineP1())
        return skfem.BilinearForm(laplace).assemble(basis), skfem.BilinearForm(lambda u, v, _: u * v).assemble(basis)

    side = round(np.sqrt(size / 31))
    k, m = factors(np.linspace(0, 1, side + 1))
    kz, mz = factors(np.append(0, np.cumsum(np.geomspace(1 / aspect, 1, 30))) / side)
    plane_k, plane_m = sp.kron(k[1:, 1:], m) + sp.kron(m[1:, 1:], k), sp.kron(m[1:, 1:], m)
    return System(sp.csr_matrix(sp.kron(plane_k, mz, format="csr") + sp.kron(plane_m, kz, format="csr")))


def sipg(size: int, mesher: Mesher) -> System:
    """Discontinuous linear diffusion, with a symmetric interior penalty that follows each cell's height."""
    mesh = mesher(size / 22)
    element = skfem.ElementDG(skfem.ElementTetP1())
    volume = np.abs(np.linalg.det((mesh.p[:, mesh.t[1:]] - mesh.p[:, mesh.t[:1]]).T)) / 6

    def integrand(u: Any, v: Any, w: Any, share: float) -> Any:
        du, dv = jump(w, u, v) if share < 1 else (u, v)
        return w.penalty * du * dv - share * (dot(grad(u), w.n) * dv + dot(grad(v), w.n) * du)

    def penalty(basis: skfem.FacetBasis, cells: Indices) -> Floats:
        sizes = 6 * basis.dx.sum(axis=1, keepdims=True) / volume[cells].min(axis=0)[:, None]
        return np.broadcast_to(sizes, basis.dx.shape)

    sides = [skfem.InteriorFacetBasis(mesh, element, side=side, intorder=2) for side in (0, 1)]
    clamp = skfem.FacetBasis(mesh, element, intorder=2, facets=np.flatnonzero(~unclamped(mesh.p.T)[mesh.facets].any(0)))
    inner = skfem.BilinearForm(lambda u, v, w: integrand(u, v, w, 0.5))
    outer = skfem.BilinearForm(lambda u, v, w: integrand(u, v, w, 1))
    matrix = assemble(laplace, mesh, element, 0)
    matrix += skfem.asm(inner, sides, sides, penalty=penalty(sides[0], mesh.f2t[:, sides[0].find]))
    matrix += outer.assemble(clamp, penalty=2 * penalty(clamp, mesh.f2t[:1, clamp.find]))
    dofs = sides[0].dofs.element_dofs.ravel()
    return System(matrix, subspace=sp.csr_matrix((np.ones(len(dofs)), (dofs, mesh.t.ravel()))))


def elasticity(size: int, mesher: Mesher, degree: int = 1, poisson_ratio: float = 0.3) -> System:
    """Isotropic linear elasticity, clamped on one face."""
    mesh = mesher(size / (3 if degree == 1 else 21))
    element, nodes = lagrange(mesh, degree)
    free = unclamped(nodes)
    mu = 1 / (2 + 2 * poisson_ratio)
    lam = 2 * mu * poisson_ratio / (1 - 2 * poisson_ratio)
    d: dict[tuple[int, int], Sparse] = {}
    for i, j in itertools.combinations_with_replacement(range(3), 2):
        d[i, j] = restrict(assemble(stiffness_part(i, j), mesh, element, 2 * degree - 2), free)
        d[j, i] = d[i, j].T.tocsr()
    blocks = [[lam * d[i, j] + mu * d[j, i] for j in range(3)] for i in range(3)]
    for i in range(3):
        blocks[i][i] += mu * (d[0, 0] + d[1, 1] + d[2, 2])
    coords = nodes[free]
    modes = [np.tile(axis, len(coords)) for axis in np.eye(3)] + [np.cross(axis, coords).ravel() for axis in np.eye(3)]
    return System(interleave(blocks), coords=coords, nullspace=np.column_stack(modes))


def plate(size: int, _: Mesher) -> System:
    """Quadratic elasticity on a cantilevered plate, which gets thinner as it grows."""
    return elasticity(size, delaunay_plate, degree=2)


def supg(size: int, mesher: Mesher, diffusivity: float = 1e-4) -> System:
    """Streamline-upwind advection-diffusion in a swirling wind; only the outflow face is not Dirichlet."""

    def integrand(u: Any, v: Any, w: Any) -> Any:
        swirl = np.maximum(0, 1 - (w.x[1:] ** 2).sum(axis=0))
        wind = np.array([np.ones_like(swirl), -2 * swirl * w.x[2], 2 * swirl * w.x[1]])
        speed = np.sqrt(dot(wind, wind))
        tau = 1 / np.hypot(2 * speed / w.h, 12 * diffusivity / w.h**2)
        return diffusivity * laplace(u, v, w) + dot(wind, grad(u)) * (v + tau * dot(wind, grad(v)))

    mesh = mesher(size)
    free = np.ones(mesh.nvertices, dtype=bool)
    boundary = mesh.boundary_nodes()
    free[boundary[mesh.p[0, boundary] < mesh.p[0].max() - 1e-9]] = False
    return System(restrict(assemble(integrand, mesh, skfem.ElementTetP1(), 0), free), symmetric=False)


def power_law(size: int, _: Mesher) -> System:
    """The Laplacian of a Chung-Lu graph whose degrees have a mean of 10 and an exponent of 2.3."""
    rng = np.random.default_rng(0)
    weight = rng.permutation(np.arange(1, size + 1) ** (-1 / 1.3))
    ends = np.sort(rng.choice(size, (2, 5 * size), p=weight / weight.sum()), axis=0)
    tails, heads = np.divmod(np.unique((ends[0] * size + ends[1])[ends[0] < ends[1]]), size)
    return singular_laplacian(tails, heads, np.ones(len(tails)))


FAMILIES: dict[str, Callable[..., System]] = {
    "poisson": poisson,
    "poisson_p2": partial(poisson, degree=2),
    "hierarchical_p2": partial(poisson, degree=2, hierarchical=True),
    "jumps": jumps,
    "boundary_layer": boundary_layer,
    "stretched_hex": stretched_hex,
    "sipg": sipg,
    "elasticity": elasticity,
    "elasticity_p2": partial(elasticity, degree=2),
    "rubber": partial(elasticity, degree=2, poisson_ratio=0.49),
    "plate": plate,
    "supg": supg,
    "power_law": power_law,
}
