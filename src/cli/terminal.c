#include "cli/terminal.h"

#include "core/thread.h"
#include "dataset/table/notes.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define BAR_INTERVAL_US 200000
#define CLEAR_LINE "\r\033[K"

static void
print_out (const char *text)
{
  fputs (text, stdout);
}

static void
print_error (const char *text)
{
  fputs (text, stderr);
}

void
terminal_init (void)
{
  g_set_print_handler (print_out);
  g_set_printerr_handler (print_error);
}

gboolean
terminal_flush (GError **error)
{
  return (fflush (stdout) == 0 && !ferror (stdout))
         || fail (error, CHALKNET_ERROR_FILE, _ ("%s cannot be written: %s."), _ ("Standard output"),
                  g_strerror (errno));
}

gboolean
terminal_write (const GString *text, GError **error)
{
  fwrite (text->str, 1, text->len, stdout);
  return terminal_flush (error);
}

gboolean
terminal_sink (const GString *text, gpointer unused, GError **error)
{
  return terminal_write (text, error);
}

char *
terminal_escape (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *shown = g_string_new (NULL);

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    g_string_append_unichar (shown, g_unichar_iscntrl (g_utf8_get_char (c)) ? ' ' : g_utf8_get_char (c));
  return g_string_free (shown, FALSE);
}

void
terminal_print_notes (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *text = note_with_options (notes_get (notes, i)), *note = terminal_escape (text);

      g_printerr (_ ("Note: %s\n"), note);
    }
}

static size_t
text_width (const char *text)
{
  size_t width = 0;

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    width += g_unichar_iszerowidth (g_utf8_get_char (c)) ? 0 : g_unichar_iswide (g_utf8_get_char (c)) ? 2 : 1;
  return width;
}

void
terminal_append_table (GString *out, const GPtrArray *cells, size_t n_columns)
{
  g_autoptr (GPtrArray) shown = g_ptr_array_new_with_free_func (g_free);
  g_autofree size_t *widths = g_new0 (size_t, n_columns);
  size_t padding = 0;

  for (guint i = 0; i < cells->len; i++)
    {
      g_ptr_array_add (shown, terminal_escape (cells->pdata[i]));
      widths[i % n_columns] = MAX (widths[i % n_columns], text_width (shown->pdata[i]));
    }
  for (guint i = 0; i < shown->len; i++)
    {
      const char *cell = shown->pdata[i];

      if (*cell != '\0')
        {
          g_string_append_printf (out, "%*s%s", (int) padding, "", cell);
          padding = 0;
        }
      padding += widths[i % n_columns] + 2 - text_width (cell);
      if (i % n_columns == n_columns - 1)
        {
          g_string_append_c (out, '\n');
          padding = 0;
        }
    }
}

struct ProgressBar
{
  Progress progress;
  const char *label;
  gboolean is_shown, is_done;
  Thread painter;
  Lock lock;
};

static void
paint (const ProgressBar *self)
{
  double fraction = CLAMP (self->progress.fraction, 0, 1);
  g_autofree char *filled = g_strnfill ((size_t) (fraction * BAR_WIDTH), '#');

  g_printerr (CLEAR_LINE "%s [%-*s] %3.0f%%", self->label, BAR_WIDTH, filled, 100 * fraction);
}

static void *
paint_until_done (void *data)
{
  ProgressBar *self = data;

  lock_take (&self->lock);
  while (!self->is_done)
    if (!lock_wait_until (&self->lock, g_get_monotonic_time () + BAR_INTERVAL_US))
      paint (self);
  lock_release (&self->lock);
  g_printerr (CLEAR_LINE);
  return NULL;
}

ProgressBar *
progress_bar_new (const char *label)
{
  ProgressBar *self = g_new0 (ProgressBar, 1);

  self->label = label;
  lock_init (&self->lock);
  self->is_shown = isatty (STDERR_FILENO) && thread_start (&self->painter, paint_until_done, self);
  return self;
}

ProgressBar *
progress_bar_new_beside (const char *label, const char *path)
{
  return path == NULL && isatty (STDOUT_FILENO) ? NULL : progress_bar_new (label);
}

Progress *
progress_bar_progress (ProgressBar *self)
{
  return self != NULL ? &self->progress : NULL;
}

void
progress_bar_free (ProgressBar *self)
{
  lock_take (&self->lock);
  self->is_done = TRUE;
  lock_wake (&self->lock);
  lock_release (&self->lock);
  if (self->is_shown)
    thread_join (self->painter);
  lock_clear (&self->lock);
  g_free (self);
}
