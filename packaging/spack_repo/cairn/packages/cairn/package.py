# ruff: noqa: F403, F405
from pathlib import Path

from spack.package import *
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage


class Cairn(CMakePackage, CudaPackage, ROCmPackage):
    """Algebraic multigrid for GPUs."""

    git = Path(__file__).resolve().parents[5].as_uri()  # the checkout that holds this recipe

    license("Apache-2.0 OR MIT")
    version("main", branch="main")

    variant("mpi", default=True, description="Run on several ranks")
    variant("ldlt", default=True, description="Build the sparse direct solver")
    variant("programs", default=True, description="Build the cairn command")
    variant("amgx_api", default=True, description="Build the stand-in for AMGX")
    variant("fortran", default=False, description="Build the Fortran module")
    variant("hypre", default=False, when="+mpi", description="Build the plugin for hypre")
    variant("petsc", default=False, when="+mpi", description="Build the plugin for PETSc")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.21:", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("zlib-api")
    depends_on("mpi@3:", when="+mpi")
    depends_on("hypre+mpi", when="+hypre")
    depends_on("petsc+mpi", when="+petsc")
    depends_on("nlohmann-json", type="build", when="+amgx_api")
    with when("+ldlt"):
        depends_on("eigen@3", type="build")
        depends_on("metis@5")
    with when("+programs"):
        depends_on("cli11", type="build")
        depends_on("nlohmann-json", type="build")
        depends_on("libzip")
        depends_on("matio")
    with when("+rocm"):
        depends_on("rocprim")
        depends_on("rocsparse")

    conflicts("cuda_arch=none", when="+cuda", msg="name the GPUs, as in cuda_arch=90")

    def cmake_args(self) -> list[str]:
        names = ("mpi", "ldlt", "programs", "amgx_api", "fortran", "hypre", "petsc", "cuda")
        arguments = [self.define_from_variant(f"CAIRN_{name.upper()}", name) for name in names]
        arguments += [self.define_from_variant("CAIRN_HIP", "rocm"), self.define("BUILD_TESTING", False)]
        if self.spec.satisfies("+cuda"):
            arguments.append(self.define_from_variant("CMAKE_CUDA_ARCHITECTURES", "cuda_arch"))
        if self.spec.satisfies("+rocm"):
            arguments.append(self.define_from_variant("CAIRN_HIP_ARCHITECTURES", "amdgpu_target"))
        return arguments
