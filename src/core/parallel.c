#include "core/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#define MAX_WORKERS 64

typedef struct
{
  size_t count;
  ParallelBody body;
  gpointer data;
  atomic_size_t next_index;
  atomic_size_t next_worker;
} Loop;

size_t
parallel_n_workers (void)
{
  const char *chosen = g_getenv ("CHALKNET_THREADS");
  guint64 count = chosen != NULL ? g_ascii_strtoull (chosen, NULL, 10) : g_get_num_processors ();

  return CLAMP (count, 1, MAX_WORKERS);
}

static void *
work (void *data)
{
  Loop *loop = data;
  size_t worker = atomic_fetch_add (&loop->next_worker, 1);

  for (size_t index; (index = atomic_fetch_add (&loop->next_index, 1)) < loop->count;)
    loop->body (index, worker, loop->data);
  return NULL;
}

void
parallel_for (size_t count, ParallelBody body, gpointer data)
{
  Loop loop = { .count = count, .body = body, .data = data };
  size_t n_workers = count > 1 ? MIN (count, parallel_n_workers ()) : 1;
  pthread_t threads[MAX_WORKERS];
  size_t n_threads = 0;

  /* If a thread cannot start, the others take its share. */
  while (n_threads + 1 < n_workers && pthread_create (&threads[n_threads], NULL, work, &loop) == 0)
    n_threads++;
  work (&loop);
  for (size_t i = 0; i < n_threads; i++)
    pthread_join (threads[i], NULL);
}
