/* What the files that make up a Session share. */
#pragma once

#include "app/run/loads.h"

/* What the loads, on the worker thread, leave for each other and for the main thread. Shared (shared.h). */
typedef struct LoadLog LoadLog;

struct _Session
{
  GObject parent_instance;

  GtkWindow *window;
  Runner *runner;
  GSource *reports;
  _Atomic gint64 next_report_time;
  gint64 painting_time; /* of the slowest panel since the last report */
  gboolean awaits_runner;
  gboolean is_running;
  gboolean is_playing;
  gboolean moves_slowly; /* a step or a seek is taking long enough to be worth pausing */
  guint slow_timer;
  guint n_holds;
  gboolean is_busy;

  Snapshot *snapshot;
  Snapshot *probe;
  View *view;
  Grain grain;
  double speed;
  SnapshotParts wanted_parts, watched_parts;
  int watched_layer, watched_unit;

  GQueue waiting_jobs, started_jobs;

  LoadLog *log;
  GArray *saved_edits;
  Table *saved_table;
};

LoadLog *load_log_new (void);

/* Called when a new Setup has arrived. */
void session_finish_load (Session *self);

void session_start_waiting_jobs (Session *self);
void session_abandon_jobs (Session *self);
