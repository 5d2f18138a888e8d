#include "core/parallel.h"

#include "core/thread.h"

#include <stdatomic.h>

#define MAX_WORKERS 64

typedef struct
{
  size_t count, share;
  ParallelBody body;
  gpointer data;
  atomic_size_t next_index;
  atomic_size_t next_worker;
} Loop;

static _Thread_local size_t own_share; /* 0 outside a loop */

size_t
parallel_budget (void)
{
  if (own_share > 0)
    return own_share;

  const char *chosen = g_getenv ("CHALKNET_THREADS");
  guint64 count = chosen != NULL ? g_ascii_strtoull (chosen, NULL, 10) : g_get_num_processors ();

  return CLAMP (count, 1, MAX_WORKERS);
}

static void *
work (void *data)
{
  Loop *loop = data;
  size_t worker = atomic_fetch_add (&loop->next_worker, 1), outer_share = own_share;

  own_share = loop->share;
  for (size_t index; (index = atomic_fetch_add (&loop->next_index, 1)) < loop->count;)
    loop->body (index, worker, loop->data);
  own_share = outer_share;
  return NULL;
}

void
parallel_for (size_t count, size_t budget, ParallelBody body, gpointer data)
{
  size_t n_workers = CLAMP (MIN (count, budget), 1, MAX_WORKERS);
  Loop loop = { .count = count, .share = MAX (budget / n_workers, 1), .body = body, .data = data };
  Thread threads[MAX_WORKERS];
  size_t n_threads = 0;

  /* If a thread cannot start, the others take its share. */
  while (n_threads + 1 < n_workers && thread_start (&threads[n_threads], work, &loop))
    n_threads++;
  work (&loop);
  for (size_t i = 0; i < n_threads; i++)
    thread_join (threads[i]);
}
