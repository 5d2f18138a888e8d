#include "experiment/run-json.h"

#include "experiment/waypoints.h"
#include "model/model-json.h"

#include <math.h>

#define MAX_SETTINGS 200
#define MAX_WAYPOINTS 100000
#define CURVE_WIDTH 5

static void
swap_to_little_endian (guint8 *bytes, size_t size)
{
  for (size_t offset = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && offset < size; offset += sizeof (guint64))
    {
      guint64 bits;

      memcpy (&bits, bytes + offset, sizeof bits);
      bits = GUINT64_SWAP_LE_BE (bits);
      memcpy (bytes + offset, &bits, sizeof bits);
    }
}

void
json_add_packed (cJSON *parent, const char *key, const double *numbers, size_t count)
{
  g_autofree guint8 *bytes = g_memdup2 (numbers, count * sizeof (double));

  swap_to_little_endian (bytes, count * sizeof (double));

  g_autofree char *text = g_base64_encode (bytes, count * sizeof (double));
  json_add_text (parent, key, text);
}

GArray *
json_get_packed (JsonReader *reader, const cJSON *item, const char *key)
{
  gsize size = 0;
  g_autofree guint8 *bytes = g_base64_decode (json_get_text (reader, item, key) ?: "", &size);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  if (size % sizeof (double) != 0)
    return json_refuse (reader, item, key, _ ("Its numbers are damaged.")), numbers;
  swap_to_little_endian (bytes, size);
  return g_array_append_vals (numbers, bytes, size / sizeof (double));
}

cJSON *
json_add_settings (cJSON *parent, const char *key, const Settings *settings)
{
  cJSON *object = json_add (parent, key, cJSON_CreateObject ());

  for (size_t i = 0; i < settings_count (settings); i++)
    {
      const char *name = settings_name_at (settings, i);

      /* The test rows are saved with the data, and where they came from is the user's own affair. */
      g_autofree char *file =
          g_str_equal (name, "test-file") ? g_filename_display_basename (settings_get (settings, name)) : NULL;

      if (!g_str_equal (name, "weights"))
        json_add_text (object, name, file ?: settings_get (settings, name));
    }
  return object;
}

Settings *
json_get_settings (JsonReader *reader, const cJSON *item, const char *key)
{
  const cJSON *object = json_get_object (reader, item, key), *field;
  Settings *settings = settings_new ();

  if (cJSON_GetArraySize (object) > MAX_SETTINGS)
    return json_refuse (reader, object, NULL, _ ("It has more than %d fields."), MAX_SETTINGS), settings;
  cJSON_ArrayForEach (field, object)
    if (!g_str_equal (field->string, "weights"))
      settings_set (settings, field->string, json_get_text (reader, field, NULL));
  return settings;
}

void
json_add_curve (cJSON *parent, const char *key, const GArray *curve, Position last)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < curve->len && g_array_index (curve, CurvePoint, i).position <= last; i++)
    {
      const CurvePoint *point = &g_array_index (curve, CurvePoint, i);
      double row[CURVE_WIDTH] = { (double) point->epoch, (double) point->position, point->train, point->validation,
                                  point->test };

      g_array_append_vals (numbers, row, CURVE_WIDTH);
    }
  json_add_packed (parent, key, (double *) (void *) numbers->data, numbers->len);
}

static gboolean
is_count_above (double number, double lower)
{
  return number > lower && number <= (double) MAX_WHOLE_NUMBER && number == floor (number);
}

GArray *
json_get_curve (JsonReader *reader, const cJSON *item, const char *key)
{
  g_autoptr (GArray) numbers = json_get_packed (reader, item, key);
  GArray *curve = g_array_new (FALSE, FALSE, sizeof (CurvePoint));

  for (guint i = 0; i < numbers->len && !json_reader_failed (reader); i += CURVE_WIDTH)
    {
      const double *row = &g_array_index (numbers, double, i);

      if (i + CURVE_WIDTH <= numbers->len && is_count_above (row[0], i > 0 ? row[-CURVE_WIDTH] : 0)
          && is_count_above (row[1], 0) && !(row[2] < 0 || row[3] < 0 || row[4] < 0))
        g_array_append_vals (curve, &(CurvePoint){ (guint64) row[0], (Position) row[1], row[2], row[3], row[4] }, 1);
      else
        json_refuse (reader, item, key, _ ("Its numbers are damaged."));
    }
  return curve;
}

void
json_add_waypoints (cJSON *parent, const char *key, const GPtrArray *waypoints)
{
  cJSON *list = json_add (parent, key, cJSON_CreateArray ());

  for (guint i = 0; i < waypoints->len; i++)
    {
      const Waypoint *waypoint = waypoints->pdata[i];
      cJSON *item = json_add (list, NULL, cJSON_CreateObject ());

      json_add_number (item, "position", (double) waypoint->position);
      json_add_packed (item, "weights", &g_array_index (waypoint->weights, double, 0), waypoint->weights->len);
    }
}

GPtrArray *
json_get_waypoints (JsonReader *reader, const cJSON *item, const char *key)
{
  const cJSON *list = json_get_list (reader, item, key, 0, MAX_WAYPOINTS, NULL), *entry;
  GPtrArray *waypoints = g_ptr_array_new_with_free_func (SHARED_UNREF);
  Position position = 0;

  cJSON_ArrayForEach (entry, list)
    {
      GArray *weights = json_get_packed (reader, entry, "weights");

      position = json_get_size (reader, entry, "position", position + 1, MAX_WHOLE_NUMBER);
      g_ptr_array_add (waypoints, waypoint_new (position, weights));
      for (guint i = 0; i < weights->len; i++)
        if (!isfinite (g_array_index (weights, double, i)))
          json_refuse (reader, entry, "weights", _ ("Its numbers are damaged."));
    }
  return waypoints;
}

void
json_add_pinned_runs (cJSON *parent, const char *key, const GPtrArray *runs)
{
  cJSON *list = json_add (parent, key, cJSON_CreateArray ());

  for (guint i = 0; runs != NULL && i < runs->len; i++)
    {
      const PinnedRun *run = runs->pdata[i];
      cJSON *item = json_add (list, NULL, cJSON_CreateObject ());

      json_add_text (item, "name", run->name);
      json_add_text (item, "data", run->data_name);
      json_add_text (item, "algorithm", run->type->name);
      json_add_settings (item, "given", run->given);
      json_add_settings (item, "settings", run->settings);
      json_add_number (item, "edits", run->n_edits);
      json_add_number (item, "epochs", (double) run->epochs);
      json_add_text (item, "stop", stop_reason_name (run->stop));
      json_add_scores (item, "train", &run->train, TASK_ANY);
      json_add_scores (item, "test", &run->test, TASK_ANY);
      json_add_curve (item, "curve", run->curve, POSITION_END);
    }
}

GPtrArray *
json_get_pinned_runs (JsonReader *reader, const cJSON *item, const char *key)
{
  const cJSON *list = json_get_list (reader, item, key, 0, MAX_PINNED_RUNS, NULL), *entry;
  GPtrArray *runs = g_ptr_array_new_with_free_func (SHARED_UNREF);

  cJSON_ArrayForEach (entry, list)
    {
      const Algorithm *algorithm = json_get_algorithm (reader, entry);
      PinnedRun *run = pinned_run_new_empty ();

      g_ptr_array_add (runs, run);
      run->name = json_has (entry, "name") ? g_strdup (json_get_text (reader, entry, "name")) : NULL;
      run->data_name = g_strdup (json_get_text (reader, entry, "data"));
      run->type = algorithm != NULL ? algorithm->learner : NULL;
      run->given = json_get_settings (reader, entry, "given");
      run->settings = json_get_settings (reader, entry, "settings");
      run->n_edits = json_get_size (reader, entry, "edits", 0, G_MAXUINT);
      run->epochs = json_get_size (reader, entry, "epochs", 0, MAX_WHOLE_NUMBER);
      run->stop = json_get_stop (reader, entry);
      run->train = json_get_scores (reader, entry, "train");
      run->test = json_get_scores (reader, entry, "test");
      run->curve = json_get_curve (reader, entry, "curve");
    }
  return runs;
}

static void
add_move (cJSON *list, const Move *move)
{
  g_autoptr (Settings) attributes = settings_new ();
  const char *name = move_print (move, attributes);

  json_add_settings (json_add (list, NULL, cJSON_CreateObject ()), name, attributes);
}

void
json_add_moves (cJSON *parent, const char *key, const GArray *edits, const Move *last)
{
  cJSON *list = json_add (parent, key, cJSON_CreateArray ());
  g_autoptr (GArray) group = g_array_new (FALSE, FALSE, sizeof (Edit));

  for (guint i = 0; i < edits->len; i++)
    {
      const TimedEdit *timed = &g_array_index (edits, TimedEdit, i);

      g_array_append_val (group, timed->edit);
      if (i + 1 < edits->len && timed[1].group == timed->group && timed[1].edit.kind == timed->edit.kind)
        continue;
      add_move (list, &(Move){ MOVE_SEEK, .position = timed->position });
      add_move (list, &(Move){ MOVE_EDIT, .edits = &g_array_index (group, Edit, 0), .n_edits = group->len });
      g_array_set_size (group, 0);
    }
  add_move (list, last);
}

/* An object with one field, whose name is the move's. */
static Move *
get_move (JsonReader *reader, const cJSON *item)
{
  const cJSON *object = json_get_object (reader, item, NULL);

  if (object == NULL || cJSON_GetArraySize (object) != 1 || !move_is_named (object->child->string))
    return json_refuse (reader, item, NULL, _ ("A move is expected here.")), NULL;

  g_autoptr (Settings) attributes = json_get_settings (reader, object->child, NULL);
  g_autoptr (GError) cause = NULL;
  Move *move = move_parse (object->child->string, attributes, &cause);

  if (move == NULL)
    json_refuse (reader, object->child, NULL, "%s", cause->message);
  return move;
}

GArray *
json_get_moves (JsonReader *reader, const cJSON *item, const char *key, Move *last)
{
  const cJSON *list = json_get_list (reader, item, key, 0, MAX_WEIGHTS, NULL), *entry;
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (TimedEdit));
  guint group = 0;

  *last = (Move){ MOVE_SEEK };
  cJSON_ArrayForEach (entry, list)
    {
      g_autoptr (Move) move = get_move (reader, entry);

      if (move == NULL)
        break;
      if (move->kind == MOVE_SEEK)
        *last = *move;
      else if (move->kind == MOVE_EDIT)
        group++;
      else
        json_refuse (reader, entry, NULL, _ ("A demonstration can only go to a position and edit."));
      for (size_t i = 0; i < move->n_edits; i++)
        g_array_append_vals (edits, &(TimedEdit){ last->position, group, move->edits[i] }, 1);
    }
  return edits;
}
