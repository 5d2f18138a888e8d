#include "app/run/ledger.h"

#include "app/run/preferences.h"
#include "dataset/table/builtin.h"

static void
ledger_clear (Ledger *self)
{
  lock_clear (&self->lock);
  shared_unref (self->latest);
  shared_unref (self->unsaved);
  shared_unref (self->failed);
  on_screen_clear (&self->on_screen);
  shared_unref (self->on_screen_of);
  g_free (self->opened);
  g_free (self->warning);
  g_array_unref (self->saved_edits);
  shared_unref (self->saved_table);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    g_free (self->sources[kind]);
}

Ledger *
ledger_new (void)
{
  Ledger *self = shared_new (Ledger, ledger_clear);

  lock_init (&self->lock);
  self->saved_edits = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
  return self;
}

void
ledger_mark_saved (Ledger *self, const Snapshot *snapshot, Loss part)
{
  if (part & LOSES_EDITS)
    {
      g_clear_pointer (&self->saved_edits, g_array_unref);
      self->saved_edits = g_array_copy (snapshot->edits);
    }
  if (part & LOSES_DATA)
    {
      shared_unref (self->saved_table);
      self->saved_table = shared_ref (snapshot->setup->dataset->table);
    }
}

void
ledger_mark_unsaved (Ledger *self, const Snapshot *snapshot, Loss part)
{
  if (part & LOSES_EDITS)
    g_array_set_size (self->saved_edits, 0);
  if ((part & LOSES_DATA) == 0)
    return;
  lock_take (&self->lock);
  shared_unref (self->unsaved);
  self->unsaved = shared_ref (snapshot->setup->dataset->table);
  lock_release (&self->lock);
}

void
ledger_set_source (Ledger *self, SourceKind kind, const char *path)
{
  g_free (self->sources[kind]);
  self->sources[kind] = path != NULL && builtin_for_source (path) == NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

/* A run without a source was edited or varied, and still stems from the same files. */
static void
note_sources (Ledger *self, const Setup *setup, SourceKind opened_kind, const char *opened)
{
  if (opened == NULL && setup->source == NULL)
    return;
  ledger_set_source (self, SOURCE_DATA, setup->source);
  ledger_set_source (self, SOURCE_WEIGHTS, settings_get (setup->given, "weights"));
  ledger_set_source (self, SOURCE_TEST, settings_get (setup->given, "test-file"));
  ledger_set_source (self, SOURCE_MODEL, opened_kind == SOURCE_MODEL ? opened : NULL);
  ledger_set_source (self, SOURCE_DEMONSTRATION, opened_kind == SOURCE_DEMONSTRATION ? opened : NULL);
}

char *
ledger_settle (Ledger *self, const Snapshot *snapshot)
{
  lock_take (&self->lock);
  g_autofree char *opened = g_steal_pointer (&self->opened);
  char *warning = g_steal_pointer (&self->warning);
  gboolean kept_weights = self->kept_weights;
  SourceKind opened_kind = self->opened_kind;
  lock_release (&self->lock);

  ledger_mark_saved (self, snapshot, kept_weights ? LOSES_NOTHING : LOSES_EDITS);
  note_sources (self, snapshot->setup, opened_kind, opened);
  if (opened != NULL)
    preferences_add_recent (opened);
  return warning;
}

void
ledger_hand_over (Ledger *self, Setup *setup, OnScreen *on_screen)
{
  lock_take (&self->lock);
  on_screen_clear (&self->on_screen);
  shared_unref (self->on_screen_of);
  self->on_screen = on_screen_steal (on_screen);
  self->on_screen_of = shared_ref (setup);
  lock_release (&self->lock);
}

gboolean
ledger_take_over (Ledger *self, const Setup *setup, OnScreen *on_screen)
{
  lock_take (&self->lock);
  gboolean is_there = self->on_screen_of == setup;
  if (is_there)
    {
      *on_screen = on_screen_steal (&self->on_screen);
      shared_clear (&self->on_screen_of);
    }
  lock_release (&self->lock);
  return is_there;
}

static gboolean
is_same_edit (const TimedEdit *a, const TimedEdit *b)
{
  return a->position == b->position && a->edit.kind == b->edit.kind && a->edit.layer == b->edit.layer
         && a->edit.unit == b->edit.unit && a->edit.input == b->edit.input && a->edit.value == b->edit.value;
}

static gboolean
has_unsaved_edits (const Ledger *self, const GArray *edits)
{
  if (edits->len > self->saved_edits->len)
    return TRUE;
  for (guint i = 0; i < edits->len; i++)
    if (!is_same_edit (&g_array_index (edits, TimedEdit, i), &g_array_index (self->saved_edits, TimedEdit, i)))
      return TRUE;
  return FALSE;
}

Loss
ledger_find_unsaved (Ledger *self, const Snapshot *snapshot)
{
  if (snapshot == NULL)
    return LOSES_NOTHING;

  const Table *table = snapshot->setup->dataset->table;
  lock_take (&self->lock);
  gboolean is_from_no_file = table != NULL && table == self->unsaved;
  lock_release (&self->lock);
  return (is_from_no_file && table != self->saved_table ? LOSES_DATA : LOSES_NOTHING)
         | (has_unsaved_edits (self, snapshot->edits) ? LOSES_EDITS : LOSES_NOTHING);
}
