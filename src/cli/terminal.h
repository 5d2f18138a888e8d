/* What the commands print. All of it is UTF-8, whatever the locale. */
#pragma once

#include "core/progress.h"

/* Makes g_print() and g_printerr() pass UTF-8 through. */
void terminal_init (void);

/* To standard output. A full disk or a closed file is an error. */
gboolean terminal_write (const GString *text, GError **error);
gboolean terminal_sink (const GString *text, gpointer unused, GError **error);
gboolean terminal_flush (GError **error);

/* Sentences, to standard error. */
void terminal_print_notes (const GPtrArray *notes);

/* A copy in which the control characters of a user's text cannot steer the terminal. */
char *terminal_escape (const char *text);

/* Appends @cells, rows of @n_columns texts, as aligned columns. */
void terminal_append_table (GString *out, const GPtrArray *cells, size_t n_columns);

/* Shows a Progress on standard error while it lives, if that is a terminal and the job is slow. */
typedef struct ProgressBar ProgressBar;

ProgressBar *progress_bar_new (const char *label);

/* The same for a job that writes to @path, or without one to standard output. NULL if that text fills the screen. */
ProgressBar *progress_bar_new_beside (const char *label, const char *path);
Progress *progress_bar_progress (ProgressBar *self);
void progress_bar_free (ProgressBar *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ProgressBar, progress_bar_free)
