#include "experiment/demonstration.h"

#include "dataset/table/builtin.h"
#include "experiment/former-defaults.h"
#include "experiment/run-json.h"
#include "experiment/table-json.h"
#include "model/pipeline-format.h"

#define FORMAT "chalknet-demonstration"

/* Beyond this the file could not be opened again. */
#define MAX_CELLS 80000000

void
on_screen_clear (OnScreen *self)
{
  g_clear_pointer (&self->pinned, g_ptr_array_unref);
}

OnScreen
on_screen_steal (OnScreen *self)
{
  OnScreen stolen = *self;

  self->pinned = NULL;
  return stolen;
}

/* ---- Saving ---- */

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

static void
write_rows (cJSON *json, const char *key, const Samples *samples)
{
  g_autofree double *rows = g_new (double, samples->n_rows);

  for (size_t i = 0; i < samples->n_rows; i++)
    rows[i] = samples->table_rows[i];
  json_add_packed (json, key, rows, samples->n_rows);
}

static void
write_setup (cJSON *json, Setup *setup, Progress *progress)
{
  g_autoptr (Model) start = model_at_start (setup, progress);
  g_autoptr (Settings) decided = settings_copy (setup->settings);
  gboolean is_builtin = setup->source != NULL && builtin_for_source (setup->source) != NULL;

  settings_suggest_number (decided, "test", setup->dataset->test_share);
  json_add_text (json, "source", is_builtin ? setup->source : NULL);
  json_add_settings (json, "given", setup->given);
  json_add_settings (json, "settings", decided);
  pipeline_write (setup->dataset->pipeline, json);
  write_rows (json, "train_rows", setup->dataset->train);
  write_rows (json, "test_rows", setup->dataset->test);
  cJSON_AddBoolToObject (json, "start_is_model", setup->model != NULL);
  write_model (json, "start", start);
}

cJSON *
demonstration_to_json (const Snapshot *snapshot, const OnScreen *on_screen, gboolean with_data, Progress *progress,
                       GError **error)
{
  const Table *table = with_data ? snapshot->setup->dataset->table : NULL;
  Position position = snapshot_cursor (snapshot)->position;

  if (table != NULL && table->n_rows * table->n_columns > MAX_CELLS)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("A demonstration holds at most %d million cells of data. Export the model instead."),
                 MAX_CELLS / 1000000),
           NULL;

  g_autoptr (Model) present = snapshot_to_model (snapshot, progress, NULL);
  g_autoptr (Settings) show = settings_new ();
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  if (on_screen != NULL)
    focus_print (&on_screen->focus, show);
  json_add_text (json, "format", FORMAT);
  json_add_number (json, "version", DEFAULTS_VERSION);
  write_setup (json, snapshot->setup, progress);
  json_add_moves (json, "moves", snapshot->edits,
                  &(Move){ MOVE_SEEK, .position = position, .turn = snapshot->turn.number });
  json_add_settings (json, "show", show);
  json_add_pinned_runs (json, "pinned", on_screen != NULL ? on_screen->pinned : NULL);
  if (on_screen != NULL && on_screen->study != NULL)
    {
      json_add_text (json, "study", on_screen->study);
      cJSON_AddBoolToObject (json, "shows_study", on_screen->shows_study);
    }
  write_model (json, "present", present);
  json_add_curve (json, "curve", snapshot->curve, position);
  json_add_waypoints (json, "waypoints", snapshot->waypoints);
  json_add (json, "data", table != NULL ? table_to_json (table) : cJSON_CreateNull ());
  return progress_report (progress, 1, error) ? g_steal_pointer (&json) : NULL;
}

gboolean
demonstration_save (const Snapshot *snapshot, const OnScreen *on_screen, const char *path, Progress *progress,
                    GError **error)
{
  g_autoptr (cJSON) json = demonstration_to_json (snapshot, on_screen, TRUE, progress, error);

  return json != NULL && json_save (json, path, error);
}

/* ---- Reading ---- */

typedef struct
{
  SavedSetup setup;
  GArray *edits;
  Move last; /* a seek to the saved step */
  OnScreen on_screen;
  Model *present; /* the network there, if there is one */
  GArray *curve;
  GPtrArray *waypoints;
} Demonstration;

static void
demonstration_clear (Demonstration *self)
{
  saved_setup_clear (&self->setup);
  on_screen_clear (&self->on_screen);
  shared_unref (self->present);
  g_clear_pointer (&self->edits, g_array_unref);
  g_clear_pointer (&self->curve, g_array_unref);
  g_clear_pointer (&self->waypoints, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Demonstration, demonstration_clear)

static Model *
read_model (JsonReader *reader, const char *key)
{
  if (!json_has (reader->root, key))
    return NULL;

  const cJSON *object = json_get_object (reader, reader->root, key);
  return object != NULL ? model_from_json (object, reader->name, &reader->error) : NULL;
}

static void
read_setup (JsonReader *reader, size_t version, Table *table, SavedSetup *self)
{
  const cJSON *json = reader->root;
  const char *source = json_has (json, "source") ? json_get_text (reader, json, "source") : NULL;

  self->source = source != NULL && builtin_for_source (source) != NULL ? g_strdup (source) : NULL;
  self->given = json_get_settings (reader, json, "given");
  self->settings = json_get_settings (reader, json, "settings");
  former_defaults_choose (self->given, version);
  former_defaults_choose (self->settings, version);
  self->start_is_model = json_get_boolean (reader, json, "start_is_model");
  self->start = read_model (reader, "start");
  if (self->start_is_model && self->start == NULL)
    json_get_object (reader, json, "start");
  self->table = shared_ref (table);
  if (table == NULL && (!self->start_is_model || json_has (json, "data")))
    self->table = table_from_json (reader, json_get_object (reader, json, "data"));
}

/* Appends them to the split, and returns their count. */
static size_t
read_rows (JsonReader *reader, const char *key, SavedSetup *self)
{
  g_autoptr (GArray) rows = json_get_packed (reader, reader->root, key);
  size_t first = self->split.n_train;

  self->split.rows = g_renew (guint32, self->split.rows, first + rows->len + 1);
  for (guint i = 0; i < rows->len; i++)
    {
      double row = g_array_index (rows, double, i);

      if (!(row >= 0 && row < (double) self->table->n_rows))
        return json_refuse (reader, reader->root, key, _ ("Its numbers are damaged."));
      self->split.rows[first + i] = (guint32) row;
    }
  return rows->len;
}

static void
read_version_2 (JsonReader *reader, Demonstration *self)
{
  const cJSON *json = reader->root;
  g_autoptr (Settings) show = json_get_settings (reader, json, "show");
  g_autoptr (GError) cause = NULL;

  self->setup.pipeline = pipeline_read (reader, json);
  if (self->setup.table != NULL)
    {
      self->setup.split.n_train = read_rows (reader, "train_rows", &self->setup);
      self->setup.split.n_test = read_rows (reader, "test_rows", &self->setup);
    }
  self->edits = json_get_moves (reader, json, "moves", &self->last);
  if (!focus_parse (&self->on_screen.focus, show, &cause))
    json_refuse (reader, json, "show", "%s", cause->message);
  self->on_screen.pinned = json_get_pinned_runs (reader, json, "pinned");
  if (json_has (json, "study"))
    {
      self->on_screen.study = g_intern_string (json_get_text (reader, json, "study"));
      self->on_screen.shows_study = json_get_boolean (reader, json, "shows_study");
    }
  self->curve = json_get_curve (reader, json, "curve");
  self->waypoints = json_get_waypoints (reader, json, "waypoints");
}

/* It has no moves but a position and a list of edits. Only its models tell what was decided about the rows. */
static void
read_version_1 (JsonReader *reader, Demonstration *self)
{
  static const char *const kinds[] = { "weight", "rate", "cue", NULL };
  const cJSON *list = json_get_list (reader, reader->root, "edits", 0, MAX_WEIGHTS, NULL), *item;
  const Model *witness = self->present ?: self->setup.start;

  self->setup.pipeline = witness != NULL ? shared_ref (witness->pipeline) : NULL;
  self->last.position = json_get_size (reader, reader->root, "position", 0, MAX_WHOLE_NUMBER);
  self->edits = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
  self->curve = g_array_new (FALSE, FALSE, sizeof (CurvePoint));
  self->waypoints = g_ptr_array_new ();
  if (self->present != NULL && !self->setup.start_is_model)
    settings_suggest (self->setup.settings, "test", self->present->test.n_rows > 0 ? "0.2" : "0");
  cJSON_ArrayForEach (item, list)
    {
      TimedEdit timed = { .position = json_get_size (reader, item, "position", 0, MAX_WHOLE_NUMBER) };

      timed.group = json_get_size (reader, item, "group", 0, G_MAXINT);
      timed.edit.kind = 1 << json_get_choice (reader, item, "kind", kinds);
      timed.edit.layer = (int) json_get_size (reader, item, "layer", 0, G_MAXINT);
      timed.edit.unit = (int) json_get_size (reader, item, "unit", 0, G_MAXINT);
      timed.edit.input =
          json_has (item, "input") ? (int) json_get_size (reader, item, "input", 0, G_MAXINT) : EDIT_BIAS;
      timed.edit.value = json_get_number (reader, item, "value");
      g_array_append_val (self->edits, timed);
    }
}

/* ---- Opening ---- */

static gboolean
suits (const Model *model, const Setup *setup)
{
  const Samples *rows = setup->dataset->train;

  return model == NULL
         || (model->algorithm == setup->algorithm && model->network->n_inputs == rows->n_inputs
             && model->network->n_outputs == rows->n_outputs && model->network->n_classes == rows->n_classes);
}

/* The saved step, as far as the file tells it. */
static Snapshot *
make_stand_in (const Demonstration *self, Setup *setup)
{
  Snapshot *snapshot = snapshot_new (setup);

  snapshot->is_stand_in = TRUE;
  snapshot->now = observation_new (NULL, self->present != NULL ? self->present->network : NULL);
  snapshot->now->cursor.position = snapshot->reached = self->last.position;
  snapshot->turn.number = self->last.turn;
  snapshot->curve = g_array_copy (self->curve);
  snapshot->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  snapshot->edits = g_array_copy (self->edits);
  snapshot->waypoints = g_ptr_array_ref (self->waypoints);
  if (self->present != NULL)
    {
      snapshot->now->cursor.epochs = snapshot->now->cursor.best_epoch = self->present->epochs;
      snapshot->result = shared_ref (self->present->network);
      snapshot->train = self->present->train;
      snapshot->test = self->present->test;
    }
  return snapshot;
}

Experiment *
demonstration_from_json (const cJSON *json, const char *name, Table *table, OnScreen *on_screen, Progress *progress,
                         GError **error)
{
  g_auto (Demonstration) self = { 0 };
  g_auto (JsonReader) reader = { .root = json, .name = name };
  size_t version = json_check_format (&reader, json, FORMAT, DEFAULTS_VERSION);

  read_setup (&reader, version, table, &self.setup);
  self.present = read_model (&reader, "present");
  (version == 1 ? read_version_1 : read_version_2) (&reader, &self);

  g_autoptr (Setup) setup = json_reader_finish (&reader, error) ? setup_restore (&self.setup, progress, error) : NULL;
  if (setup == NULL)
    return NULL;
  if (!suits (self.present, setup))
    json_refuse (&reader, json, "present", _ ("This network does not suit the demonstration’s data and settings."));
  if (!json_reader_finish (&reader, error))
    return NULL;

  g_autoptr (Snapshot) saved = make_stand_in (&self, setup);
  if (on_screen != NULL)
    *on_screen = on_screen_steal (&self.on_screen);
  return experiment_new_as_saved (saved, self.present);
}

Experiment *
demonstration_open (const char *path, OnScreen *on_screen, Progress *progress, GError **error)
{
  g_autoptr (cJSON) json = json_load (path, error);
  g_autofree char *name = g_filename_display_basename (path);

  return json != NULL ? demonstration_from_json (json, name, NULL, on_screen, progress, error) : NULL;
}

Experiment *
demonstration_start_from_saved (const Snapshot *snapshot)
{
  const TimedEdit *latest = NULL;

  for (guint i = 0; i < snapshot->edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (snapshot->edits, TimedEdit, i);

      if (timed->edit.kind == EDIT_RATE && timed->position <= snapshot->unreached_position
          && (latest == NULL || timed->position >= latest->position))
        latest = timed;
    }

  NumberText rate = latest != NULL ? number_exact (latest->edit.value) : (NumberText){ "" };
  g_autoptr (Setup) setup = setup_new_from (snapshot->setup, snapshot->unreached, latest != NULL ? rate.text : NULL);
  return experiment_new (setup, HISTORY_KEPT);
}
