// hypre's Fortran names: in lower case, some cut short, and with an underscore at the end. Every argument comes by
// reference, handles are integers of 8 bytes, and the last argument gets the error flag.
#include <cstring>
#include <string>
#include <type_traits>

#include "HYPRE_parcsr_ls.h"
#include "plugins/hypre_api/errors.hpp"

using namespace cairn::hypre_api;

namespace {

template <class Parameter>
Parameter from_fortran(void* reference) {
#ifndef HYPRE_SEQUENTIAL
  // Where a communicator is an integer, it is Fortran's.
  if constexpr (std::is_same_v<Parameter, MPI_Comm> && std::is_pointer_v<MPI_Comm>) {
    return MPI_Comm_f2c(*static_cast<MPI_Fint*>(reference));
  }
#endif
  if constexpr (std::is_pointer_v<Parameter> && !std::is_class_v<std::remove_pointer_t<Parameter>>) {
    return static_cast<Parameter>(reference);
  } else {
    return *static_cast<Parameter*>(reference);
  }
}

template <class... Parameters, class... References>
HYPRE_Int call(HYPRE_Int (*function)(Parameters...), References... references) {
  return function(from_fortran<Parameters>(references)...);
}

// Fortran pads a name with blanks, and programs that know hypre end it with a zero.
template <class Work>
HYPRE_Int with_name(const char* call, const char* text, std::size_t length, const Work& work) {
  return guard(call, [&] {
    std::string name(text, strnlen(text, length));
    name.erase(name.find_last_not_of(' ') + 1);
    work(name.data());
  });
}

using SetPreconditioner = HYPRE_Int (*)(HYPRE_Solver, HYPRE_PtrToParSolverFcn, HYPRE_PtrToParSolverFcn, HYPRE_Solver);

HYPRE_Int set_preconditioner(SetPreconditioner set, HYPRE_Solver solver, HYPRE_Int number, HYPRE_Solver* data) {
  if (number == 0) return error_flag();
  if (number == 1) return set(solver, HYPRE_ParCSRDiagScale, HYPRE_ParCSRDiagScaleSetup, nullptr);
  if (number == 2) return set(solver, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, *data);
  if (number == 4) return set(solver, HYPRE_ParaSailsSolve, HYPRE_ParaSailsSetup, *data);
  return guard("SetPrecond", [&] {
    throw BadArgument(2, "must be 0 (none), 1 (DiagScale), 2 (BoomerAMG) or 4 (ParaSails), not ", number);
  });
}

}  // namespace

#define PARAMETERS_0 HYPRE_Int* flag
#define PARAMETERS_1 void *a1, HYPRE_Int *flag
#define PARAMETERS_2 void *a1, void *a2, HYPRE_Int *flag
#define PARAMETERS_3 void *a1, void *a2, void *a3, HYPRE_Int *flag
#define PARAMETERS_4 void *a1, void *a2, void *a3, void *a4, HYPRE_Int *flag
#define PARAMETERS_5 void *a1, void *a2, void *a3, void *a4, void *a5, HYPRE_Int *flag
#define PARAMETERS_6 void *a1, void *a2, void *a3, void *a4, void *a5, void *a6, HYPRE_Int *flag
#define ARGUMENTS_0
#define ARGUMENTS_1 , a1
#define ARGUMENTS_2 , a1, a2
#define ARGUMENTS_3 , a1, a2, a3
#define ARGUMENTS_4 , a1, a2, a3, a4
#define ARGUMENTS_5 , a1, a2, a3, a4, a5
#define ARGUMENTS_6 , a1, a2, a3, a4, a5, a6

// `count` is that of the C function's parameters.
#define FORTRAN(name, Name, count) \
  void hypre_##name##_(PARAMETERS_##count) { *flag = call(HYPRE_##Name ARGUMENTS_##count); }

// The length of a name follows all other arguments.
#define FILE_CALLS(kind, Kind)                                                                                      \
  void hypre_##kind##read_(char* text, void* comm, void* type, void* handle, HYPRE_Int* flag, std::size_t length) { \
    *flag =                                                                                                         \
        with_name(__func__, text, length, [&](char* stem) { call(HYPRE_##Kind##Read, stem, comm, type, handle); }); \
  }                                                                                                                 \
  void hypre_##kind##print_(void* handle, char* text, HYPRE_Int* flag, std::size_t length) {                        \
    *flag = with_name(__func__, text, length, [&](char* stem) { call(HYPRE_##Kind##Print, handle, stem); });        \
  }

#define KRYLOV_CALLS(method, Method)                                                                  \
  FORTRAN(method##create, Method##Create, 2)                                                          \
  FORTRAN(method##destroy, Method##Destroy, 1)                                                        \
  FORTRAN(method##setup, Method##Setup, 4)                                                            \
  FORTRAN(method##solve, Method##Solve, 4)                                                            \
  FORTRAN(method##settol, Method##SetTol, 2)                                                          \
  FORTRAN(method##setmaxiter, Method##SetMaxIter, 2)                                                  \
  FORTRAN(method##setlogging, Method##SetLogging, 2)                                                  \
  FORTRAN(method##getprecond, Method##GetPrecond, 2)                                                  \
  void hypre_##method##setprecond_(HYPRE_Solver* solver, const HYPRE_Int* number, HYPRE_Solver* data, \
                                   HYPRE_Int* flag) {                                                 \
    *flag = set_preconditioner(HYPRE_##Method##SetPrecond, *solver, *number, data);                   \
  }

extern "C" {

FORTRAN(init, Init, 0)
FORTRAN(initialize, Initialize, 0)
FORTRAN(finalize, Finalize, 0)
FORTRAN(setmemorylocation, SetMemoryLocation, 1)
FORTRAN(setexecutionpolicy, SetExecutionPolicy, 1)
FORTRAN(setspgemmusevendor, SetSpGemmUseVendor, 1)
FORTRAN(geterror, GetError, 0)
FORTRAN(checkerror, CheckError, 2)
FORTRAN(geterrorarg, GetErrorArg, 0)
FORTRAN(clearerror, ClearError, 1)
FORTRAN(clearallerrors, ClearAllErrors, 0)

FORTRAN(ijmatrixcreate, IJMatrixCreate, 6)
FORTRAN(ijmatrixdestroy, IJMatrixDestroy, 1)
FORTRAN(ijmatrixinitialize, IJMatrixInitialize, 1)
FORTRAN(ijmatrixinitialize_v2, IJMatrixInitialize_v2, 2)
FORTRAN(ijmatrixsetobjecttype, IJMatrixSetObjectType, 2)
FORTRAN(ijmatrixgetobjecttype, IJMatrixGetObjectType, 2)
FORTRAN(ijmatrixgetobject, IJMatrixGetObject, 2)
FORTRAN(ijmatrixsetrowsizes, IJMatrixSetRowSizes, 2)
FORTRAN(ijmatrixsetdiagoffdsizes, IJMatrixSetDiagOffdSizes, 3)
FORTRAN(ijmatrixsetmaxoffprocelmt, IJMatrixSetMaxOffProcElmts, 2)
FORTRAN(ijmatrixsetvalues, IJMatrixSetValues, 6)
FORTRAN(ijmatrixaddtovalues, IJMatrixAddToValues, 6)
FORTRAN(ijmatrixsetconstantvalues, IJMatrixSetConstantValues, 2)
FORTRAN(ijmatrixassemble, IJMatrixAssemble, 1)
FORTRAN(ijmatrixgetvalues, IJMatrixGetValues, 6)
FORTRAN(ijmatrixgetrowcounts, IJMatrixGetRowCounts, 4)
FORTRAN(ijmatrixgetlocalrange, IJMatrixGetLocalRange, 5)
FILE_CALLS(ijmatrix, IJMatrix)

FORTRAN(ijvectorcreate, IJVectorCreate, 4)
FORTRAN(ijvectordestroy, IJVectorDestroy, 1)
FORTRAN(ijvectorinitialize, IJVectorInitialize, 1)
FORTRAN(ijvectorinitialize_v2, IJVectorInitialize_v2, 2)
FORTRAN(ijvectorsetobjecttype, IJVectorSetObjectType, 2)
FORTRAN(ijvectorgetobjecttype, IJVectorGetObjectType, 2)
FORTRAN(ijvectorgetobject, IJVectorGetObject, 2)
FORTRAN(ijvectorsetmaxoffprocelmt, IJVectorSetMaxOffProcElmts, 2)
FORTRAN(ijvectorsetvalues, IJVectorSetValues, 4)
FORTRAN(ijvectoraddtovalues, IJVectorAddToValues, 4)
FORTRAN(ijvectorassemble, IJVectorAssemble, 1)
FORTRAN(ijvectorgetvalues, IJVectorGetValues, 4)
FORTRAN(ijvectorgetlocalrange, IJVectorGetLocalRange, 3)
FILE_CALLS(ijvector, IJVector)

FORTRAN(parcsrmatrixgetdims, ParCSRMatrixGetDims, 3)
FORTRAN(parcsrmatrixgetlocalrange, ParCSRMatrixGetLocalRange, 5)
FORTRAN(parcsrmatrixgetrow, ParCSRMatrixGetRow, 5)
FORTRAN(parcsrmatrixrestorerow, ParCSRMatrixRestoreRow, 5)
FORTRAN(parcsrmatrixmatvec, ParCSRMatrixMatvec, 5)
FORTRAN(parcsrmatrixmatvect, ParCSRMatrixMatvecT, 5)
FORTRAN(parvectorcreate, ParVectorCreate, 4)
FORTRAN(parvectordestroy, ParVectorDestroy, 1)
FORTRAN(parvectorinitialize, ParVectorInitialize, 1)
FORTRAN(parvectorsetconstantvalue, ParVectorSetConstantValues, 2)
FORTRAN(parvectorsetrandomvalues, ParVectorSetRandomValues, 2)
FORTRAN(parvectorcopy, ParVectorCopy, 2)
FORTRAN(parvectorscale, ParVectorScale, 2)
FORTRAN(parvectoraxpy, ParVectorAxpy, 3)
FORTRAN(parvectorinnerprod, ParVectorInnerProd, 3)

FORTRAN(boomeramgcreate, BoomerAMGCreate, 1)
FORTRAN(boomeramgdestroy, BoomerAMGDestroy, 1)
FORTRAN(boomeramgsetup, BoomerAMGSetup, 4)
FORTRAN(boomeramgsolve, BoomerAMGSolve, 4)
FORTRAN(boomeramgsettol, BoomerAMGSetTol, 2)
FORTRAN(boomeramgsetmaxiter, BoomerAMGSetMaxIter, 2)
FORTRAN(boomeramgsetminiter, BoomerAMGSetMinIter, 2)
FORTRAN(boomeramgsetprintlevel, BoomerAMGSetPrintLevel, 2)
FORTRAN(boomeramgsetlogging, BoomerAMGSetLogging, 2)
FORTRAN(boomeramggetnumiterations, BoomerAMGGetNumIterations, 2)
FORTRAN(boomeramggetfinalreltvres, BoomerAMGGetFinalRelativeResidualNorm, 2)
FORTRAN(boomeramgsetolddefault, BoomerAMGSetOldDefault, 1)
FORTRAN(boomeramgsetdoffunc, BoomerAMGSetDofFunc, 2)
FORTRAN(boomeramgsetcoarsentype, BoomerAMGSetCoarsenType, 2)
FORTRAN(boomeramgsetmeasuretype, BoomerAMGSetMeasureType, 2)
FORTRAN(boomeramgsetstrongthrshld, BoomerAMGSetStrongThreshold, 2)
FORTRAN(boomeramgsetmaxrowsum, BoomerAMGSetMaxRowSum, 2)
FORTRAN(boomeramgsetmaxlevels, BoomerAMGSetMaxLevels, 2)
FORTRAN(boomeramgsetmaxcoarsesize, BoomerAMGSetMaxCoarseSize, 2)
FORTRAN(boomeramgsetmincoarsesize, BoomerAMGSetMinCoarseSize, 2)
FORTRAN(boomeramgsetaggnumlevels, BoomerAMGSetAggNumLevels, 2)
FORTRAN(boomeramgsetnumpaths, BoomerAMGSetNumPaths, 2)
FORTRAN(boomeramgsetnumfunctions, BoomerAMGSetNumFunctions, 2)
FORTRAN(boomeramgsetnodal, BoomerAMGSetNodal, 2)
FORTRAN(boomeramgsetinterptype, BoomerAMGSetInterpType, 2)
FORTRAN(boomeramgsettruncfactor, BoomerAMGSetTruncFactor, 2)
FORTRAN(boomeramgsetpmaxelmts, BoomerAMGSetPMaxElmts, 2)
FORTRAN(boomeramgsetagginterptype, BoomerAMGSetAggInterpType, 2)
FORTRAN(boomeramgsetaggtrfactor, BoomerAMGSetAggTruncFactor, 2)
FORTRAN(boomeramgsetaggp12trfac, BoomerAMGSetAggP12TruncFactor, 2)
FORTRAN(boomeramgsetaggpmaxelmts, BoomerAMGSetAggPMaxElmts, 2)
FORTRAN(boomeramgsetaggp12maxelmt, BoomerAMGSetAggP12MaxElmts, 2)
FORTRAN(boomeramgsetrestriction, BoomerAMGSetRestriction, 2)
FORTRAN(boomeramgsetnongaltol, BoomerAMGSetNonGalerkinTol, 2)
FORTRAN(boomeramgsetlvlnongaltol, BoomerAMGSetLevelNonGalerkinTol, 3)
FORTRAN(boomeramgsetkeeptransp, BoomerAMGSetKeepTranspose, 2)
FORTRAN(boomeramgsetrap2, BoomerAMGSetRAP2, 2)
FORTRAN(boomeramgsetcycletype, BoomerAMGSetCycleType, 2)
FORTRAN(boomeramgsetnumsweeps, BoomerAMGSetNumSweeps, 2)
FORTRAN(boomeramgsetrelaxtype, BoomerAMGSetRelaxType, 2)
FORTRAN(boomeramgsetrelaxorder, BoomerAMGSetRelaxOrder, 2)
FORTRAN(boomeramgsetrelaxwt, BoomerAMGSetRelaxWt, 2)
FORTRAN(boomeramgsetouterwt, BoomerAMGSetOuterWt, 2)
FORTRAN(boomeramgsetchebyorder, BoomerAMGSetChebyOrder, 2)
FORTRAN(boomeramgsetchebyeigest, BoomerAMGSetChebyEigEst, 2)
FORTRAN(boomeramgsetchebyfract, BoomerAMGSetChebyFraction, 2)
FORTRAN(boomeramgsetsmoothtype, BoomerAMGSetSmoothType, 2)
FORTRAN(boomeramgsetsmoothnumlvls, BoomerAMGSetSmoothNumLevels, 2)
FORTRAN(boomeramgsetcyclenumsweeps, BoomerAMGSetCycleNumSweeps, 3)
FORTRAN(boomeramgsetcyclerelaxtype, BoomerAMGSetCycleRelaxType, 3)

FORTRAN(parcsrdiagscalesetup, ParCSRDiagScaleSetup, 4)
FORTRAN(parcsrdiagscale, ParCSRDiagScale, 4)
FORTRAN(parasailscreate, ParaSailsCreate, 2)
FORTRAN(parasailsdestroy, ParaSailsDestroy, 1)
FORTRAN(parasailssetup, ParaSailsSetup, 4)
FORTRAN(parasailssolve, ParaSailsSolve, 4)
FORTRAN(parasailssetparams, ParaSailsSetParams, 3)
FORTRAN(parasailssetfilter, ParaSailsSetFilter, 2)
FORTRAN(parasailssetsym, ParaSailsSetSym, 2)
FORTRAN(parasailssetloadbal, ParaSailsSetLoadbal, 2)
FORTRAN(parasailssetreuse, ParaSailsSetReuse, 2)
FORTRAN(parasailssetlogging, ParaSailsSetLogging, 2)

KRYLOV_CALLS(parcsrpcg, ParCSRPCG)
FORTRAN(parcsrpcgsetatol, ParCSRPCGSetAbsoluteTol, 2)
FORTRAN(parcsrpcgsetprintlevel, ParCSRPCGSetPrintLevel, 2)
FORTRAN(parcsrpcggetnumiterations, ParCSRPCGGetNumIterations, 2)
FORTRAN(parcsrpcggetfinalrelative, ParCSRPCGGetFinalRelativeResidualNorm, 2)
FORTRAN(parcsrpcgsettwonorm, ParCSRPCGSetTwoNorm, 2)
FORTRAN(parcsrpcgsetrelchange, ParCSRPCGSetRelChange, 2)
FORTRAN(parcsrpcgsetstopcrit, ParCSRPCGSetStopCrit, 2)

KRYLOV_CALLS(parcsrgmres, ParCSRGMRES)
FORTRAN(parcsrgmressetabsolutetol, ParCSRGMRESSetAbsoluteTol, 2)
FORTRAN(parcsrgmressetprintlevel, ParCSRGMRESSetPrintLevel, 2)
FORTRAN(parcsrgmresgetnumiteratio, ParCSRGMRESGetNumIterations, 2)
FORTRAN(parcsrgmresgetfinalrelati, ParCSRGMRESGetFinalRelativeResidualNorm, 2)
FORTRAN(parcsrgmressetkdim, ParCSRGMRESSetKDim, 2)
FORTRAN(parcsrgmressetminiter, ParCSRGMRESSetMinIter, 2)
FORTRAN(parcsrgmressetstopcrit, ParCSRGMRESSetStopCrit, 2)

KRYLOV_CALLS(parcsrflexgmres, ParCSRFlexGMRES)
FORTRAN(parcsrflexgmressetabsolutetol, ParCSRFlexGMRESSetAbsoluteTol, 2)
FORTRAN(parcsrflexgmressetprintlevel, ParCSRFlexGMRESSetPrintLevel, 2)
FORTRAN(parcsrflexgmresgetnumiteratio, ParCSRFlexGMRESGetNumIterations, 2)
FORTRAN(parcsrflexgmresgetfinalrelati, ParCSRFlexGMRESGetFinalRelativeResidualNorm, 2)
FORTRAN(parcsrflexgmressetkdim, ParCSRFlexGMRESSetKDim, 2)
FORTRAN(parcsrflexgmressetminiter, ParCSRFlexGMRESSetMinIter, 2)

KRYLOV_CALLS(parcsrbicgstab, ParCSRBiCGSTAB)
FORTRAN(parcsrbicgstabsetatol, ParCSRBiCGSTABSetAbsoluteTol, 2)
FORTRAN(parcsrbicgstabsetprintlev, ParCSRBiCGSTABSetPrintLevel, 2)
FORTRAN(parcsrbicgstabgetnumiter, ParCSRBiCGSTABGetNumIterations, 2)
FORTRAN(parcsrbicgstabgetfinalrel, ParCSRBiCGSTABGetFinalRelativeResidualNorm, 2)
FORTRAN(parcsrbicgstabsetminiter, ParCSRBiCGSTABSetMinIter, 2)
FORTRAN(parcsrbicgstabsetstopcrit, ParCSRBiCGSTABSetStopCrit, 2)

}  // extern "C"
