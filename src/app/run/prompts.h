/* How the parts of a window talk to the user. All text is plain, never markup. */
#pragma once

#include "app/run/run.h"

/* A short message that goes away by itself: "Saved iris.json". */
void session_tell (Session *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void session_tell_saved (Session *self, const char *path);

/* A message that stays until it is closed or the next load succeeds. A cancellation shows nothing, and a NULL
 * @message closes the one that is there. */
void session_show_error (Session *self, const GError *error);
void session_warn (Session *self, const char *message);

typedef struct
{
  const char *title;
  const char *save_as;         /* the suggested name; NULL to open a file */
  const char *filter_name;     /* NULL for no filter */
  const char *const *suffixes; /* "csv", …, NULL; NULL for any */
} FileRequest;

typedef void (*FileChosen) (Session *session, const char *path, gpointer data);

/* A name that is typed without a suitable suffix gets that of the suggested one.
 * @chosen is not called if the user cancels; @destroy, which may be NULL, always is. */
void session_choose_file (Session *self, const FileRequest *request, FileChosen chosen, gpointer data,
                          GDestroyNotify destroy);

/* Runs on another thread, as a JobWork does, with a @snapshot that is never NULL. */
typedef gboolean (*FileWriter) (Snapshot *snapshot, const char *path, gpointer data, Progress *progress,
                                GError **error);

/* Writes a file as a job, and says how that went. */
void session_write_file (Session *self, const char *path, FileWriter write, gpointer data, GDestroyNotify destroy);

/* A file name made of the data's name, the algorithm's and @suffix: "iris-backprop.json". */
char *session_suggest_name (Session *self, const char *suffix);

/* Shows @dialog above the window, and closes it with Escape and with the window. */
void session_present (Session *self, GtkWindow *dialog);

/* Shows @panel, about 300 px wide, beside the live window, in place of the panel there. The window takes the floating
 * reference. NULL closes the one that is there. */
void session_show_side_panel (Session *self, GtkWidget *panel);

/* Rings the part of the window with this name, and no other: "network", "plot", "error", "pseudocode", "formula",
 * "transport", "timeline", "algorithms" or "setup". NULL rings none. */
void session_point_at (Session *self, const char *part);
