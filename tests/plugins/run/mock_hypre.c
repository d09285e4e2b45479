/* A mock of a hypre that Cairn was not built for, with an MPI of its own. It claims the release in $RELEASE. */
#include <stdio.h>
#include <stdlib.h>

void* hypre_BoomerAMGCreate(void) { return NULL; }

int HYPRE_VersionNumber(int* major, int* minor, int* patch, int* release) {
  *release = atoi(getenv("RELEASE"));
  *major = *release / 10000;
  *minor = *release / 100 % 100;
  *patch = *release % 100;
  return 0;
}

int PMPI_Init(void) { return 0; }

int hypre_BoomerAMGSetup(void* amg, void* a, void* b, void* x) {
  puts("the mock's own setup");
  return amg == a && b == x ? 0 : 1;
}

int HYPRE_BoomerAMGSetup(void) { return hypre_BoomerAMGSetup(NULL, NULL, NULL, NULL); }
