// CAIRN_VECTORISED compiles a function, with all that it calls, for wider vectors too, and the loader picks the version
// that the processor can run. Neither version fuses multiplications with additions, so both give the same bits.
#pragma once

// The loader would pick before the thread sanitizer is ready.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CAIRN_VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define CAIRN_VECTORISED
#endif
