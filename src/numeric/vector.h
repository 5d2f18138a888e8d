/* Arithmetic on the widest vectors of one variant, for files that are compiled once for each (simd.h).
 * With -ffp-contract=off only vector_fma() fuses, so a formula has the same bits wherever it is inlined. */
#pragma once

#include "numeric/simd.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* With a sanitizer's checks in every inlined copy, a kernel takes minutes to compile. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__ ((always_inline))
#endif

/* A loop whose count is a small constant once it is inlined. Unrolled, its arrays can live in registers. */
#define FOR_UNROLLED(i, count) _Pragma ("GCC unroll 8") for (size_t i = 0; (i) < (count); (i)++)

/* What comparing two Vectors gives: all ones or all zeros in each lane. */
typedef __typeof__ ((Vector){ 0 } < (Vector){ 0 }) VectorMask;

/* Lane numbers for __builtin_shufflevector(): of two vectors cut into runs of N lanes, the even or the odd runs,
 * taken from each in turn. */
#if SIMD_LANES == 8
#define X86(operation) _mm512_##operation##_pd
#define EVEN_1 0, 8, 2, 10, 4, 12, 6, 14
#define ODD_1 1, 9, 3, 11, 5, 13, 7, 15
#define EVEN_2 0, 1, 8, 9, 4, 5, 12, 13
#define ODD_2 2, 3, 10, 11, 6, 7, 14, 15
#define EVEN_4 0, 1, 2, 3, 8, 9, 10, 11
#define ODD_4 4, 5, 6, 7, 12, 13, 14, 15
#elif SIMD_LANES == 4
#define X86(operation) _mm256_##operation##_pd
#define EVEN_1 0, 4, 2, 6
#define ODD_1 1, 5, 3, 7
#define EVEN_2 0, 1, 4, 5
#define ODD_2 2, 3, 6, 7
#else
#define EVEN_1 0, 2
#define ODD_1 1, 3
#endif

#define VECTOR_ZERO ((Vector){ 0 })

/* How many vectors hold @n_doubles. */
ALWAYS_INLINE size_t
vector_count (size_t n_doubles)
{
  return (n_doubles + SIMD_LANES - 1) / SIMD_LANES;
}

ALWAYS_INLINE Vector
vector_splat (double value)
{
  return value - VECTOR_ZERO;
}

ALWAYS_INLINE Vector
vector_load_unaligned (const double *values)
{
  Vector vector;

  memcpy (&vector, values, sizeof vector);
  return vector;
}

/* a × b + c */
ALWAYS_INLINE Vector
vector_fma (Vector a, Vector b, Vector c)
{
#ifdef X86
  return X86 (fmadd) (a, b, c);
#else
  return a * b + c;
#endif
}

/* Zero where @mask is. */
ALWAYS_INLINE Vector
vector_keep (VectorMask mask, Vector vector)
{
  return (Vector) (mask & (VectorMask) vector);
}

ALWAYS_INLINE Vector
vector_select (VectorMask mask, Vector chosen, Vector otherwise)
{
  return (Vector) ((mask & (VectorMask) chosen) | (~mask & (VectorMask) otherwise));
}

/* Both give @b if either is NaN. */
ALWAYS_INLINE Vector
vector_max (Vector a, Vector b)
{
#ifdef X86
  return X86 (max) (a, b);
#else
  return vector_select (a > b, a, b);
#endif
}

ALWAYS_INLINE Vector
vector_min (Vector a, Vector b)
{
#ifdef X86
  return X86 (min) (a, b);
#else
  return vector_select (a < b, a, b);
#endif
}

ALWAYS_INLINE Vector
vector_round (Vector vector)
{
#if SIMD_LANES == 8
  return _mm512_roundscale_pd (vector, _MM_FROUND_TO_NEAREST_INT);
#elif SIMD_LANES == 4
  return _mm256_round_pd (vector, _MM_FROUND_TO_NEAREST_INT);
#else
  return vector + 0x1.8p52 - 0x1.8p52;
#endif
}

/* −1, 0 or +1 */
ALWAYS_INLINE Vector
vector_sign (Vector vector)
{
  return vector_keep (vector > 0, vector_splat (1)) - vector_keep (vector < 0, vector_splat (1));
}

#define VECTOR_FOLD(run, a, b) (__builtin_shufflevector (a, b, EVEN_##run) + __builtin_shufflevector (a, b, ODD_##run))

/* The sum of the lanes, in every lane. */
ALWAYS_INLINE Vector
vector_total (Vector vector)
{
#if SIMD_LANES == 8
  vector += __builtin_shufflevector (vector, vector, 4, 5, 6, 7, 0, 1, 2, 3);
  vector += __builtin_shufflevector (vector, vector, 2, 3, 0, 1, 6, 7, 4, 5);
  return vector + __builtin_shufflevector (vector, vector, 1, 0, 3, 2, 5, 4, 7, 6);
#elif SIMD_LANES == 4
  vector += __builtin_shufflevector (vector, vector, 2, 3, 0, 1);
  return vector + __builtin_shufflevector (vector, vector, 1, 0, 3, 2);
#else
  return vector + __builtin_shufflevector (vector, vector, 1, 0);
#endif
}

/* Lane n is the sum of the lanes of rows[n]. @n_rows is SIMD_LANES, or 4 of 8, and then the totals come twice. */
ALWAYS_INLINE Vector
vector_totals (const Vector *rows, size_t n_rows)
{
  Vector first_2 = VECTOR_FOLD (1, rows[0], rows[1]);
#if SIMD_LANES == 2
  return first_2;
#else
  Vector next_2 = VECTOR_FOLD (1, rows[2], rows[3]);
  Vector first_4 = VECTOR_FOLD (2, first_2, next_2);
#if SIMD_LANES == 4
  return first_4;
#else
  if (n_rows == 4)
    return first_4 + __builtin_shufflevector (first_4, first_4, 4, 5, 6, 7, 0, 1, 2, 3);

  Vector third_2 = VECTOR_FOLD (1, rows[4], rows[5]), last_2 = VECTOR_FOLD (1, rows[6], rows[7]);
  Vector last_4 = VECTOR_FOLD (2, third_2, last_2);

  return VECTOR_FOLD (4, first_4, last_4);
#endif
#endif
}

#define VECTOR_INTERLEAVE(run, rows)                                                                                   \
  FOR_UNROLLED (pair, SIMD_LANES / 2)                                                                                  \
    {                                                                                                                  \
      size_t low = pair / (run) *2 * (run) + pair % (run);                                                             \
      Vector a = (rows)[low], b = (rows)[low + (run)];                                                                 \
                                                                                                                       \
      (rows)[low] = __builtin_shufflevector (a, b, EVEN_##run);                                                        \
      (rows)[low + (run)] = __builtin_shufflevector (a, b, ODD_##run);                                                 \
    }

ALWAYS_INLINE void
vector_transpose (Vector rows[SIMD_LANES])
{
  VECTOR_INTERLEAVE (1, rows)
#if SIMD_LANES >= 4
  VECTOR_INTERLEAVE (2, rows)
#endif
#if SIMD_LANES == 8
  VECTOR_INTERLEAVE (4, rows)
#endif
}

/* The dot products of @x with @n_rows rows, as vector_totals() has them. */
ALWAYS_INLINE Vector
vector_dot_rows (const Vector *rows, size_t stride, size_t n_rows, const Vector *x, size_t n_vectors)
{
  Vector sums[SIMD_LANES];

  FOR_UNROLLED (row, n_rows)
    sums[row] = rows[row * stride] * x[0];
  for (size_t i = 1; i < n_vectors; i++)
    FOR_UNROLLED (row, n_rows)
      sums[row] = vector_fma (rows[row * stride + i], x[i], sums[row]);
  return vector_totals (sums, n_rows);
}
