/* All that one window has open, as plain values, and its files on a Shelf. Safe on any thread. */
#pragma once

#include "app/data/data-editor.h"
#include "app/run/ledger.h"
#include "app/run/shelf.h"
#include "teach/lecture.h"

/* Shared (shared.h). */
typedef struct
{
  Snapshot *snapshot; /* only for writing */
  OnScreen on_screen;
  Loss unsaved;
  char *sources[N_SOURCES];
  GPtrArray *drafts; /* LooseDraft */
  gboolean is_editing;
  char *lesson; /* its source; NULL if none is open */
  size_t page;
  Lesson *lecture; /* that is being composed, and whose file, if it has one, is `lesson` */
  gboolean is_lecture_saved;
} KeptWork;

KeptWork *kept_work_new (void);

/* The large parts, which have files of their own and are written again only when they change. Starts as zeros. */
typedef struct
{
  struct BulkFile
  {
    gconstpointer of; /* the shared value that it holds */
    char *name;
  } table, rows, lecture;
  char *stamp; /* of a data file that is read again and not copied */
} Bulk;

void bulk_clear (Bulk *self);

/* The shelf holds the old work or the new, whenever the program ends. */
gboolean kept_work_write (const KeptWork *self, Shelf *shelf, Bulk *bulk, GError **error);

/* Fills @self, and returns its run. */
Experiment *kept_work_read (KeptWork *self, const Shelf *shelf, Progress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeptWork, shared_unref)
