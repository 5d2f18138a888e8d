/* Talking to the user about a run, through the signals of its Workspace. All text is plain, never markup. */
#pragma once

#include "app/run/workspace.h"

/* A short message that goes away by itself: "Saved iris.json". */
void prompt_tell (Run *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void prompt_tell_saved (Run *self, const char *path);

/* A message that stays until it is closed or the next load succeeds. A cancellation shows nothing, and a NULL
 * @message closes the one that is there. */
void prompt_show_error (Run *self, const GError *error);
void prompt_warn (Run *self, const char *message);

typedef struct
{
  const char *title;
  const char *save_as;         /* the suggested name; NULL to open a file */
  const char *filter_name;     /* NULL for no filter */
  const char *const *suffixes; /* "csv", …, NULL; NULL for any */
  gboolean is_folder;
} FileRequest;

/* What a table can be saved as, the first choice first. */
#define TABLE_SUFFIXES ((const char *const[]){ "xlsx", "csv", NULL })

typedef void (*Replied) (Run *run, const char *answer, gpointer data);

/* Where an answer goes. Shared (shared.h): the window keeps it while it asks. */
typedef struct Reply Reply;
void reply_give (Reply *self, const char *answer);
Run *reply_get_run (Reply *self);

/* The answer is "cancel", "discard" or "save". */
void prompt_ask_to_save (Run *self, const char *heading, const char *body, Replied answered, gpointer data,
                         GDestroyNotify destroy);

/* The answer is a path. A name that is typed without a suitable suffix gets that of the suggested one.
 * @chosen is not called if the user cancels; @destroy, which may be NULL, always is. */
void prompt_choose_file (Run *self, const FileRequest *request, Replied chosen, gpointer data, GDestroyNotify destroy);

/* Runs on another thread, as a JobWork does, with a @snapshot that is never NULL. */
typedef gboolean (*FileWriter) (Snapshot *snapshot, const char *path, gpointer data, Progress *progress,
                                GError **error);

/* FALSE, with a warning, if @path is a file that the run was made from. One of the kind @renewed may be replaced, as
 * a demonstration is by its newer self; N_SOURCES for none. */
gboolean run_may_write (Run *self, const char *path, SourceKind renewed);

/* Writes a file as a job, if it may, and says how that went. */
void run_write_file (Run *self, const char *path, FileWriter write, gpointer data, GDestroyNotify destroy);
void run_write_model (Run *self, const char *path, gpointer unused);

/* A file name made of the data's name, the algorithm's and @suffix: "iris-backprop.json". */
char *run_suggest_name (Run *self, const char *suffix);

/* Shows @dialog above the window, and closes it with Escape and with the window. */
void prompt_present (Run *self, gpointer dialog);

/* Shows @panel, about 300 px wide, beside the live window, in place of the panel there. The window takes the floating
 * reference. NULL closes the one that is there. */
void prompt_show_panel (Run *self, gpointer panel);

/* Rings the part of the window with this name, and no other: "network", "plot", "error", "pseudocode", "formula",
 * "transport", "timeline", "algorithms" or "setup". NULL rings none. */
void prompt_point_at (Run *self, const char *part);
