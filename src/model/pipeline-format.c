#include "model/pipeline-format.h"

#include <glib/gi18n.h>

/* Well past what any data file can give, yet small enough that no size overflows. */
#define MAX_ITEMS 1000000
#define MAX_MARKS 10000

/* By Pipeline.has_strict_notation. */
static const char *const notation_names[] = { "free", "strict", NULL };

/* By FeatureKind. */
static const char *const kind_names[] = { "number", "category", "square", "product", "sine", "difference", NULL };

void
marks_write (char **marks, cJSON *json)
{
  if (marks != NULL)
    json_add_texts (json, "missing", marks);
}

char **
marks_read (JsonReader *reader, const cJSON *json)
{
  size_t count;

  return json_has (json, "missing") ? json_get_texts (reader, json, "missing", 0, MAX_MARKS, &count) : NULL;
}

static void
write_column (const PipelineColumn *column, cJSON *json)
{
  json_add_text (json, "name", column->name);
  json_add_number (json, "position", column->position);
  marks_write (column->missing, json);
  if (column->lag > 0)
    json_add_number (json, "lag", column->lag);
  if (column->categories != NULL)
    {
      json_add_texts (json, "categories", column->categories);
      return;
    }
  json_add_number (json, "fill", column->fill);
  json_add_number (json, "low", column->low);
  json_add_number (json, "high", column->high);
}

static gboolean
reads_a_column (FeatureKind kind)
{
  return kind == FEATURE_NUMBER || kind == FEATURE_CATEGORY || kind == FEATURE_DIFFERENCE;
}

static void
write_feature (const Feature *feature, cJSON *json)
{
  json_add_text (json, "name", feature->name);
  json_add_text (json, "kind", kind_names[feature->kind]);
  json_add_number (json, reads_a_column (feature->kind) ? "column" : "of", feature->source);
  if (feature->kind == FEATURE_CATEGORY || feature->kind == FEATURE_PRODUCT)
    json_add_number (json, feature->kind == FEATURE_CATEGORY ? "category" : "times", feature->other);
  json_add_number (json, "offset", feature->offset);
  json_add_number (json, "scale", feature->scale);
}

static void
write_target (const PipelineTarget *target, gboolean is_quantity, cJSON *json)
{
  json_add_text (json, "name", target->name);
  json_add_number (json, "position", target->position);
  marks_write (target->missing, json);
  if (is_quantity)
    {
      json_add_number (json, "offset", target->offset);
      json_add_number (json, "scale", target->scale);
    }
}

void
pipeline_write (const Pipeline *pipeline, cJSON *model)
{
  cJSON *json = cJSON_AddObjectToObject (model, "pipeline");
  cJSON *columns = cJSON_AddArrayToObject (json, "columns");
  cJSON *inputs = cJSON_AddArrayToObject (json, "inputs");
  cJSON *targets = cJSON_AddArrayToObject (json, "targets");

  for (size_t i = 0; i < pipeline->n_columns; i++)
    write_column (&pipeline->columns[i], json_add (columns, NULL, cJSON_CreateObject ()));
  for (size_t i = 0; i < pipeline->n_features; i++)
    write_feature (&pipeline->features[i], json_add (inputs, NULL, cJSON_CreateObject ()));
  for (size_t i = 0; i < pipeline->n_targets; i++)
    write_target (&pipeline->targets[i], pipeline->classes == NULL, json_add (targets, NULL, cJSON_CreateObject ()));
  json_add_texts (json, "classes", pipeline->classes);
  json_add_number (json, "file_columns", pipeline->n_file_columns);
  json_add_number (json, "lags", pipeline->lags);
  if (pipeline->by_calendar)
    cJSON_AddTrueToObject (json, "calendar");
  if (pipeline_is_relative (pipeline))
    cJSON_AddTrueToObject (json, "relative");
  json_add_number (json, "grid_width", pipeline->grid_width);
  json_add_text (json, "notation", notation_names[pipeline->has_strict_notation]);
}

static char **
read_labels (JsonReader *reader, const cJSON *json, const char *key, size_t min, size_t *count)
{
  char **labels = json_get_texts (reader, json, key, min, MAX_ITEMS, count);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < *count; i++)
    if (!g_hash_table_add (seen, labels[i]))
      json_refuse (reader, json, key, _ ("“%s” is listed twice."), labels[i]);
  return labels;
}

static double
read_scale (JsonReader *reader, const cJSON *json)
{
  double scale = json_get_number (reader, json, "scale");

  if (scale <= 0)
    json_refuse (reader, json, "scale", _ ("It must be above zero."));
  return scale;
}

static void
read_column (JsonReader *reader, const cJSON *json, const Pipeline *pipeline, PipelineColumn *column)
{
  column->name = g_strdup (json_get_text (reader, json, "name"));
  column->position = json_get_size (reader, json, "position", 0, pipeline->n_file_columns - 1);
  column->missing = marks_read (reader, json);
  if (json_has (json, "lag"))
    column->lag = json_get_size (reader, json, "lag", 0, pipeline->lags);
  if (json_has (json, "categories"))
    {
      column->categories = read_labels (reader, json, "categories", 1, &column->n_categories);
      column->high = (double) column->n_categories - 1;
      return;
    }
  column->fill = json_get_number (reader, json, "fill");
  column->low = json_get_number (reader, json, "low");
  column->high = json_get_number (reader, json, "high");
  if (column->high < column->low)
    json_refuse (reader, json, "high", _ ("The range ends before it begins."));
}

static void
read_column_source (JsonReader *reader, const cJSON *json, const Pipeline *pipeline, Feature *feature)
{
  feature->source = json_get_size (reader, json, "column", 0, pipeline->n_columns - 1);

  const PipelineColumn *column = &pipeline->columns[feature->source];
  if ((feature->kind == FEATURE_CATEGORY) != (column->categories != NULL))
    json_refuse (reader, json, "kind", _ ("It does not suit column “%s”."), column->name);
  else if (feature->kind == FEATURE_CATEGORY)
    feature->other = json_get_size (reader, json, "category", 0, column->n_categories - 1);
}

static size_t
read_earlier_input (JsonReader *reader, const cJSON *json, const char *key, size_t index)
{
  size_t source = json_get_size (reader, json, key, 0, MAX_ITEMS);

  if (source >= index)
    json_refuse (reader, json, key, _ ("It must name an earlier input, or there would be a cycle."));
  return source;
}

static void
read_feature (JsonReader *reader, const cJSON *json, Pipeline *pipeline, size_t index)
{
  Feature *feature = &pipeline->features[index];

  feature->name = g_strdup (json_get_text (reader, json, "name"));
  feature->kind = json_get_choice (reader, json, "kind", kind_names);
  if (reads_a_column (feature->kind))
    read_column_source (reader, json, pipeline, feature);
  else
    feature->source = read_earlier_input (reader, json, "of", index);
  if (feature->kind == FEATURE_PRODUCT)
    feature->other = read_earlier_input (reader, json, "times", index);
  feature->offset = json_get_number (reader, json, "offset");
  feature->scale = read_scale (reader, json);
}

static void
read_target (JsonReader *reader, const cJSON *json, const Pipeline *pipeline, PipelineTarget *target)
{
  target->name = g_strdup (json_get_text (reader, json, "name"));
  target->position = json_get_size (reader, json, "position", 0, pipeline->n_file_columns - 1);
  target->missing = marks_read (reader, json);
  target->offset = pipeline->classes == NULL ? json_get_number (reader, json, "offset") : 0;
  target->scale = pipeline->classes == NULL ? read_scale (reader, json) : 1;
}

static gboolean
read_flag (JsonReader *reader, const cJSON *json, const char *key)
{
  return json_has (json, key) && json_get_boolean (reader, json, key);
}

static void
read_level (JsonReader *reader, const cJSON *json, Pipeline *pipeline)
{
  const PipelineColumn *level = &pipeline->columns[0];

  if (!read_flag (reader, json, "relative"))
    {
      for (size_t i = 0; i < pipeline->n_features; i++)
        if (pipeline->features[i].kind == FEATURE_DIFFERENCE)
          json_refuse (reader, json, "relative", _ ("It must be true where an input is a difference."));
    }
  else if (level->lag != 1 || level->categories != NULL || pipeline->classes != NULL)
    json_refuse (reader, json, "relative", _ ("It suits only a series of numbers whose first column has a lag of 1."));
  else
    pipeline_make_relative (pipeline);
}

Pipeline *
pipeline_read (JsonReader *reader, const cJSON *model)
{
  size_t n_columns, n_features, n_targets, index;
  const cJSON *json = json_get_object (reader, model, "pipeline"), *item;
  gboolean classifies = json_has (json, "classes");
  const cJSON *columns = json_get_list (reader, json, "columns", 1, MAX_ITEMS, &n_columns);
  const cJSON *inputs = json_get_list (reader, json, "inputs", 1, MAX_ITEMS, &n_features);
  const cJSON *targets = json_get_list (reader, json, "targets", 1, classifies ? 1 : MAX_ITEMS, &n_targets);

  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Pipeline) pipeline = pipeline_new (n_columns, n_features, n_targets);
  pipeline->n_file_columns = json_get_size (reader, json, "file_columns", 1, MAX_ITEMS);
  pipeline->lags = json_get_size (reader, json, "lags", 0, n_targets == 1 ? n_columns : 0);
  pipeline->grid_width = json_get_size (reader, json, "grid_width", 0, n_features);
  pipeline->has_strict_notation =
      !json_has (json, "notation") || json_get_choice (reader, json, "notation", notation_names) > 0;
  if (classifies)
    pipeline->classes = read_labels (reader, json, "classes", 2, &pipeline->n_classes);

  for (item = columns->child, index = 0; item != NULL; item = item->next)
    read_column (reader, item, pipeline, &pipeline->columns[index++]);
  for (item = inputs->child, index = 0; item != NULL; item = item->next)
    read_feature (reader, item, pipeline, index++);
  for (item = targets->child, index = 0; item != NULL; item = item->next)
    read_target (reader, item, pipeline, &pipeline->targets[index++]);
  pipeline->by_calendar = read_flag (reader, json, "calendar");
  read_level (reader, json, pipeline);
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&pipeline);
}
