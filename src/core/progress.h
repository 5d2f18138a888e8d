/* How a long job and another thread talk. Every function accepts NULL, for a job that nobody watches.
 * A job looks at least every 10 ms. */
#pragma once

#include "core/errors.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

typedef struct
{
  atomic_bool cancelled;
  _Atomic double fraction;
} Progress;

static inline gboolean
progress_is_cancelled (const Progress *self)
{
  return self != NULL && atomic_load_explicit (&self->cancelled, memory_order_relaxed);
}

/* Reports @fraction done. Fails with CHALKNET_ERROR_CANCELLED when the job should end. */
static inline gboolean
progress_report (Progress *self, double fraction, GError **error)
{
  if (self != NULL)
    atomic_store_explicit (&self->fraction, fraction, memory_order_relaxed);
  return !progress_is_cancelled (self) || fail (error, CHALKNET_ERROR_CANCELLED, _ ("Cancelled."));
}
