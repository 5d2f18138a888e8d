/* Threads and locks. They are pthreads because ThreadSanitizer cannot see GLib's. */
#pragma once

#include <glib.h>
#include <pthread.h>

typedef pthread_t Thread;

/* FALSE when the system has no room for another. */
static inline gboolean
thread_start (Thread *self, GThreadFunc body, gpointer data)
{
  return pthread_create (self, NULL, body, data) == 0;
}

static inline void
thread_join (Thread self)
{
  pthread_join (self, NULL);
}

/* A lock whose holder can let go of it until another thread wakes it. */
typedef struct
{
  pthread_mutex_t mutex;
  pthread_cond_t woken;
  clockid_t clock;
} Lock;

void lock_init (Lock *self);
void lock_clear (Lock *self);
void lock_take (Lock *self);
void lock_release (Lock *self);
void lock_wake (Lock *self);

/* Both may return unwoken. The second gives FALSE once g_get_monotonic_time() has reached @end. */
void lock_wait (Lock *self);
gboolean lock_wait_until (Lock *self, gint64 end);
