#include "numeric/simd.h"

gpointer
simd_alloc0 (size_t size)
{
  return g_aligned_alloc0 (size / SIMD_ALIGNMENT + 1, SIMD_ALIGNMENT, SIMD_ALIGNMENT);
}

static SimdLevel
processor_level (void)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq") && __builtin_cpu_supports ("avx512vl"))
    return SIMD_AVX512;
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    return SIMD_AVX2;
#endif
  return SIMD_GENERIC;
}

SimdLevel
simd_level (void)
{
  const char *chosen = g_getenv ("CHALKNET_SIMD");
  SimdLevel best = processor_level ();

  if (g_strcmp0 (chosen, "generic") == 0)
    return SIMD_GENERIC;
  return g_strcmp0 (chosen, "avx2") == 0 ? MIN (best, SIMD_AVX2) : best;
}
