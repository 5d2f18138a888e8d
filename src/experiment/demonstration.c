#include "experiment/demonstration.h"

#include "dataset/table/builtin.h"
#include "experiment/table-json.h"

#include <math.h>

#define FORMAT "chalknet-demonstration"
#define VERSION 1

/* Beyond this the file could not be opened again. */
#define MAX_CELLS 80000000

#define MAX_WHOLE_NUMBER ((size_t) 1 << 53)

static const char *const edit_names[] = { "weight", "rate", "cue", NULL };

/* What a file holds. */
typedef struct
{
  char *source;
  Table *table;
  Settings *given, *settings;
  Model *start; /* the first weights, if they were given */
  gboolean start_is_model;
  GArray *edits;
  Position position;
  Model *present; /* the network at `position`, if there is one */
} Demonstration;

static void
demonstration_clear (Demonstration *self)
{
  g_free (self->source);
  shared_unref (self->table);
  settings_free (self->given);
  settings_free (self->settings);
  shared_unref (self->start);
  g_clear_pointer (&self->edits, g_array_unref);
  shared_unref (self->present);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Demonstration, demonstration_clear)

static void
write_settings (cJSON *json, const char *key, const Settings *settings)
{
  cJSON *object = json_add (json, key, cJSON_CreateObject ());

  for (size_t i = 0; i < settings_count (settings); i++)
    {
      const char *name = settings_name_at (settings, i);

      /* The weights themselves are saved, and their path means nothing elsewhere. */
      if (!g_str_equal (name, "weights"))
        json_add_text (object, name, settings_get (settings, name));
    }
}

static void
write_edits (cJSON *json, const GArray *edits)
{
  cJSON *list = json_add (json, "edits", cJSON_CreateArray ());

  for (guint i = 0; i < edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (edits, TimedEdit, i);
      cJSON *item = json_add (list, NULL, cJSON_CreateObject ());

      json_add_number (item, "position", (double) timed->position);
      json_add_number (item, "group", timed->group);
      json_add_text (item, "kind", edit_names[g_bit_nth_lsf (timed->edit.kind, -1)]);
      json_add_number (item, "layer", timed->edit.layer);
      json_add_number (item, "unit", timed->edit.unit);
      json_add_number (item, "input", timed->edit.input == EDIT_BIAS ? NAN : (double) timed->edit.input);
      json_add_number (item, "value", timed->edit.value);
    }
}

static void
write_model (cJSON *json, const char *key, const Model *model)
{
  json_add (json, key, model != NULL ? model_to_json (model) : cJSON_CreateNull ());
}

static Model *
model_at_start (Setup *setup, Progress *progress)
{
  if (setup->model != NULL || setup->first == NULL)
    return shared_ref (setup->model);

  g_autoptr (Experiment) fresh = experiment_new (setup, HISTORY_NONE);
  g_autoptr (Snapshot) start = experiment_snapshot (fresh, 0, NULL);
  return snapshot_to_model (start, progress, NULL);
}

gboolean
demonstration_save (const Snapshot *snapshot, const char *path, Progress *progress, GError **error)
{
  Setup *setup = snapshot->setup;
  const Table *table = setup->dataset->table;

  if (table != NULL && table->n_rows * table->n_columns > MAX_CELLS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("A demonstration holds at most %d million cells of data. Export the model instead."),
                 MAX_CELLS / 1000000);

  g_autoptr (Model) start = model_at_start (setup, progress);
  g_autoptr (Model) present = snapshot_to_model (snapshot, progress, NULL);
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  gboolean is_builtin = setup->source != NULL && builtin_for_source (setup->source) != NULL;

  json_add_text (json, "format", FORMAT);
  json_add_number (json, "version", VERSION);
  json_add_text (json, "source", is_builtin ? setup->source : NULL);
  write_settings (json, "given", setup->given);
  write_settings (json, "settings", setup->settings);
  json_add_number (json, "position", (double) snapshot_cursor (snapshot)->position);
  write_edits (json, snapshot->edits);
  cJSON_AddBoolToObject (json, "start_is_model", setup->model != NULL);
  write_model (json, "start", start);
  write_model (json, "present", present);
  json_add (json, "data", table != NULL ? table_to_json (table) : cJSON_CreateNull ());
  return progress_report (progress, 1, error) && json_save (json, path, error);
}

static Settings *
read_settings (JsonReader *reader, const char *key)
{
  const cJSON *object = json_get_object (reader, reader->root, key);
  Settings *settings = settings_new ();
  const cJSON *item;

  cJSON_ArrayForEach (item, object)
    if (settings_count (settings) < 1000 && !g_str_equal (item->string, "weights"))
      settings_set (settings, item->string, json_get_text (reader, item, NULL));
  return settings;
}

static GArray *
read_edits (JsonReader *reader)
{
  const cJSON *list = json_get_list (reader, reader->root, "edits", 0, MAX_WEIGHTS, NULL);
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
  const cJSON *item;

  cJSON_ArrayForEach (item, list)
    {
      TimedEdit timed = { .position = json_get_size (reader, item, "position", 0, MAX_WHOLE_NUMBER) };

      timed.group = json_get_size (reader, item, "group", 0, G_MAXINT);
      timed.edit.kind = 1 << json_get_choice (reader, item, "kind", edit_names);
      timed.edit.layer = (int) json_get_size (reader, item, "layer", 0, G_MAXINT);
      timed.edit.unit = (int) json_get_size (reader, item, "unit", 0, G_MAXINT);
      timed.edit.input =
          json_has (item, "input") ? (int) json_get_size (reader, item, "input", 0, G_MAXINT) : EDIT_BIAS;
      timed.edit.value = json_get_number (reader, item, "value");
      g_array_append_val (edits, timed);
    }
  return edits;
}

static Model *
read_model (JsonReader *reader, const char *key)
{
  if (!json_has (reader->root, key))
    return NULL;

  const cJSON *object = json_get_object (reader, reader->root, key);
  return object != NULL ? model_from_json (object, reader->name, &reader->error) : NULL;
}

static gboolean
read_demonstration (Demonstration *self, const char *path, GError **error)
{
  g_autoptr (cJSON) json = json_load (path, error);
  if (json == NULL)
    return FALSE;

  g_autofree char *name = g_filename_display_basename (path);
  g_auto (JsonReader) reader = { .root = json, .name = name };
  json_check_format (&reader, json, FORMAT, VERSION);

  const char *source = json_has (json, "source") ? json_get_text (&reader, json, "source") : NULL;
  self->source = source != NULL && builtin_for_source (source) != NULL ? g_strdup (source) : NULL;
  self->given = read_settings (&reader, "given");
  self->settings = read_settings (&reader, "settings");
  self->position = json_get_size (&reader, json, "position", 0, MAX_WHOLE_NUMBER);
  self->edits = read_edits (&reader);
  self->start_is_model = json_get_boolean (&reader, json, "start_is_model");
  self->start = read_model (&reader, "start");
  self->present = read_model (&reader, "present");
  if (self->start_is_model && self->start == NULL)
    json_get_object (&reader, json, "start");
  if (!self->start_is_model || json_has (json, "data"))
    self->table = table_from_json (&reader, json_get_object (&reader, json, "data"));
  return json_reader_finish (&reader, error);
}

/* The run gets the settings as they were filled in, so that it does not depend on today's defaults. The set-up
 * still shows as automatic what the user left so. */
static Setup *
set_up (const Demonstration *self, Model *start, gboolean start_is_model, Progress *progress, GError **error)
{
  Setup *setup = start_is_model ? setup_new_for_model (start, self->table, self->settings, progress, error)
                                : setup_new (self->table, self->source, self->settings,
                                             start != NULL ? start->network : NULL, progress, error);

  if (setup != NULL)
    {
      settings_free (setup->given);
      setup->given = settings_copy (self->given);
      settings_set (setup->given, "algorithm", setup->type->name);
    }
  return setup;
}

static gboolean
has_reached (Experiment *experiment, const Model *present)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, 0, NULL);

  return snapshot->result != NULL && network_equal (snapshot->result, present->network);
}

static Experiment *
replay (const Demonstration *self, Progress *progress, GError **error)
{
  g_autoptr (Setup) setup = set_up (self, self->start, self->start_is_model, progress, error);
  if (setup == NULL)
    return NULL;

  g_autoptr (Experiment) experiment = experiment_new_with_edits (setup, self->edits, HISTORY_KEPT);
  experiment_seek (experiment, self->position, progress);
  return progress_report (progress, 1, error) ? g_steal_pointer (&experiment) : NULL;
}

static Experiment *
start_from_present (Demonstration *self, Progress *progress, GError **error)
{
  Position latest = 0;

  for (guint i = 0; i < self->edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (self->edits, TimedEdit, i);

      if (timed->edit.kind == EDIT_RATE && timed->position >= latest && timed->position <= self->position)
        {
          latest = timed->position;
          settings_set_number (self->settings, "rate", timed->edit.value);
        }
    }

  g_autoptr (Setup) setup = set_up (self, self->present, TRUE, progress, error);
  return setup != NULL ? experiment_new (setup, HISTORY_KEPT) : NULL;
}

Experiment *
demonstration_open (const char *path, gboolean *replayed, Progress *progress, GError **error)
{
  g_auto (Demonstration) self = { NULL };

  *replayed = TRUE;
  if (!read_demonstration (&self, path, error))
    return NULL;
  if (self.present == NULL)
    return replay (&self, progress, error);

  g_autoptr (Experiment) experiment = replay (&self, progress, NULL);
  if (experiment != NULL && has_reached (experiment, self.present))
    return g_steal_pointer (&experiment);

  *replayed = FALSE;
  return progress_report (progress, 0, error) ? start_from_present (&self, progress, error) : NULL;
}
