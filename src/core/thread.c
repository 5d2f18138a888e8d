#include "core/thread.h"

void
lock_init (Lock *self)
{
  pthread_condattr_t attributes;

  pthread_mutex_init (&self->mutex, NULL);
  pthread_condattr_init (&attributes);
  /* Windows can wait only by the clock on the wall. */
  self->clock = pthread_condattr_setclock (&attributes, CLOCK_MONOTONIC) == 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
  pthread_cond_init (&self->woken, &attributes);
  pthread_condattr_destroy (&attributes);
}

void
lock_clear (Lock *self)
{
  pthread_cond_destroy (&self->woken);
  pthread_mutex_destroy (&self->mutex);
}

void
lock_take (Lock *self)
{
  pthread_mutex_lock (&self->mutex);
}

void
lock_release (Lock *self)
{
  pthread_mutex_unlock (&self->mutex);
}

void
lock_wake (Lock *self)
{
  pthread_cond_signal (&self->woken);
}

void
lock_wait (Lock *self)
{
  pthread_cond_wait (&self->woken, &self->mutex);
}

gboolean
lock_wait_until (Lock *self, gint64 end)
{
  gint64 remaining = end - g_get_monotonic_time ();
  struct timespec time;

  clock_gettime (self->clock, &time);
  gint64 microseconds = time.tv_nsec / 1000 + 1 + MAX (remaining, 0);
  time.tv_sec += microseconds / G_USEC_PER_SEC;
  time.tv_nsec = (long) (microseconds % G_USEC_PER_SEC * 1000);
  return pthread_cond_timedwait (&self->woken, &self->mutex, &time) != ETIMEDOUT;
}
