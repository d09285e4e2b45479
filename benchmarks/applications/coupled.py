"""Systems that AMG alone does not suit: edge and face elements, saddle points, and complex values."""

# mypy: disable-error-code="import-not-found, import-untyped"
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse as sp
import skfem
from assembly import Sparse, System, assemble, divergence_part, lagrange, laplace, restrict, unclamped
from families import elasticity
from meshes import Floats, Mesher
from skfem.helpers import curl, div, dot


def inside_inclusion(points: Floats) -> Any:
    return np.sin(3 * points + 1).prod(axis=0) > 0.1


def discrete_gradient(mesh: skfem.MeshTet) -> Sparse:
    edges = np.arange(mesh.edges.shape[1])
    return sp.csr_matrix((np.repeat([1.0, -1.0], len(edges)), (np.tile(edges, 2), mesh.edges.ravel())))


def discrete_curl(mesh: skfem.MeshTet) -> Sparse:
    """A face's unknown is the flux out of its first cell."""
    a, b, c = np.sort(mesh.facets, axis=0).astype(np.int64)
    keys = mesh.edges[0].astype(np.int64) * mesh.nvertices + mesh.edges[1]
    order = np.argsort(keys)
    sides = [order[np.searchsorted(keys[order], i * mesh.nvertices + j)] for i, j in ((a, b), (b, c), (a, c))]
    normals = np.cross(mesh.p[:, b] - mesh.p[:, a], mesh.p[:, c] - mesh.p[:, a], axis=0)
    outwards = np.sign((normals * (mesh.p[:, a] - mesh.p[:, mesh.t[:, mesh.f2t[0]]].mean(axis=1))).sum(axis=0))
    faces = np.tile(np.arange(len(a)), 3)
    return sp.csr_matrix((np.concatenate([outwards, outwards, -outwards]), (faces, np.concatenate(sides))))


def on_edges(mesh: skfem.MeshTet, stiffness: Callable[[Floats], Any], mass: Callable[[Floats], Any]) -> Sparse:
    """The coefficients are constant in each cell."""

    def integrand(u: Any, v: Any, w: Any) -> Any:
        centres = np.mean(w.x, axis=-1, keepdims=True)
        return stiffness(centres) * dot(curl(u), curl(v)) + mass(centres) * dot(u, v)

    return assemble(integrand, mesh, skfem.ElementTetN0(), 2)


def maxwell(size: int, mesher: Mesher, mass: float = 1) -> System:
    """Lowest-order edge elements for curl curl u + mass u, with natural boundary conditions."""
    mesh = mesher(size / 6.3)
    return System(on_edges(mesh, lambda _: 1, lambda _: mass), gradient=discrete_gradient(mesh), vertices=mesh.p.T)


def conductors(size: int, mesher: Mesher, permeability: float = 1000) -> System:
    """The same for permeable conductors in air, which has no mass term. The matrix is singular."""
    mesh = mesher(size / 6.3)
    matrix = on_edges(mesh, lambda x: np.where(inside_inclusion(x), 1 / permeability, 1), inside_inclusion)
    rhs = matrix @ np.random.default_rng(0).uniform(-1, 1, (matrix.shape[0], 1))
    return System(matrix, rhs=rhs, gradient=discrete_gradient(mesh), vertices=mesh.p.T)


def eddy_current(size: int, mesher: Mesher, frequency: float = 1) -> System:
    """curl curl u + i frequency sigma u, with inclusions that conduct a thousand times better than the rest."""
    mesh = mesher(size / 6.3)
    losses = on_edges(mesh, lambda _: 0, lambda x: np.where(inside_inclusion(x), 1e3, 1))
    matrix = on_edges(mesh, lambda _: 1, lambda _: 0) + 1j * frequency * losses
    rhs = matrix @ np.random.default_rng(0).uniform(-1, 1, (matrix.shape[0], 1))
    return System(matrix, rhs=rhs, gradient=discrete_gradient(mesh), vertices=mesh.p.T)


def h_div(size: int, mesher: Mesher, mass: float = 1) -> System:
    """Lowest-order face elements for -grad div u + mass u, with natural boundary conditions."""
    mesh = mesher(size / 11)
    matrix = assemble(lambda u, v, _: div(u) * div(v) + mass * dot(u, v), mesh, skfem.ElementTetRT0(), 2)
    return System(matrix, gradient=discrete_gradient(mesh), vertices=mesh.p.T, curl=discrete_curl(mesh))


def divergence_of(mesh: skfem.MeshTet, free: Any) -> Sparse:
    """Of quadratic vectors with interleaved components, tested with linear functions."""
    element = lagrange(mesh, 2)[0]
    parts = [assemble(divergence_part(i), mesh, element, 2, skfem.ElementTetP1())[:, free] for i in range(3)]
    return sp.hstack(parts, format="csr")[:, np.arange(3 * free.sum()).reshape(3, -1).T.ravel()]


def stokes(size: int, mesher: Mesher, viscosity: float = 1) -> System:
    """Taylor-Hood Stokes flow: interleaved velocities, then pressures with a zero diagonal block."""
    mesh = mesher(size / 20)
    element, nodes = lagrange(mesh, 2)
    walls = skfem.Dofs(mesh, element).get_facet_dofs(mesh.boundary_facets()).flatten()
    free = np.ones(len(nodes), dtype=bool)
    free[walls] = ~unclamped(nodes)[walls]
    viscous = sp.kron(restrict(viscosity * assemble(laplace, mesh, element, 2), free), sp.identity(3), format="csr")
    divergence = divergence_of(mesh, free)
    divergence = divergence[abs(divergence) @ np.ones(divergence.shape[1]) > 0]
    return System(sp.bmat([[viscous, divergence.T], [divergence, None]], format="csr"))


def biot(size: int, mesher: Mesher, permeability: float = 1) -> System:
    """A time step of poroelasticity with incompressible grains and fluid: displacements, then pressures."""
    mesh = mesher(size / 22)
    solid = elasticity(size, lambda _: mesh, degree=2).matrix
    divergence = divergence_of(mesh, unclamped(lagrange(mesh, 2)[1]))
    flow = permeability * assemble(laplace, mesh, skfem.ElementTetP1(), 0)
    return System(sp.bmat([[solid, divergence.T], [divergence, -flow]], format="csr"))


def darcy(size: int, mesher: Mesher, permeability: float = 1) -> System:
    """Mixed Darcy flow: fluxes on faces, then a pressure in each cell. Outside inclusions the permeability is 1."""

    def resistance(u: Any, v: Any, w: Any) -> Any:
        return np.where(inside_inclusion(np.mean(w.x, axis=-1, keepdims=True)), 1 / permeability, 1) * dot(u, v)

    mesh = mesher(size / 17)
    flux = assemble(resistance, mesh, skfem.ElementTetRT0(), 2)
    divergence = assemble(lambda u, q, _: div(u) * q, mesh, skfem.ElementTetRT0(), 0, skfem.ElementTetP0())
    return System(sp.bmat([[flux, divergence.T], [divergence, None]], format="csr"))


COUPLED: dict[str, Callable[..., System]] = {
    family.__name__: family for family in (maxwell, conductors, eddy_current, h_div, stokes, biot, darcy)
}
