#include "teach/moment.h"

#include "dataset/table/builtin.h"
#include "experiment/run-json.h"

/* What messages call it. */
#define NAME "<moment>"

Move
place_of (const Snapshot *snapshot)
{
  return (Move){ MOVE_SEEK, .position = snapshot_cursor (snapshot)->position, .turn = snapshot->turn.number };
}

/* The whole phase comes after its turns. */
int
place_compare (Move one, Move other)
{
  size_t ours = one.turn ?: G_MAXSIZE, theirs = other.turn ?: G_MAXSIZE;

  if (one.position != other.position)
    return one.position < other.position ? -1 : 1;
  return (ours > theirs) - (ours < theirs);
}

static void
moment_clear (Moment *self)
{
  g_free (self->json);
  g_free (self->data_name);
  g_free (self->builtin);
  shared_unref (self->table);
  on_screen_clear (&self->on_screen);
}

static Moment *
moment_new (const char *json, const Setup *setup, Move place, const OnScreen *on_screen)
{
  Moment *self = shared_new (Moment, moment_clear);

  *self = (Moment){
    .json = g_strdup (json),
    .table = shared_ref (setup->dataset->table),
    .type = setup->type,
    .data_name = g_strdup (setup_data_name (setup)),
    .builtin = setup->source != NULL && builtin_for_source (setup->source) != NULL ? g_strdup (setup->source) : NULL,
    .place = place,
    .on_screen = { on_screen->focus, g_ptr_array_new_with_free_func (SHARED_UNREF) },
  };
  for (guint i = 0; on_screen->pinned != NULL && i < on_screen->pinned->len; i++)
    g_ptr_array_add (self->on_screen.pinned, shared_ref (on_screen->pinned->pdata[i]));
  return self;
}

Moment *
moment_capture (const Snapshot *snapshot, const OnScreen *on_screen, Progress *progress, GError **error)
{
  g_autoptr (cJSON) json = demonstration_to_json (snapshot, on_screen, FALSE, progress, error);
  g_autofree char *text = json != NULL ? cJSON_PrintUnformatted (json) : NULL;

  return text != NULL ? moment_new (text, snapshot->setup, place_of (snapshot), on_screen) : NULL;
}

static cJSON *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return json_parse (bytes, NAME, error);
}

Moment *
moment_parse (const char *text, Table *table, GError **error)
{
  g_auto (OnScreen) on_screen = { 0 };
  g_autoptr (cJSON) json = parse (text, error);
  g_autoptr (Experiment) experiment =
      json != NULL ? demonstration_from_json (json, NAME, table, &on_screen, NULL, error) : NULL;
  g_auto (JsonReader) reader = { .root = json, .name = NAME };
  Move place;

  if (experiment == NULL)
    return NULL;
  g_array_unref (json_get_moves (&reader, json, "moves", &place));
  return json_reader_finish (&reader, error) ? moment_new (text, experiment_setup (experiment), place, &on_screen)
                                             : NULL;
}

Experiment *
moment_open (const Moment *self, Progress *progress, GError **error)
{
  g_autoptr (cJSON) json = parse (self->json, error);

  return json != NULL ? demonstration_from_json (json, NAME, self->table, NULL, progress, error) : NULL;
}
