#!/bin/sh
# Runs an unchanged PETSc program with Cairn as its preconditioner: example.sh PROGRAM FOLDER_OF_CAIRNS_LIBRARIES
program=$1
libdir=$2

mpiexec -n 2 "$program" \
  -dll_append "$libdir/libcairn_petsc.so" -pc_type cairn \
  -pc_cairn_smoother chebyshev -ksp_converged_reason -ksp_view
