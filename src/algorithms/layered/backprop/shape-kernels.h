/* Each sample waits for the one before, so a small network's speed is the length of that chain. The phases of
 * backprop.c are therefore compiled again for the common small shapes, where the signals stay in registers. */
#pragma once

#include "algorithms/layered/backprop/pass-kernels.h"

/* Enough for the signals of any of SMALL_SHAPES. */
#define SMALL_LENGTH (40 / SIMD_LANES)

/* In backprop.c. */
ALWAYS_INLINE void learn_samples (const Pass *pass, size_t first, size_t end, gboolean in_pairs);

/* Only the first layer's deltas pass from one sample to the next, so the other signals need not reach the state. */
ALWAYS_INLINE void
learn_small (Backprop *self, const size_t *n_rows, size_t n_layers, gboolean is_plain, size_t first, size_t end)
{
  Vector nets[SMALL_LENGTH] = { 0 }, outputs[SMALL_LENGTH] = { 0 }, sums[SMALL_LENGTH] = { 0 },
         deltas[SMALL_LENGTH] = { 0 };
  Vector *kept = (Vector *) trainer_signals (&self->base, SIGNAL_DELTAS, 0);
  Pass pass = { self, n_layers, n_rows, is_plain, FALSE, descent_now (self), nets, outputs, sums, deltas };

  FOR_UNROLLED (i, vector_count (n_rows[0]))
    deltas[i] = kept[i];
  learn_samples (&pass, first, end, FALSE);
  FOR_UNROLLED (i, vector_count (n_rows[0]))
    kept[i] = deltas[i];
}

/* A network takes the first of these that it can be padded to. */
#define SMALL_SHAPES(X)                                                                                                \
  X (4, 1)                                                                                                             \
  X (8, 1)                                                                                                             \
  X (16, 1)                                                                                                            \
  X (8, 4) X (16, 4) X (8, 8) X (16, 8) X (4, 4, 1) X (8, 8, 1) X (8, 8, 4) X (16, 8, 1) X (16, 8, 4) X (8, 8, 8, 1)

#define SHAPE_NAME(a, b, c, d, ...) learn_##a##_##b##_##c##_##d

#define DEFINE_SHAPE(...)                                                                                              \
  static void SHAPE_NAME (__VA_ARGS__, 0, 0) (Backprop * self, size_t first, size_t end)                               \
  {                                                                                                                    \
    static const size_t n_rows[] = { __VA_ARGS__ };                                                                    \
                                                                                                                       \
    if (self->is_plain)                                                                                                \
      learn_small (self, n_rows, G_N_ELEMENTS (n_rows), TRUE, first, end);                                             \
    else                                                                                                               \
      learn_small (self, n_rows, G_N_ELEMENTS (n_rows), FALSE, first, end);                                            \
  }

#define LIST_SHAPE(...) { { __VA_ARGS__ }, SHAPE_NAME (__VA_ARGS__, 0, 0) },

SMALL_SHAPES (DEFINE_SHAPE)

static const struct
{
  size_t n_rows[5]; /* ends with 0 */
  void (*learn) (Backprop *self, size_t first, size_t end);
} small_shapes[] = { SMALL_SHAPES (LIST_SHAPE) };

static gboolean
fits_shape (const Backprop *self, const size_t *n_rows)
{
  for (size_t i = 0; i < self->base.plan.n_layers; i++)
    if (n_rows[i] < self->n_rows[i] || stride_of (n_rows[i]) != stride_of (self->n_rows[i]))
      return FALSE;
  return n_rows[self->base.plan.n_layers] == 0;
}

static void
choose_shape (Backprop *self)
{
  size_t last = self->base.plan.n_layers - 1;
  const LayerView *layers = self->base.layers;

  for (size_t i = 0; i <= last; i++)
    self->n_rows[i] = i == last && layers[i].n_units == 1 ? 1 : padded_units (layers[i].n_units);
  for (size_t i = 0; i < G_N_ELEMENTS (small_shapes) && layers[last].activation != ACTIVATION_SOFTMAX; i++)
    if (fits_shape (self, small_shapes[i].n_rows))
      {
        memcpy (self->n_rows, small_shapes[i].n_rows, sizeof small_shapes[i].n_rows);
        self->learn_small = small_shapes[i].learn;
        return;
      }
}

static void
learn_any_shape (Backprop *self, size_t first, size_t end)
{
  Pass plain = pass_in_state (self, TRUE), drifting = pass_in_state (self, FALSE);

  if (self->is_plain)
    learn_samples (&plain, first, end, TRUE);
  else
    learn_samples (&drifting, first, end, FALSE);
}

/* The last sample is left to the general code, whose signals are in the state. */
static void
learn_samples_by_shape (Backprop *self, size_t first, size_t end)
{
  if (self->learn_small != NULL && first + 1 < end)
    {
      self->learn_small (self, first, end - 1);
      first = end - 1;
    }
  learn_any_shape (self, first, end);
}
