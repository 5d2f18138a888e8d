/* One source, several instruction sets. Meson compiles each file of a folder's `simd_sources` once for every
 * variant; there a public name is SIMD_NAME (name). Other files declare all variants and pick one at run time. */
#pragma once

#include <glib.h>

/* Rows of inputs and weights start on this many bytes and are padded with zeros to a multiple of it. */
#define SIMD_ALIGNMENT 64
#define SIMD_MAX_LANES (SIMD_ALIGNMENT / sizeof (double))

static inline size_t
simd_padded (size_t n_doubles)
{
  return (n_doubles + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES * SIMD_MAX_LANES;
}

/* Zeroed and aligned memory, never NULL; release it with g_aligned_free(). */
gpointer simd_alloc0 (size_t size);

typedef enum
{
  SIMD_GENERIC,
  SIMD_AVX2,
  SIMD_AVX512,
} SimdLevel;

/* The best that this processor has. CHALKNET_SIMD=generic or avx2 lowers it, for tests and benchmarks. */
SimdLevel simd_level (void);

#ifdef __x86_64__
#define SIMD_DECLARE(Type, name) extern Type name##_generic, name##_avx2, name##_avx512
#define SIMD_SELECT(name)                                                                                              \
  (simd_level () == SIMD_AVX512 ? &name##_avx512 : simd_level () == SIMD_AVX2 ? &name##_avx2 : &name##_generic)
#else
#define SIMD_DECLARE(Type, name) extern Type name##_generic
#define SIMD_SELECT(name) (&name##_generic)
#endif

#define SIMD_NAME(name) G_PASTE (name##_, SIMD_VARIANT)

#if defined __AVX512F__
#define SIMD_LANES 8
#elif defined __AVX2__
#define SIMD_LANES 4
#else
#define SIMD_LANES 2
#endif

/* The widest vector of this variant. */
typedef double Vector __attribute__ ((vector_size (SIMD_LANES * sizeof (double)), may_alias));
